use std::fmt;
use std::str::FromStr;

use segue_core::Operator as Core;

use crate::{Error, ErrorCode, Value, value};

/// One comparison of a field with a value. It displays as `price < 18000`.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter(pub(crate) segue_core::Filter);

/// How a [`Filter`] compares. Text compares without case or accents, and a missing value meets no comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operator {
    /// With null: the value is missing.
    Equals,
    /// With null: the value is present.
    NotEquals,
    /// `<`
    LessThan,
    /// `<=`
    LessThanOrEqual,
    /// `>`
    GreaterThan,
    /// `>=`
    GreaterThanOrEqual,
    /// Takes a list.
    In,
    /// Takes a list.
    NotIn,
    /// A list has this member, or a text has this substring.
    Contains,
}

/// A change to the active filters, for [`Conversation::change_filters`](crate::Conversation::change_filters).
///
/// ```
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), segue::Error> {
/// # use segue::{Filter, FilterChange, Operator, Segue};
/// # let csv = "name,colour,price\nAlder,red,120\nBirch,red,80\n";
/// # let conversation = Segue::builder().csv("chairs", csv).in_memory_sessions().build().await?.conversation();
/// let change = FilterChange::new().remove("colour").set(Filter::new("price", Operator::LessThan, 100));
/// let reply = conversation.change_filters(change).await?;
/// assert_eq!(reply.records().count(), 1);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FilterChange(pub(crate) segue_engine::FilterChange);

impl Filter {
    /// The value is converted to the field's type when the filter is used, so a date is given as text.
    pub fn new(field: &str, operator: Operator, value: impl Into<Value>) -> Self {
        let value = value::from_json(&value.into());
        Self(segue_core::Filter { field: field.into(), operator: operator.to_core(), value })
    }

    /// The column's header.
    pub fn field(&self) -> &str {
        self.0.field.as_str()
    }

    /// How the field is compared.
    pub fn operator(&self) -> Operator {
        match self.0.operator {
            Core::Equals => Operator::Equals,
            Core::NotEquals => Operator::NotEquals,
            Core::LessThan => Operator::LessThan,
            Core::LessThanOrEqual => Operator::LessThanOrEqual,
            Core::GreaterThan => Operator::GreaterThan,
            Core::GreaterThanOrEqual => Operator::GreaterThanOrEqual,
            Core::In => Operator::In,
            Core::NotIn => Operator::NotIn,
            Core::Contains => Operator::Contains,
        }
    }

    /// What the field is compared with.
    pub fn value(&self) -> Value {
        value::to_json(&self.0.value)
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Operator {
    /// Every operator.
    pub const ALL: &[Self] = &[
        Self::Equals,
        Self::NotEquals,
        Self::LessThan,
        Self::LessThanOrEqual,
        Self::GreaterThan,
        Self::GreaterThanOrEqual,
        Self::In,
        Self::NotIn,
        Self::Contains,
    ];

    /// The operator's stable name, such as `LessThan`. `parse` reads it back.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Equals => "Equals",
            Self::NotEquals => "NotEquals",
            Self::LessThan => "LessThan",
            Self::LessThanOrEqual => "LessThanOrEqual",
            Self::GreaterThan => "GreaterThan",
            Self::GreaterThanOrEqual => "GreaterThanOrEqual",
            Self::In => "In",
            Self::NotIn => "NotIn",
            Self::Contains => "Contains",
        }
    }

    fn to_core(self) -> Core {
        match self {
            Self::Equals => Core::Equals,
            Self::NotEquals => Core::NotEquals,
            Self::LessThan => Core::LessThan,
            Self::LessThanOrEqual => Core::LessThanOrEqual,
            Self::GreaterThan => Core::GreaterThan,
            Self::GreaterThanOrEqual => Core::GreaterThanOrEqual,
            Self::In => Core::In,
            Self::NotIn => Core::NotIn,
            Self::Contains => Core::Contains,
        }
    }
}

impl FromStr for Operator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|operator| operator.as_str() == name).ok_or_else(|| {
            let known = Self::ALL.iter().map(|operator| operator.as_str()).collect::<Vec<_>>().join(", ");
            Error::new(ErrorCode::InvalidFilter, format!("there is no operator \"{name}\"; the operators are {known}"))
        })
    }
}

impl FilterChange {
    /// A change that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a filter in place of the active ones on its field. Two set on one field both hold, as in a range.
    pub fn set(mut self, filter: Filter) -> Self {
        self.0.set.push(filter.0);
        self
    }

    /// Drops the active filters on a field.
    pub fn remove(mut self, field: &str) -> Self {
        self.0.remove.push(field.into());
        self
    }

    /// Drops the [`Chip`](crate::Chip) that has this text. The change fails if there is none.
    pub fn remove_chip(mut self, text: &str) -> Self {
        self.0.remove_chips.push(text.into());
        self
    }

    /// As [`Request::key_labels`](crate::Request::key_labels).
    pub fn key_labels(mut self, key_labels: bool) -> Self {
        self.0.extras.key_labels = key_labels;
        self
    }

    /// Drops every active filter first.
    pub fn clear(mut self) -> Self {
        self.0.clear = true;
        self
    }

    /// Names the table. Otherwise it is the current one if that has the fields, else the first that does.
    pub fn class(mut self, name: &str) -> Self {
        self.0.class = Some(name.into());
        self
    }
}
