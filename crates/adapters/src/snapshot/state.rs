//! The stored state of a conversation.

use std::collections::BTreeMap;

use jiff::Timestamp;
use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::agenda::Agenda;
use super::query::{Condition, Direction, Measure, Order, Query};
use super::study::Study;
use super::value::{Entity, Value};
use super::waiting::Waiting;
use super::{Count, each};

#[derive(Serialize, Deserialize)]
pub struct State {
    topics: Vec<Topic>,
    salient: Vec<Entity>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shortlist: Vec<Entity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting: Option<Waiting>,
    #[serde(default, skip_serializing_if = "Agenda::is_blank")]
    agenda: Agenda,
    #[serde(default, skip_serializing_if = "Study::is_blank")]
    study: Study,
    turns: Vec<PastTurn>,
    editions: BTreeMap<String, Edition>,
}

/// Written as text, since a JavaScript client would round a 64-bit number.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Edition(u64);

#[derive(Serialize, Deserialize)]
struct Topic {
    query: Query,
    earlier: Vec<Query>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    origins: Vec<(Condition, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<Listing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    focus: Option<Entity>,
    asked: Ask,
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<Figure>,
}

/// Wrapped, so that an answer of "no value" differs from no answer.
#[derive(Serialize, Deserialize)]
struct Figure {
    value: Value,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    offset: Count,
    total: Count,
    entities: Vec<Entity>,
}

#[derive(Serialize, Deserialize)]
struct Ask {
    #[serde(skip_serializing_if = "Option::is_none")]
    pick: Option<Pick>,
    output: Output,
}

#[derive(Serialize, Deserialize)]
struct Pick {
    order: Order,
    rank: Count,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Output {
    List,
    Record,
    Properties(Vec<String>),
    Whether(Vec<Condition>),
    Measure(Measure),
    Group { field: String, measure: Measure },
    Leader { field: String, measure: Measure, direction: Direction },
    Comparison,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PastTurn {
    at: Timestamp,
    query: String,
    resolved_query: String,
    intent: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<Entity>,
    summary: String,
}

impl From<&domain::State> for State {
    fn from(state: &domain::State) -> Self {
        Self {
            topics: each(&state.topics),
            salient: each(&state.salient),
            shortlist: each(&state.shortlist),
            waiting: state.waiting.as_ref().map(Into::into),
            agenda: (&state.agenda).into(),
            study: state.study.clone().into(),
            turns: each(&state.turns),
            editions: state.editions.iter().map(|(class, edition)| (class.to_string(), Edition(*edition))).collect(),
        }
    }
}

impl From<State> for domain::State {
    fn from(state: State) -> Self {
        Self {
            topics: each(state.topics),
            salient: each(state.salient),
            shortlist: each(state.shortlist),
            waiting: state.waiting.map(Into::into),
            agenda: state.agenda.into(),
            study: state.study.into(),
            turns: each(state.turns),
            editions: state.editions.iter().map(|(class, edition)| (class.as_str().into(), edition.0)).collect(),
        }
    }
}

impl From<Edition> for String {
    fn from(edition: Edition) -> Self {
        edition.0.to_string()
    }
}

impl TryFrom<String> for Edition {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Self)
    }
}

impl From<&domain::Topic> for Topic {
    fn from(topic: &domain::Topic) -> Self {
        Self {
            query: (&topic.query).into(),
            earlier: each(&topic.earlier),
            origins: topic.origins.iter().map(|(condition, words)| (condition.into(), words.clone())).collect(),
            shown: topic.shown.as_ref().map(Into::into),
            focus: topic.focus.as_ref().map(Into::into),
            asked: (&topic.asked).into(),
            figure: topic.figure.as_ref().map(|value| Figure { value: value.into() }),
        }
    }
}

impl From<Topic> for domain::Topic {
    fn from(topic: Topic) -> Self {
        Self {
            query: topic.query.into(),
            earlier: each(topic.earlier),
            origins: topic.origins.into_iter().map(|(condition, words)| (condition.into(), words)).collect(),
            shown: topic.shown.map(Into::into),
            focus: topic.focus.map(Into::into),
            asked: topic.asked.into(),
            figure: topic.figure.map(|figure| figure.value.into()),
        }
    }
}

impl From<&domain::Listing> for Listing {
    fn from(listing: &domain::Listing) -> Self {
        Self { offset: Count::of(listing.offset), total: Count::of(listing.total), entities: each(&listing.entities) }
    }
}

impl From<Listing> for domain::Listing {
    fn from(listing: Listing) -> Self {
        Self { offset: listing.offset.size(), total: listing.total.size(), entities: each(listing.entities) }
    }
}

impl From<&domain::Ask> for Ask {
    fn from(ask: &domain::Ask) -> Self {
        let pick = ask.pick.as_ref().map(|pick| Pick { order: (&pick.order).into(), rank: Count::of(pick.rank) });
        Self { pick, output: (&ask.output).into() }
    }
}

impl From<Ask> for domain::Ask {
    fn from(ask: Ask) -> Self {
        let pick = ask.pick.map(|pick| domain::Pick { order: pick.order.into(), rank: pick.rank.size() });
        Self { pick, output: ask.output.into() }
    }
}

impl From<&domain::Output> for Output {
    fn from(output: &domain::Output) -> Self {
        match output {
            domain::Output::List => Self::List,
            domain::Output::Record => Self::Record,
            domain::Output::Comparison => Self::Comparison,
            domain::Output::Leader(field, measure, direction) => {
                Self::Leader { field: field.to_string(), measure: measure.into(), direction: (*direction).into() }
            }
            domain::Output::Properties(fields) => Self::Properties(fields.iter().map(ToString::to_string).collect()),
            domain::Output::Whether(conditions) => Self::Whether(each(conditions)),
            domain::Output::Measure(measure) => Self::Measure(measure.into()),
            domain::Output::Group(field, measure) => Self::Group { field: field.to_string(), measure: measure.into() },
        }
    }
}

impl From<Output> for domain::Output {
    fn from(output: Output) -> Self {
        match output {
            Output::List => Self::List,
            Output::Record => Self::Record,
            Output::Comparison => Self::Comparison,
            Output::Leader { field, measure, direction } => {
                Self::Leader(field.as_str().into(), measure.into(), direction.into())
            }
            Output::Properties(fields) => Self::Properties(each(fields.iter().map(String::as_str))),
            Output::Whether(conditions) => Self::Whether(each(conditions)),
            Output::Measure(measure) => Self::Measure(measure.into()),
            Output::Group { field, measure } => Self::Group(field.as_str().into(), measure.into()),
        }
    }
}

impl From<&domain::PastTurn> for PastTurn {
    fn from(turn: &domain::PastTurn) -> Self {
        let domain::PastTurn { at, query, resolved_query, intent, entity, summary } = turn.clone();
        Self { at, query, resolved_query, intent, entity: entity.as_ref().map(Into::into), summary }
    }
}

impl From<PastTurn> for domain::PastTurn {
    fn from(PastTurn { at, query, resolved_query, intent, entity, summary }: PastTurn) -> Self {
        Self { at, query, resolved_query, intent, entity: entity.map(Into::into), summary }
    }
}
