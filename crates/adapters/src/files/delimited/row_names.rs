//! R's `write.table`, whose header has no cell over the row names, and which parts cells with spaces by default.

use std::collections::HashSet;

use super::rows::Text;
use crate::files::layout::Source;

/// Whether the first line is quoted names with a space between each and the next.
pub fn is_spaced(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    let names = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    names.is_some_and(|names| names.contains("\" \"") && names.split("\" \"").all(|name| !name.contains('"')))
}

/// R quotes the header and the row names, though they be numbers.
pub fn are_quoted(text: &str) -> bool {
    text.lines().take(2).all(|line| line.starts_with('"'))
}

/// The text with a blank name for its first column, if every row has one cell more than the header and a first cell
/// of its own. Without quotes only tabs are trusted, since a comma in every price would look the same.
pub fn named(text: &str, separator: u8) -> Option<String> {
    if text.starts_with(['\n', '\r']) || (separator != b'\t' && !are_quoted(text)) {
        return None;
    }
    let source = Text { text, separator };
    let mut rows = source.rows();
    let header = rows.advance().filter(|row| row.number == 1 && row.filled().count() == row.cells.len())?;
    let width = Some(header.cells.len()).filter(|width| *width > 1)?;
    let (mut names, mut has_last_cell) = (HashSet::new(), false);
    while let Some(row) = rows.advance() {
        if row.cells.len() != width + 1 || row.cell(0).is_empty() || !names.insert(row.cell(0).to_owned()) {
            return None;
        }
        has_last_cell |= !row.cell(width).is_empty();
    }
    has_last_cell.then(|| format!("\"\"{}{text}", char::from(separator)))
}
