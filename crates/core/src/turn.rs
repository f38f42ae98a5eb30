//! What a turn produces: first its resolution, then its outcome.

use crate::search::{Passages, Retrieval, Study};
use crate::{
    Act, Ask, Basis, Clarification, ClassName, Entity, FieldName, Filter, Mapping, Pending, Query, Records, Value,
};

/// What an utterance was taken to mean. Nothing has been run for the user, and nothing changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Resolution {
    pub original: String,
    /// The standalone question. It equals `original` when that was complete.
    pub resolved: String,
    pub confidence: f64,
    pub references: Vec<Reference>,
    /// The parts of the state that were read, such as "active filters".
    pub context_used: Vec<&'static str>,
    /// Words that carry meaning but match nothing in the data.
    pub ignored: Vec<String>,
    /// Sentences that say how something loose was read.
    pub notes: Vec<String>,
    /// Unknown words that were matched to the schema by meaning.
    pub mappings: Vec<Mapping>,
    pub basis: Basis,
    pub decision: Decision,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Ask(Question),
    /// The standalone question is free text, for a search to answer.
    Search,
    Clarify(Clarification),
    Act(Act),
    /// A question about an action, with the request that the answer completes.
    ClarifyAction(Clarification, Option<Box<Pending>>),
    /// Small talk, answered with these words. It changes nothing.
    Acknowledge(String),
    /// The shortlist becomes `records`, and `words` say so.
    Shortlist {
        records: Vec<Entity>,
        words: String,
    },
    /// The user turned down what was waiting.
    Decline,
    StartOver,
}

/// A complete question.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub course: Course,
    /// The topic's set after this turn. Its projection is the page to show.
    pub set: Query,
    /// The one record that the question is about, where it is known by reference.
    pub subject: Option<Entity>,
    /// Other records that it names or points at, which become salient.
    pub mentioned: Vec<Entity>,
    pub ask: Ask,
}

/// How a question moves among the topics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Fresh,
    Continue,
    Undo,
    /// Resumes the topic at this index.
    Return(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub text: String,
    pub kind: ReferenceKind,
    /// In Unicode scalar values.
    pub position: usize,
    pub length: usize,
    /// `None` while unresolved.
    pub target: Option<Target>,
    pub rule: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceKind {
    Pronoun,
    Demonstrative,
    Comparative,
    /// Ordinals and descriptions.
    Anaphoric,
    /// An ellipsis.
    Implicit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Record(Entity),
    /// A set, by those of its records that were shown.
    Records(Vec<Entity>),
    Filter(Filter),
    /// An earlier question or set, in words.
    Earlier(String),
}

/// A resolved utterance with its answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub resolution: Resolution,
    pub reply: String,
    pub result: Option<Outcome>,
    /// The record that the answer was about.
    pub focus: Option<Entity>,
    pub relaxation: Option<Relaxation>,
    /// How the documents were searched, if they were.
    pub retrieval: Option<Retrieval>,
    /// What is remembered of the documents afterwards, if that changes.
    pub study: Option<Study>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Records {
        class: ClassName,
        offset: usize,
        records: Records,
    },
    Value {
        field: Option<FieldName>,
        value: Value,
    },
    /// `formats` has, for each column, the field of `class` whose unit its figures are in.
    Table {
        class: ClassName,
        columns: Vec<String>,
        formats: Vec<Option<FieldName>>,
        rows: Vec<Vec<Value>>,
    },
    Passages(Passages),
}

/// The offer that comes with an empty result.
#[derive(Clone, Debug, PartialEq)]
pub struct Relaxation {
    /// The filter to give up, in words.
    pub dropped: String,
    pub total: usize,
    pub query: Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered,
    Clarify,
    /// An action waits for approval.
    Confirm,
    Acknowledged,
}

impl Turn {
    pub fn saying(resolution: Resolution, reply: String) -> Self {
        Self { resolution, reply, result: None, focus: None, relaxation: None, retrieval: None, study: None }
    }

    /// Small talk, answered with these words.
    pub fn remark(text: &str, reply: &str) -> Self {
        Self::saying(Resolution::plain(text, Decision::Acknowledge(reply.to_owned())), reply.to_owned())
    }
}

impl Question {
    pub(crate) fn listing(course: Course, set: Query) -> Self {
        Self { course, set, subject: None, mentioned: Vec::new(), ask: Ask::LIST }
    }
}

impl Resolution {
    /// For words that needed nothing from the conversation.
    pub(crate) fn plain(text: &str, decision: Decision) -> Self {
        Self {
            original: text.to_owned(),
            resolved: text.to_owned(),
            confidence: 1.0,
            references: Vec::new(),
            context_used: Vec::new(),
            ignored: Vec::new(),
            notes: Vec::new(),
            mappings: Vec::new(),
            basis: Basis::default(),
            decision,
        }
    }

    pub fn is_unchanged(&self) -> bool {
        self.resolved == self.original
    }

    pub fn question(&self) -> Option<&Question> {
        match &self.decision {
            Decision::Ask(question) => Some(question),
            _ => None,
        }
    }

    pub fn clarification(&self) -> Option<&Clarification> {
        match &self.decision {
            Decision::Clarify(clarification) | Decision::ClarifyAction(clarification, _) => Some(clarification),
            _ => None,
        }
    }

    pub fn act(&self) -> Option<&Act> {
        match &self.decision {
            Decision::Act(act) => Some(act),
            _ => None,
        }
    }

    pub fn status(&self) -> Status {
        match &self.decision {
            Decision::Ask(_) | Decision::Search => Status::Answered,
            Decision::Clarify(_) | Decision::ClarifyAction(..) => Status::Clarify,
            Decision::Act(act) if act.awaiting().next().is_some() => Status::Confirm,
            Decision::Act(_)
            | Decision::Acknowledge(_)
            | Decision::Shortlist { .. }
            | Decision::Decline
            | Decision::StartOver => Status::Acknowledged,
        }
    }
}

impl std::fmt::Display for Target {
    /// A record is its id, a set its shown ids joined by commas, and a filter reads `price < 18000`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Record(entity) => write!(f, "{}", entity.id),
            Self::Records(all) => f.write_str(&all.iter().map(|one| one.id.as_str()).collect::<Vec<_>>().join(",")),
            Self::Filter(filter) => write!(f, "{filter}"),
            Self::Earlier(words) => f.write_str(words),
        }
    }
}
