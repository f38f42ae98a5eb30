//! What a conversation remembers. It is a value: each turn makes the next one.

mod act;
mod apply;
mod reconcile;

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::search::Study;
use crate::{
    ActionId, Agenda, Class, ClassName, Condition, Direction, Entity, FieldName, Measure, Operator, Order, Page,
    Projection, Query, Value,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The current topic comes last.
    pub topics: Vec<Topic>,
    /// Records that were looked at or given as an answer, the most salient first.
    pub salient: Vec<Entity>,
    /// The records that the user has saved.
    pub shortlist: Vec<Entity>,
    pub waiting: Option<Waiting>,
    pub agenda: Agenda,
    pub study: Study,
    /// The most recent comes last.
    pub turns: Vec<PastTurn>,
    /// The [`Class::edition`](crate::Class::edition) that the remembered row numbers belong to.
    pub editions: BTreeMap<ClassName, u64>,
}

/// One line of enquiry: a set of records and what has been done with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    /// What "them" means.
    pub query: Query,
    /// What the query was before each change, for undo. The latest comes last.
    pub earlier: Vec<Query>,
    /// The words that brought each of the query's conditions.
    pub origins: Vec<(Condition, String)>,
    pub shown: Option<Listing>,
    /// What "it" means.
    pub focus: Option<Entity>,
    /// The last question, which an ellipsis repeats.
    pub asked: Ask,
    /// The value that the last answer gave, if it gave one.
    pub figure: Option<Value>,
}

/// A page as the user saw it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub offset: usize,
    pub total: usize,
    pub entities: Vec<Entity>,
}

/// What a question wants to know about its set or record.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    /// A superlative: the question is about the record at this rank.
    pub pick: Option<Pick>,
    pub output: Output,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub order: Order,
    /// 0 is the winner.
    pub rank: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    List,
    Record,
    Properties(Vec<FieldName>),
    /// Whether the record, or every record of the set, meets these.
    Whether(Vec<Condition>),
    Measure(Measure),
    Group(FieldName, Measure),
    /// The value of the field whose group comes first when their figures are ordered this way.
    Leader(FieldName, Measure, Direction),
    /// The set's records side by side.
    Comparison,
}

/// The one thing that Segue is waiting to hear.
#[derive(Clone, Debug, PartialEq)]
pub enum Waiting {
    Clarification(Clarification),
    /// The set to show if the user accepts.
    Relaxation(Query),
    /// A yes or no to the drafts in the agenda's focus. `singled_out` is as in [`Act`](crate::Act).
    Approval {
        singled_out: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clarification {
    /// The user's words, which an answer completes.
    pub utterance: String,
    pub question: String,
    pub reason: Reason,
    pub options: Vec<Choice>,
    /// The records among which the answer chooses, where `options` may be only the first of them.
    pub among: Option<Query>,
    /// Fields that the user chose in answer to earlier questions about the same words.
    pub settled: Vec<FieldName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NoReferent,
    SeveralReferents,
    PastTheEnd,
    NoBaseline,
    AmbiguousField,
    AmbiguousReading,
    NotUnderstood,
    /// A question for the documents that lacks its subject.
    Ambiguous,
    TooVague,
    OutOfScope,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// Saying this, or its position, chooses it.
    pub label: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Record(Entity),
    Action(ActionId),
    Field(FieldName),
    /// A set to list.
    Set(Query),
    /// The label is itself something to say.
    Suggestion,
}

/// A turn as the history shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct PastTurn {
    pub at: Timestamp,
    pub query: String,
    pub resolved_query: String,
    /// A short name for what the turn did: "search", "refine", "count" and so on.
    pub intent: String,
    pub entity: Option<Entity>,
    pub summary: String,
}

impl State {
    pub fn topic(&self) -> Option<&Topic> {
        self.topics.last()
    }

    pub fn focus(&self) -> Option<&Entity> {
        self.topic()?.focus.as_ref()
    }

    /// The list most recently shown, which may belong to an earlier topic.
    pub fn shown(&self) -> Option<&Listing> {
        self.topics.iter().rev().find_map(|topic| topic.shown.as_ref())
    }
}

impl Topic {
    pub(crate) fn new(query: Query) -> Self {
        Self {
            query,
            earlier: Vec::new(),
            origins: Vec::new(),
            shown: None,
            focus: None,
            asked: Ask::LIST,
            figure: None,
        }
    }
}

impl Pick {
    /// The query for the one record of `set` that it picks.
    pub(crate) fn winner_of(&self, set: &Query) -> Query {
        let has_value = Condition::filter(&self.order.field, Operator::NotEquals, Value::Null);
        let page = Projection::Records(Page { offset: self.rank, size: 1 });
        Query { order: Some(self.order.clone()), projection: page, ..set.clone().sealed() }.and(has_value)
    }
}

impl Ask {
    pub const LIST: Self = Self::of(Output::List);

    pub const fn of(output: Output) -> Self {
        Self { pick: None, output }
    }

    /// Every field that it names.
    pub(crate) fn fields(&self) -> Vec<&FieldName> {
        let mut fields: Vec<_> = self.pick.iter().map(|pick| &pick.order.field).collect();

        match &self.output {
            Output::Properties(asked) => fields.extend(asked),
            Output::Whether(tests) => fields.extend(tests.iter().filter_map(Condition::field)),
            Output::Measure(measure) => fields.extend(measure.field()),
            Output::Group(by, measure) | Output::Leader(by, measure, _) => {
                fields.extend(measure.field().into_iter().chain([by]))
            }
            Output::List | Output::Record | Output::Comparison => {}
        }
        fields
    }

    pub(crate) fn can_be_asked_of(&self, class: &Class) -> bool {
        self.fields().into_iter().all(|field| class.field(field).is_some())
    }
}

impl Reason {
    /// A stable name for clients.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoReferent => "no_referent",
            Self::SeveralReferents => "several_referents",
            Self::PastTheEnd => "past_the_end",
            Self::NoBaseline => "no_baseline",
            Self::AmbiguousField => "ambiguous_field",
            Self::AmbiguousReading => "ambiguous_reading",
            Self::NotUnderstood => "not_understood",
            Self::Ambiguous => "ambiguous",
            Self::TooVague => "too_vague",
            Self::OutOfScope => "out_of_scope",
        }
    }
}
