//! Where the two databases' SQL differs.
//!
//! In both, a flag is 0 or 1 and a time is text. A date is a timestamp in PostgreSQL and `YYYY-MM-DD HH:MM:SS` in
//! SQLite. A list is an array or a JSON array, and never empty.

mod cells;
mod folding;
mod lists;

use jiff::civil::DateTime;
use segue_core::Value;

use crate::statement::{integer, listed, real, text};

pub use folding::Folding;
#[cfg(feature = "sqlite")]
pub use folding::{FOLDED, HOLDING, NEEDLE};
pub use lists::BETWEEN_MEMBERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres(Folding),
}

/// The type of a value, or of a list's members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Date,
    Time,
    Flag,
    Text,
}

impl Kind {
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Number(_) => Self::Number,
            Value::Date(_) => Self::Date,
            Value::Time(_) => Self::Time,
            Value::Bool(_) => Self::Flag,
            Value::Text(_) => Self::Text,
            Value::Null | Value::List(_) => return None,
        })
    }

    /// Reads what [`Dialect::written`] wrote. Anything else is missing.
    pub fn read(self, cell: &str) -> Value {
        let value = match self {
            Self::Number => cell.parse().ok().filter(|it: &f64| it.is_finite()).map(|it| Value::Number(it + 0.0)),
            Self::Date => cell.parse().ok().map(Value::Date),
            Self::Time => cell.parse().ok().map(Value::Time),
            Self::Flag => Some(Value::Bool(cell == "1")),
            Self::Text => Some(Value::text(cell)),
        };
        value.unwrap_or(Value::Null)
    }
}

impl Dialect {
    pub fn is_postgres(self) -> bool {
        self != Self::Sqlite
    }

    /// A list and a missing value are null.
    pub fn bound(self, value: &Value) -> String {
        match value {
            Value::Number(number) => real(*number),
            Value::Bool(flag) => u8::from(*flag).to_string(),
            Value::Text(own) => text(own),
            Value::Time(time) => text(&format!("{time:.0}")),
            // A cast from text would be made again for each row, since it depends on the session's settings.
            Value::Date(moment) if self.is_postgres() => {
                let since = moment.duration_since(DateTime::constant(2000, 1, 1, 0, 0, 0, 0));
                let microseconds = i64::try_from(since.as_micros()).unwrap_or_default().max(EARLIEST_TIMESTAMP);
                format!("(timestamp '2000-01-01' + {} * interval '1 microsecond')", integer(microseconds))
            }
            Value::Date(moment) => text(&format!("{} {}", moment.date(), moment.time())),
            Value::Null | Value::List(_) => "NULL".to_owned(),
        }
    }

    /// As text that loses nothing.
    pub fn written(self, sql: &str, kind: Kind) -> String {
        match kind {
            Kind::Number if self == Self::Sqlite => sql.to_owned(),
            Kind::Date if self.is_postgres() => format!("CAST(CAST({sql} AS timestamp) AS text)"),
            _ => format!("CAST({sql} AS text)"),
        }
    }

    pub fn as_real(self, sql: &str) -> String {
        format!("CAST({sql} AS double precision)")
    }

    /// Without the noise of binary arithmetic.
    pub fn tidied(self, sql: &str) -> String {
        if self.is_postgres() { self.as_real(&format!("CAST({sql} AS numeric)")) } else { format!("round({sql}, 10)") }
    }

    pub fn seconds(self, date: &str) -> String {
        self.as_real(&match self {
            Self::Sqlite => format!("unixepoch({date})"),
            Self::Postgres(_) => format!("date_part('epoch', {date})"),
        })
    }

    pub fn year(self, date: &str) -> String {
        self.as_real(&if self.is_postgres() {
            format!("date_part('year', {date})")
        } else {
            format!("substr({date}, 1, 4)")
        })
    }

    pub fn month(self, date: &str) -> String {
        if self.is_postgres() { format!("to_char({date}, 'YYYY-MM')") } else { format!("substr({date}, 1, 7)") }
    }

    /// Whether `keys` are, or are not, among the rows of a subquery whose columns are `k0`, `k1` and so on. It is
    /// never unknown. Each database has its own form that it runs without a loop over the subquery for each row.
    pub fn is_among(self, keys: &[String], subquery: &str, truth: bool) -> String {
        let own = listed(keys.iter().cloned());
        match self {
            Self::Sqlite if truth => format!("({own}) IN ({subquery})"),
            Self::Sqlite => format!("NOT coalesce(({own}) IN ({subquery}), 0)"),
            Self::Postgres(_) => {
                let theirs = listed((0..keys.len()).map(|at| format!("wanted.k{at}")));
                let sign = if truth { "" } else { "NOT " };
                format!("{sign}EXISTS (SELECT FROM ({subquery}) AS wanted WHERE ({theirs}) = ({own}))")
            }
        }
    }
}

/// About 4000 BC, in microseconds from 2000. PostgreSQL's calendar begins soon before.
const EARLIEST_TIMESTAMP: i64 = -6000 * 365 * 86_400 * 1_000_000;
