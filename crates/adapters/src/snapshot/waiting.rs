//! The stored form of what Segue is waiting to hear.

use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::agenda::ActionId;
use super::query::Query;
use super::value::Entity;
use super::{each, stored_enum};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Waiting {
    Clarification(Clarification),
    Relaxation(Query),
    #[serde(rename_all = "camelCase")]
    Approval {
        singled_out: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Clarification {
    utterance: String,
    question: String,
    reason: Reason,
    options: Vec<Choice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    among: Option<Query>,
    settled: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Choice {
    label: String,
    meaning: Meaning,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Meaning {
    Record(Entity),
    Action(ActionId),
    Field(String),
    Set(Query),
    Suggestion,
}

stored_enum!(domain::Reason {
    NoReferent,
    SeveralReferents,
    PastTheEnd,
    NoBaseline,
    AmbiguousField,
    AmbiguousReading,
    NotUnderstood,
    Ambiguous,
    TooVague,
    OutOfScope,
});

impl From<&domain::Waiting> for Waiting {
    fn from(waiting: &domain::Waiting) -> Self {
        match waiting {
            domain::Waiting::Clarification(clarification) => Self::Clarification(clarification.into()),
            &domain::Waiting::Approval { singled_out } => Self::Approval { singled_out },
            domain::Waiting::Relaxation(query) => Self::Relaxation(query.into()),
        }
    }
}

impl From<Waiting> for domain::Waiting {
    fn from(waiting: Waiting) -> Self {
        match waiting {
            Waiting::Clarification(clarification) => Self::Clarification(clarification.into()),
            Waiting::Approval { singled_out } => Self::Approval { singled_out },
            Waiting::Relaxation(query) => Self::Relaxation(query.into()),
        }
    }
}

impl From<&domain::Clarification> for Clarification {
    fn from(clarification: &domain::Clarification) -> Self {
        Self {
            utterance: clarification.utterance.clone(),
            question: clarification.question.clone(),
            reason: clarification.reason.into(),
            options: each(&clarification.options),
            among: clarification.among.as_ref().map(Into::into),
            settled: clarification.settled.iter().map(ToString::to_string).collect(),
        }
    }
}

impl From<Clarification> for domain::Clarification {
    fn from(clarification: Clarification) -> Self {
        Self {
            utterance: clarification.utterance,
            question: clarification.question,
            reason: clarification.reason.into(),
            options: each(clarification.options),
            among: clarification.among.map(Into::into),
            settled: each(clarification.settled.iter().map(String::as_str)),
        }
    }
}

impl From<&domain::Choice> for Choice {
    fn from(choice: &domain::Choice) -> Self {
        let meaning = match &choice.meaning {
            domain::Meaning::Record(entity) => Meaning::Record(entity.into()),
            domain::Meaning::Action(id) => Meaning::Action(ActionId(id.clone())),
            domain::Meaning::Field(field) => Meaning::Field(field.to_string()),
            domain::Meaning::Set(query) => Meaning::Set(query.into()),
            domain::Meaning::Suggestion => Meaning::Suggestion,
        };
        Self { label: choice.label.clone(), meaning }
    }
}

impl From<Choice> for domain::Choice {
    fn from(choice: Choice) -> Self {
        let meaning = match choice.meaning {
            Meaning::Record(entity) => domain::Meaning::Record(entity.into()),
            Meaning::Action(id) => domain::Meaning::Action(id.0),
            Meaning::Field(field) => domain::Meaning::Field(field.as_str().into()),
            Meaning::Set(query) => domain::Meaning::Set(query.into()),
            Meaning::Suggestion => domain::Meaning::Suggestion,
        };
        Self { label: choice.label, meaning }
    }
}
