//! Stored values and entities.

use jiff::civil::{DateTime, Time};
use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::each;

/// Plain JSON, but for dates and times, which must not come back as text.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected null, a flag, a number, a text, a list, a {date} or a {time}")]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Date { date: DateTime },
    Time { time: Time },
}

#[derive(Serialize, Deserialize)]
pub struct Entity {
    class: String,
    id: String,
    label: String,
}

impl From<&domain::Value> for Value {
    fn from(value: &domain::Value) -> Self {
        match value {
            domain::Value::Null => Self::Null,
            domain::Value::Bool(flag) => Self::Bool(*flag),
            domain::Value::Number(number) => Self::Number(*number),
            domain::Value::Text(text) => Self::Text(text.to_string()),
            domain::Value::List(items) => Self::List(each(items)),
            domain::Value::Date(date) => Self::Date { date: *date },
            domain::Value::Time(time) => Self::Time { time: *time },
        }
    }
}

impl From<Value> for domain::Value {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(text.into()),
            Value::List(items) => Self::List(each(items)),
            Value::Date { date } => Self::Date(date),
            Value::Time { time } => Self::Time(time),
        }
    }
}

impl From<&domain::Entity> for Entity {
    fn from(entity: &domain::Entity) -> Self {
        Self { class: entity.class.to_string(), id: entity.id.to_string(), label: entity.label.clone() }
    }
}

impl From<Entity> for domain::Entity {
    fn from(entity: Entity) -> Self {
        Self { class: entity.class.as_str().into(), id: entity.id.as_str().into(), label: entity.label }
    }
}
