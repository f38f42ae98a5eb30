//! What a user can settle about how a file was saved.

use std::collections::HashMap;

/// Whatever is not set is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// An ASCII character.
    pub separator: Option<u8>,
    /// A WHATWG label, such as `shift_jis`. A byte order mark overrules it.
    pub encoding: Option<String>,
    /// The header's line or sheet row, from 1; or 0 if there is no header.
    pub header_row: Option<usize>,
    /// Totals and subtotals are records.
    pub keep_totals: bool,
    pub skip: bool,
}

pub type Dialects = HashMap<String, Dialect>;

/// That of the first of `names` to have one.
pub fn of(dialects: &Dialects, names: &[&str]) -> Dialect {
    names.iter().find_map(|name| dialects.get(*name)).cloned().unwrap_or_default()
}

/// Advice to make a setting, with the table's name as TOML spells it.
pub fn advice(setting: &str, table: &str) -> String {
    let is_bare = !table.is_empty() && table.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let key = if is_bare { table.to_owned() } else { serde_json::Value::from(table).to_string() };
    format!("set {setting} under [tables.{key}] in a profile")
}
