//! Turns that go to the documents: which ones do, what they ask, and the corrective loop.

mod asking;
mod correct;
mod route;

use std::sync::Arc;

use segue_core::search::{Reflection, Study};
use segue_core::{KeyLabels, Turn};
use segue_ports::{DocumentIndex, Message, Role, WebSearch};

use self::asking::{Backdrop, Begun};
use crate::request::check_utterance;
use crate::rewrite::exchanges;
use crate::vectors::Vectors;
use crate::{Answered, Engine, EngineError, Request, Warning};

const MOST_MESSAGES_READ: usize = 100;
const PASSAGES_SHOWN: usize = 5;
pub(crate) const MOST_PASSAGES: usize = 100;

/// The documents, and how a weak search of them is corrected.
pub struct Shelf {
    pub index: Arc<dyn DocumentIndex>,
    pub web: Option<Arc<dyn WebSearch>>,
    pub reflection: Reflection,
}

/// The work on one utterance.
pub(crate) struct Consultation<'a> {
    engine: &'a Engine,
    shelf: &'a Shelf,
    request: &'a Request,
    reflection: Reflection,
    count: usize,
    warnings: Vec<Warning>,
}

impl Engine {
    /// Searches the documents after a caller's own history, and stores nothing.
    pub async fn search(&self, request: &Request, history: &[Message]) -> Result<Answered, EngineError> {
        check_utterance(&request.query)?;
        let mut consultation = self.consultation(request)?.ok_or(EngineError::NoDocuments)?;
        let mut study = Study::default();
        // Reading them all would hold the runtime's thread for seconds.
        let history = &history[history.len().saturating_sub(MOST_MESSAGES_READ)..];
        for message in history.iter().filter(|message| message.role == Role::User) {
            check_utterance(&message.content).into_iter().for_each(|said| _ = study.note_situation(said));
        }
        let backdrop = Backdrop { earlier: exchanges(history), is_resolved: false, waiting: None, study };
        let begun = consultation.begin(backdrop.opened(&request.query), None).await?;
        let turn = consultation.finish(begun).await?;
        request.check_load(&consultation.warnings)?;
        self.watch.resolved(&turn.resolution);
        Ok(Answered { turn, set: None, warnings: consultation.warnings, trace: None, key_labels: KeyLabels::default() })
    }

    /// `None` without documents.
    pub(crate) fn consultation<'a>(&'a self, request: &'a Request) -> Result<Option<Consultation<'a>>, EngineError> {
        let Some(shelf) = &self.shelf else { return Ok(None) };
        let reflection = shelf.reflection.with(&request.reflection).map_err(EngineError::InvalidOptions)?;
        let count = Some(request.top_k.unwrap_or(PASSAGES_SHOWN)).filter(|count| (1..=MOST_PASSAGES).contains(count));
        let count =
            count.ok_or_else(|| EngineError::InvalidOptions(format!("top_k must be from 1 to {MOST_PASSAGES}")))?;
        Ok(Some(Consultation { engine: self, shelf, request, reflection, count, warnings: Vec::new() }))
    }
}

impl<'a> Consultation<'a> {
    /// `None` while the search is by keyword alone.
    fn model(&self) -> Option<&'a Vectors> {
        self.engine.loaded.vectors.as_deref().filter(|_| self.shelf.index.has_vectors())
    }

    async fn finish(&mut self, begun: Begun) -> Result<Turn, EngineError> {
        match begun {
            Begun::Remark(turn) => Ok(*turn),
            Begun::Inquiry(mut inquiry) => {
                self.ask_others(&mut inquiry).await?;
                Ok(inquiry.conclude())
            }
        }
    }
}
