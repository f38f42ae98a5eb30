//! Stored cells as text, and text as other values. No cast here can fail, whatever a cell holds.

use super::{BETWEEN_MEMBERS, Dialect, Folding, Kind};
use crate::catalog::{Storage, StoredColumn};
use crate::statement::{FALSE, all, among, integer, listed, real, text};

const NUMBER: &str = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9][0-9]?)?$";
/// Only days that exist, with or without a time.
const DATE: &str = "^(?!0000)(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)\
    |(?:0[13578]|1[02])-31)|(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)\
    (?:[ T](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?)?";
/// The years 1 and 9999, in seconds from 1970.
const EPOCHS: &str = "-62135596800 AND 253402300799";

impl Dialect {
    pub fn text_of(self, column: &StoredColumn, alias: &str) -> String {
        let cell = column.of(alias);
        match column.storage {
            Storage::Other if self == Self::Sqlite => {
                format!("iif(typeof({cell}) = 'blob', NULL, CAST({cell} AS text))")
            }
            // A cast would add "/32" to an address.
            Storage::Other => format!("CASE WHEN {cell} IS NOT NULL THEN concat({cell}) END"),
            Storage::Money => format!("CAST(CAST({cell} AS numeric) AS text)"),
            Storage::Array => format!("array_to_string({cell}, {})", text(&BETWEEN_MEMBERS.to_string())),
            Storage::Date => self.written(&cell, Kind::Date),
            _ => format!("CAST({cell} AS text)"),
        }
    }

    /// Where the database has no encoding, a cut could fall inside a letter.
    pub fn shortened(self, sql: &str, length: usize) -> String {
        if self == Self::Postgres(Folding::Latin) { sql.to_owned() } else { format!("substr({sql}, 1, {length})") }
    }

    pub fn trimmed(self, sql: &str, letters: &str) -> String {
        format!("{}({sql}, {})", if self.is_postgres() { "btrim" } else { "trim" }, text(letters))
    }

    pub fn number_in(self, sql: &str) -> String {
        let number = self.as_real(sql);
        match self {
            // To compare them, SQLite converts the text only if all of it is a number.
            Self::Sqlite => format!("CASE WHEN {number} = {sql} THEN {number} END"),
            Self::Postgres(_) => {
                format!("CASE WHEN length({sql}) < 99 AND {sql} COLLATE \"C\" ~ '{NUMBER}' THEN {number} END")
            }
        }
    }

    /// As in files, any zone and any fraction of a second are dropped.
    pub fn date_in(self, sql: &str) -> String {
        if self.is_postgres() {
            return format!("CAST(substring({sql} COLLATE \"C\" FROM '{DATE}') AS timestamp)");
        }
        let prefix = |shape: &str| format!("WHEN {sql} GLOB '{shape}*' THEN substr({sql}, 1, {})", shape.len());
        let shapes = ["????-??-?????:??:??", "????-??-?????:??", "????-??-??"];
        format!("datetime(CASE {} END)", shapes.map(prefix).join(" "))
    }

    pub fn date_at(self, seconds: &str) -> String {
        let date = match self {
            Self::Sqlite => format!("datetime({seconds}, 'unixepoch')"),
            Self::Postgres(_) => format!("timestamp 'epoch' + floor({seconds}) * interval '1 second'"),
        };
        format!("CASE WHEN {seconds} BETWEEN {EPOCHS} THEN {date} END")
    }

    /// Whether two keys of this kind can be compared as they are stored.
    pub fn can_equate(self, one: Storage, other: Storage, kind: Kind) -> bool {
        let is_exact = |storage| matches!(storage, Storage::Integer | Storage::Decimal | Storage::Double);
        match (self, kind) {
            _ if is_exact(one) && is_exact(other) => true,
            // Beside a column of numbers, SQLite converts digits by itself.
            (Self::Sqlite, Kind::Number) if is_exact(one) || is_exact(other) => true,
            (Self::Sqlite, Kind::Text) => !is_exact(one) && !is_exact(other),
            _ => one == other && matches!(one, Storage::Text | Storage::Uuid),
        }
    }

    /// A number in the column's own type, so that its index serves.
    pub fn number_for(self, column: &StoredColumn, number: f64) -> String {
        let is_small = number.abs() < 1e15 && (number == 0.0 || number.abs() > 1e-15);
        match column.storage {
            Storage::Integer if is_small && number.fract() == 0.0 => integer(number as i64),
            Storage::Decimal | Storage::Single if is_small => {
                format!("CAST({} AS {})", text(&number.to_string()), column.type_name)
            }
            _ => real(number),
        }
    }

    /// Whether the cell is written exactly as one of these, or for an array has such a member. An index can serve it.
    pub fn is_stored_as(self, column: &StoredColumn, alias: &str, spellings: &[String]) -> String {
        let (cell, texts) = (column.of(alias), || spellings.iter().map(|spelling| text(spelling)));
        let by_text = among(&self.text_of(column, alias), texts());
        let cast = |type_name: &str, is_valid: fn(&str) -> bool| {
            let valid = spellings.iter().filter(|spelling| is_valid(spelling));
            among(&cell, valid.map(|spelling| format!("CAST({} AS {type_name})", text(spelling))))
        };
        match column.storage {
            _ if spellings.is_empty() => FALSE.to_owned(),
            Storage::Other => by_text,
            _ if self == Self::Sqlite => all([among(&cell, texts()), by_text]),
            Storage::Text => cast(&column.type_name, |_| true),
            Storage::Integer => cast("bigint", |digits| digits.parse::<i64>().is_ok_and(|it| it.to_string() == digits)),
            Storage::Decimal => cast("numeric", is_decimal),
            Storage::Uuid => cast("uuid", is_uuid),
            Storage::Address => cast("tid", is_address),
            Storage::Array => format!("CAST({cell} AS text[]) && ARRAY[{}]", listed(texts())),
            Storage::Enum => {
                let (type_name, is_wanted) = (&column.type_name, among("CAST(label AS text)", texts()));
                let labels = format!("SELECT label FROM unnest(enum_range(CAST(NULL AS {type_name}))) AS label");
                format!("CAST({cell} AS {type_name}) = ANY (ARRAY({labels} WHERE {is_wanted}))")
            }
            _ => by_text,
        }
    }
}

fn is_decimal(text: &str) -> bool {
    text.len() < 99 && text.parse::<f64>().is_ok() && !text.contains(char::is_alphabetic)
}

fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.chars().all(|it| it == '-' || it.is_ascii_hexdigit())
}

fn is_address(text: &str) -> bool {
    let parts = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')?.split_once(','));
    parts.is_some_and(|(page, item)| page.parse::<u32>().is_ok() && item.parse::<u16>().is_ok())
}
