//! Making lists, and taking them apart.

use super::{Dialect, Kind};
use crate::statement::text;

/// Parts the members of a list that is selected as one text.
pub const BETWEEN_MEMBERS: char = '\u{1f}';

impl Dialect {
    /// What follows `FROM` or `JOIN` to give a row for each member: its `value`, and a `key` that keeps the order.
    pub fn members(self, list: &str, alias: &str) -> String {
        match self {
            Self::Sqlite => format!("json_each({list}) AS {alias}"),
            Self::Postgres(_) => format!("unnest({list}) WITH ORDINALITY AS {alias} (value, key)"),
        }
    }

    /// An aggregate.
    pub fn gathered(self, member: &str, order: &str) -> String {
        match self {
            Self::Sqlite => format!("nullif(json_group_array({member} ORDER BY {order}), '[]')"),
            Self::Postgres(_) => format!("array_agg({member} ORDER BY {order})"),
        }
    }

    pub fn length(self, list: &str) -> String {
        format!("coalesce({}({list}), 0)", if self.is_postgres() { "cardinality" } else { "json_array_length" })
    }

    /// Every piece, even a blank one.
    pub fn split(self, sql: &str, separator: char) -> String {
        match self {
            Self::Sqlite => {
                // The separator is changed first, since quoting would escape some.
                let marked = format!("replace({sql}, {}, char(65535))", text(&separator.to_string()));
                format!("('[' || replace(json_quote({marked}), char(65535), '\",\"') || ']')")
            }
            Self::Postgres(_) => format!("string_to_array({sql}, {})", text(&separator.to_string())),
        }
    }

    /// A stored array of any shape, without its blanks.
    pub fn list_of_array(self, cell: &str) -> String {
        let flat =
            self.split(&format!("array_to_string({cell}, {})", text(&BETWEEN_MEMBERS.to_string())), BETWEEN_MEMBERS);
        format!("nullif(array_remove({flat}, ''), '{{}}')")
    }

    /// Counted from 0.
    pub fn piece(self, sql: &str, separator: char, place: usize) -> String {
        let pieces = self.split(sql, separator);
        if self.is_postgres() { format!("({pieces})[{}]", place + 1) } else { format!("({pieces} ->> {place})") }
    }

    /// The members as one text, each as a person would write it.
    pub fn joined(self, list: &str, kind: Kind, separator: &str) -> String {
        let written = format!("CAST({} AS text)", self.written("part.value", kind));
        let member = match kind {
            Kind::Date => format!("replace({written}, ' 00:00:00', '')"),
            Kind::Number if self == Self::Sqlite => {
                format!("iif({written} LIKE '%.0', CAST(part.value AS integer), {written})")
            }
            _ => written,
        };
        format!(
            "(SELECT string_agg({member}, {} ORDER BY part.key) FROM {})",
            text(separator),
            self.members(list, "part")
        )
    }
}
