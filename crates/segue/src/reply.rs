use std::sync::Arc;

use segue_core::{Domain, KeyLabels, Status as Core, Turn};
use segue_engine::{Answered, Resolved};

use crate::{Action, Cell, Outcome, Passage, Record, Resolution, Retrieval, Trace};

/// Segue's side of one turn.
#[derive(Clone, Debug)]
pub struct Reply {
    session_id: String,
    text: String,
    resolution: Resolution,
    result: Option<segue_core::Outcome>,
    relaxation: Option<segue_core::Relaxation>,
    retrieval: Option<segue_core::search::Retrieval>,
    key_labels: KeyLabels,
    trace: Option<Trace>,
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a result, which may be empty.
    Answered,
    /// Segue asks a question back: see [`Resolution::clarification`].
    Clarify,
    /// An action waits for approval: see [`Reply::actions`].
    Confirm,
    /// There was nothing to look up, as with small talk, "start over" or an action that was sent or dismissed.
    Acknowledged,
}

/// The offer that comes with an empty result. "Yes" takes it up.
#[derive(Clone, Copy, Debug)]
pub struct Relaxation<'a>(&'a segue_core::Relaxation);

impl Reply {
    pub(crate) fn new(session_id: &str, answered: Answered, domain: &Arc<Domain>) -> Self {
        let Answered { turn, set, warnings, trace, key_labels } = answered;
        let trace = trace.map(|trace| Trace::new(&trace, &turn.resolution, domain.schema()));
        let Turn { resolution, reply: text, result, relaxation, retrieval, .. } = turn;
        let resolution = Resolution::new(Resolved { resolution, set, domain: Arc::clone(domain), warnings });
        Self { session_id: session_id.to_owned(), text, resolution, result, relaxation, retrieval, key_labels, trace }
    }

    /// The session that the turn belongs to. It is empty for a [`search`](crate::Segue::search).
    pub fn session_id(&self) -> &str {
        &self.session_id
    }

    /// How the turn ended.
    pub fn status(&self) -> Status {
        match self.resolution.inner.status() {
            Core::Answered => Status::Answered,
            Core::Clarify => Status::Clarify,
            Core::Confirm => Status::Confirm,
            Core::Acknowledged => Status::Acknowledged,
        }
    }

    /// The reply in words. The wording may change in any release.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How the utterance was read, with the active filters, any clarification and any warnings.
    pub fn resolution(&self) -> &Resolution {
        &self.resolution
    }

    /// What was found.
    pub fn result(&self) -> Option<Outcome<'_>> {
        let schema = self.resolution.domain.schema();
        let class = self.resolution.inner.question().and_then(|question| {
            schema.class(question.subject.as_ref().map_or(&question.set.class, |subject| &subject.class))
        });
        self.result.as_ref().map(|outcome| Outcome::new(outcome, schema, class))
    }

    /// The records shown, or none if the result is of another kind.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let records = match self.result() {
            Some(Outcome::Records(records)) => Some(records.items()),
            _ => None,
        };
        records.into_iter().flatten()
    }

    /// The passages found, or none if the result is of another kind. Where Segue asks back, they are the closest.
    pub fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        let passages = match self.result() {
            Some(Outcome::Passages(passages)) => Some(passages.items()),
            _ => None,
        };
        passages.into_iter().flatten()
    }

    /// How the documents were searched, if the turn went to them.
    pub fn retrieval(&self) -> Option<Retrieval<'_>> {
        self.retrieval.as_ref().map(Retrieval)
    }

    /// The actions that the turn was about, as they stand after it.
    pub fn actions(&self) -> impl Iterator<Item = Action<'_>> {
        self.resolution.inner.act().into_iter().flat_map(|act| act.actions()).map(Action)
    }

    /// Which filter to give up, if nothing matched.
    pub fn relaxation(&self) -> Option<Relaxation<'_>> {
        self.relaxation.as_ref().map(Relaxation)
    }

    /// The label of the record that a cell of this result points to, if the cell is a foreign key and the request
    /// asked for [`key_labels`](crate::Request::key_labels).
    pub fn key_label(&self, cell: Cell) -> Option<String> {
        self.key_labels.get(&cell.field?.name, cell.value)
    }

    /// What each stage did, if the request asked to [`explain`](crate::Request::explain).
    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }
}

impl Status {
    /// The status's stable name, such as `answered`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Answered => "answered",
            Self::Clarify => "clarify",
            Self::Confirm => "confirm",
            Self::Acknowledged => "acknowledged",
        }
    }
}

impl<'a> Relaxation<'a> {
    /// The filter to give up, in words.
    pub fn dropped(self) -> &'a str {
        &self.0.dropped
    }

    /// How many records match without it.
    pub fn total(self) -> usize {
        self.0.total
    }
}
