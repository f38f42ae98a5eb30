//! Rows under the header that belong to a report's layout, and are not records.

use super::rows::{Row, is_blank};

const TOTAL_LABELS: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// Exports that were joined end to end repeat their header.
pub fn repeats_header(row: &Row, header: &Row) -> bool {
    header.cells.len() > 1 && row.cells.iter().eq(&header.cells)
}

/// Dashes or bracketed units, as may come straight under a header.
pub fn is_subheading(row: &Row) -> bool {
    let is_rule = |cell: &str| cell.chars().all(|c| c == '-' || c == '=');
    let is_unit = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) && !is_figure(cell);
    row.cells.len() > 1 && row.filled().map(str::trim).all(|cell| is_rule(cell) || is_unit(cell))
}

/// Bare units, as may come straight under a header: the first cell is blank, and each word stands over a figure.
pub fn is_units_of(row: &Row, next: &Row) -> bool {
    let is_unit = |(cell, below): (&str, &str)| is_blank(cell) || (!is_figure(cell) && is_figure(below));
    row.cells.get(0).is_some_and(is_blank) && row.cells.iter().zip(&next.cells).all(is_unit)
}

/// A label and figures, as may end a table. With no blank in it or above it, it could be a record named Total.
pub fn is_totals(row: &Row) -> bool {
    let mut filled = row.filled();
    let label = filled.next().unwrap_or_default().trim().trim_end_matches(':');
    TOTAL_LABELS.iter().any(|known| label.eq_ignore_ascii_case(known))
        && filled.all(is_figure)
        && (row.follows_gap || row.cells.iter().any(is_blank))
}

/// A number, an amount or a date.
pub fn is_figure(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}
