//! Rows under the header that belong to a report's layout, and are not records.

use segue_core::ColumnHint;

use super::cell::{is_blank, is_figure};
use super::columns::{Columns, Content};
use super::row::Row;

const FOOTNOTE_SIGNS: [char; 4] = ['*', '†', '‡', '©'];
const FOOTNOTE_OPENINGS: [&str; 16] = [
    "note:",
    "notes:",
    "source:",
    "sources:",
    "generated",
    "exported",
    "printed on",
    "printed by",
    "downloaded",
    "created on",
    "created by",
    "prepared by",
    "last updated",
    "report generated",
    "end of ",
    "copyright",
];

pub fn is_rule(cell: &str) -> bool {
    cell.trim().chars().all(|c| c == '-' || c == '=')
}

/// Dashes or bracketed units, as may come straight under a header.
pub fn is_subheading(row: &Row) -> bool {
    let is_unit = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) && !is_figure(cell);
    row.cells.len() > 1 && row.filled().map(str::trim).all(|cell| is_rule(cell) || is_unit(cell))
}

/// Bare units, as may come straight under a header: the first cell is blank, and each word stands over a figure.
pub fn is_units_of(row: &Row, next: &Row) -> bool {
    let is_unit = |(cell, below): (&str, &str)| is_blank(cell) || (!is_figure(cell) && is_figure(below));
    row.cells.get(0).is_some_and(is_blank) && row.cells.iter().zip(&next.cells).all(is_unit)
}

/// Units that Segue knows, each over figures, with at most a label beside them.
pub fn is_known_units(row: &Row, columns: &Columns) -> bool {
    let is_label =
        |cell: &str| ["unit", "units"].iter().any(|it| it.eq_ignore_ascii_case(cell.trim().trim_matches(':')));
    let known = columns.cells(row, Content::Figures).filter(|cell| unit_in(cell).is_some()).count();
    known > 0 && known == row.filled().filter(|cell| !is_rule(cell) && !is_label(cell)).count()
}

pub fn unit_in(cell: &str) -> Option<ColumnHint> {
    ColumnHint::in_unit_written(cell.trim().trim_matches(['(', ')', '[', ']']))
}

/// Whether it opens as a footnote does, or as the count that a database prints: `(12 rows)`.
pub fn is_marked_as_footnote(row: &Row) -> bool {
    let text = row.first();
    let opens_with = |opening: &&str| text.get(..opening.len()).is_some_and(|it| it.eq_ignore_ascii_case(opening));
    text.starts_with(FOOTNOTE_SIGNS)
        || (text.starts_with('(') && text.contains(" row"))
        || [" row in set", " rows in set"].iter().any(|count| text.contains(count))
        || FOOTNOTE_OPENINGS.iter().any(opens_with)
}

pub fn is_sentence(cell: &str) -> bool {
    cell.split_whitespace().nth(2).is_some()
}
