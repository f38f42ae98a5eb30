//! Sheets that are there for the reader, and are not tables.

use super::sheet::Sheet;
use crate::files::dialect::advice;
use crate::files::layout::{Row, Sample};
use crate::files::notes::Notes;

const COVER_NAMES: &str = "readme|read me|cover|cover sheet|about|info|information|notes|instructions|help|\
    contents|index|legend|metadata|title";
/// Fewer rows in one column are a remark, and not a list.
const FEWEST_LISTED: usize = 3;
const MOST_COVER_ROWS: usize = 12;

#[derive(Clone, Copy)]
pub enum Reason {
    Hidden,
    Prose,
    /// It is long for a cover, or has only a cover's name, so it could be a table.
    Unsure,
}

pub fn reason_to_skip(sheet: &Sheet) -> Option<Reason> {
    if !sheet.is_visible {
        return Some(Reason::Hidden);
    }
    let Sample { rows, .. } = Sample::of(sheet.grid.as_ref().ok()?, None);
    let count = |is_so: fn(&Row) -> bool| rows.iter().filter(|row| is_so(row)).count();
    let is_named_so = COVER_NAMES.split('|').any(|name| name.eq_ignore_ascii_case(sheet.name.trim()));
    let is_narrow = rows.iter().all(|row| row.filled().count() <= 2);
    let has_sentences = count(|row| row.first().split_whitespace().count() > 3) * 3 >= rows.len();
    let is_text = rows.iter().all(Row::is_lone) && (is_named_so || has_sentences || rows.len() < FEWEST_LISTED);
    let is_form = is_narrow && count(|row| row.first().ends_with(':')) * 2 >= rows.len();
    if (is_text || is_form) && (is_named_so || rows.len() <= MOST_COVER_ROWS) {
        return Some(Reason::Prose);
    }
    (is_text || is_form || (is_narrow && is_named_so)).then_some(Reason::Unsure)
}

impl Reason {
    pub fn report(self, notes: &mut Notes) {
        let sheet = match self {
            Self::Hidden => "a hidden sheet",
            Self::Prose => "a sheet of text",
            Self::Unsure => "a sheet that looks like notes",
        };
        let text = format!("Skipped {sheet}; to read it, {}", advice("skip = false", notes.table));
        notes.add(&text, matches!(self, Self::Unsure));
    }
}
