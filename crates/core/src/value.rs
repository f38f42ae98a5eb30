//! The typed content of a cell, a filter or an answer.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use jiff::civil::{DateTime, Time};

use crate::text::fold;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// Always finite.
    Number(f64),
    /// A date with no time of day is at midnight.
    Date(DateTime),
    Time(Time),
    Text(Arc<str>),
    List(Vec<Value>),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The members of a list, nothing for a missing value, and otherwise the value itself.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            Self::Null => &[],
            single => std::slice::from_ref(single),
        }
    }

    /// The order within one type; text compares without case or accents. Values of different types have none.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => Some(a.cmp(b)),
            (Self::Number(a), Self::Number(b)) => a.partial_cmp(b),
            (Self::Date(a), Self::Date(b)) => Some(a.cmp(b)),
            (Self::Time(a), Self::Time(b)) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(fold(a).cmp(&fold(b))),
            (Self::List(_), Self::List(_)) => Some(fold(&self.to_string()).cmp(&fold(&other.to_string()))),
            _ => None,
        }
    }

    pub fn same_as(&self, other: &Self) -> bool {
        self.compare(other) == Some(Ordering::Equal)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Bool(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Number(number) => write!(f, "{number}"),
            Self::Date(moment) if moment.time() == Time::midnight() => write!(f, "{}", moment.date()),
            Self::Date(moment) => write!(f, "{} {}", moment.date(), Self::Time(moment.time())),
            Self::Time(time) if time.second() == 0 => write!(f, "{:02}:{:02}", time.hour(), time.minute()),
            Self::Time(time) => write!(f, "{time:.0}"),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => f.write_str(&items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Rounds away the noise of binary arithmetic, so that nine tenths of 18000 is 16200.
pub(crate) fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().ok().filter(|tidied: &f64| tidied.is_finite()).unwrap_or(f64::MAX)
}
