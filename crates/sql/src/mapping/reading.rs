//! The rules by which a database can read a cell's text. Each is here twice, as SQL and as Rust, so that it can be
//! tried on the sample first.

use jiff::civil::{DateTime, Time};
use jiff::{Timestamp, tz::Offset};
use segue_core::Value;

use crate::dialect::{Dialect, Kind};
use crate::statement::{real, text};

pub const SPACES: &str = " \t\r\n";
const BRACKETS: &str = "[]{} \t\r\n";
const QUOTES: &str = "\"' \t\r\n";
const YES: [&str; 5] = ["1", "true", "t", "yes", "y"];

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Text,
    Flag,
    Number {
        /// The signs, units and separators to take out.
        noise: Vec<String>,
        has_decimal_comma: bool,
        factor: f64,
    },
    /// As in ISO 8601, or else in three parts.
    Date(Option<DateParts>),
    /// So many to the second, from 1970.
    Epoch(f64),
    Time,
    List {
        separator: char,
        is_bracketed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DateParts {
    pub separator: char,
    /// The places of the year, the month and the day.
    pub places: [usize; 3],
}

impl Reading {
    pub const PLAIN_NUMBER: Self = Self::Number { noise: Vec::new(), has_decimal_comma: false, factor: 1.0 };

    pub fn of_text(&self, dialect: Dialect, cell: &str) -> String {
        let cell = dialect.trimmed(cell, SPACES);
        match self {
            Self::Text => format!("nullif({cell}, '')"),
            Self::Flag => format!("CASE WHEN lower({cell}) IN ('{}') THEN 1 ELSE 0 END", YES.join("', '")),
            Self::Number { noise, has_decimal_comma, factor } => {
                let bare = noise.iter().fold(cell, |cell, noise| format!("replace({cell}, {}, '')", text(noise)));
                let number =
                    dialect.number_in(&if *has_decimal_comma { format!("replace({bare}, ',', '.')") } else { bare });
                if *factor == 1.0 { number } else { dialect.tidied(&format!("{number} * {}", real(*factor))) }
            }
            Self::Date(None) => dialect.date_in(&cell),
            Self::Date(Some(DateParts { separator, places })) => {
                let [year, month, day] = places.map(|place| dialect.piece(&cell, *separator, place));
                let padded = |part: String| format!("CASE length({part}) WHEN 1 THEN '0' ELSE '' END || {part}");
                dialect.date_in(&format!(
                    "(substr({year}, 1, 4) || '-' || {} || '-' || {})",
                    padded(month),
                    padded(day)
                ))
            }
            Self::Epoch(rate) => dialect.date_at(&format!("({} / {})", dialect.number_in(&cell), real(*rate))),
            Self::Time => {
                let padded =
                    format!("substr(CASE WHEN {cell} LIKE '_:%' THEN '0' ELSE '' END || {cell} || ':00', 1, 8)");
                format!("CASE WHEN {padded} LIKE '__:__:__' AND lower({cell}) NOT LIKE '%m%' THEN {padded} END")
            }
            Self::List { separator, is_bracketed } => {
                let inner = if *is_bracketed { dialect.trimmed(&cell, BRACKETS) } else { cell };
                let (pieces, member) = (dialect.split(&inner, *separator), dialect.trimmed("piece.value", QUOTES));
                let list = dialect.gathered(&member, "piece.key");
                format!("(SELECT {list} FROM {} WHERE {member} <> '')", dialect.members(&pieces, "piece"))
            }
        }
    }

    /// What [`Self::of_text`] gives.
    pub fn read(&self, cell: &str) -> Value {
        let cell = trimmed(cell, SPACES);
        let value = match self {
            Self::Text => (!cell.is_empty()).then(|| Value::text(cell)),
            Self::Flag => Some(Value::Bool(YES.iter().any(|yes| yes.eq_ignore_ascii_case(cell)))),
            Self::Number { noise, has_decimal_comma, factor } => {
                let bare = noise.iter().fold(cell.to_owned(), |cell, noise| cell.replace(noise, ""));
                let bare = if *has_decimal_comma { bare.replace(',', ".") } else { bare };
                Kind::Number.read(&bare).as_number().map(|number| Value::Number(number * factor))
            }
            Self::Date(None) => date(cell),
            Self::Date(Some(DateParts { separator, places })) => {
                let [year, month, day] = places.map(|place| cell.split(*separator).nth(place).unwrap_or("?"));
                date(&format!("{year:.4}-{month:0>2}-{day:0>2}"))
            }
            Self::Epoch(rate) => Kind::Number.read(cell).as_number().and_then(|count| {
                Some(Value::Date(Offset::UTC.to_datetime(Timestamp::from_second((count / rate).floor() as i64).ok()?)))
            }),
            Self::Time if cell.contains(['m', 'M']) => None,
            Self::Time => {
                let padded = format!("{}{cell}:00", if cell.get(1..2) == Some(":") { "0" } else { "" });
                padded.get(..8).and_then(|time| Time::strptime("%H:%M:%S", time).ok()).map(Value::Time)
            }
            Self::List { separator, is_bracketed } => {
                let pieces = if *is_bracketed { trimmed(cell, BRACKETS) } else { cell }.split(*separator);
                let members = pieces.map(|piece| trimmed(piece, QUOTES)).filter(|member| !member.is_empty());
                Some(members.map(Value::text).collect::<Vec<_>>()).filter(|list| !list.is_empty()).map(Value::List)
            }
        };
        value.unwrap_or(Value::Null)
    }
}

fn trimmed<'a>(text: &'a str, letters: &str) -> &'a str {
    text.trim_matches(|letter| letters.contains(letter))
}

fn date(cell: &str) -> Option<Value> {
    let is_iso = cell.get(4..5) == Some("-") && cell.get(7..8) == Some("-");
    let prefixes = [(19, ":"), (16, ":"), (10, "-")].into_iter().filter(|_| is_iso);
    let mut shaped = prefixes.filter(|(length, mark)| cell.get(length - 3..length - 2) == Some(mark));
    shaped.find_map(|(length, _)| cell.get(..length)?.parse::<DateTime>().ok()).map(Value::Date)
}
