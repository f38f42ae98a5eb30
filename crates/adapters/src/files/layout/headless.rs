//! Tells a header from the first record of a file that has none.

use super::cell::{has_digit, is_figure, is_year};
use super::columns::Columns;
use super::row::Row;

#[derive(PartialEq, Eq)]
pub enum FirstRow {
    Header,
    /// Read as the header, though it could be a record.
    Unsure,
    Record,
}

pub fn judge(first: &Row, body: &[Row]) -> FirstRow {
    let body: Vec<_> = body.iter().filter(|row| !row.cells.iter().eq(&first.cells)).collect();
    if body.is_empty() || Columns::of(body.iter().copied()).has_word_among_figures(first) {
        return FirstRow::Header;
    }
    let below = |at: usize| body.iter().map(move |row| row.cell(at)).filter(|cell| !cell.is_empty());
    let is_like_those_below = |at: usize| {
        let own = shape(first.cell(at));
        below(at).filter(|cell| shape(cell) == own).count() * 2 >= below(at).count().max(1)
    };
    let figures: Vec<_> = (0..first.cells.len()).filter(|&at| is_figure(first.cell(at))).collect();
    let alike = figures.iter().filter(|&&at| is_like_those_below(at)).count();
    let is_telling = |at: usize| {
        let cell = first.cell(at);
        below(at).any(|other| other == cell) || ((has_digit(cell) || cell.contains('@')) && is_like_those_below(at))
    };
    match (figures.len(), alike) {
        (0, _) if (0..first.cells.len()).any(is_telling) => FirstRow::Unsure,
        // Years, dates or ranges, over figures of another kind.
        (0, _) | (2.., 0) => FirstRow::Header,
        (count, _) if alike == count && !is_scale(first) => FirstRow::Record,
        _ => FirstRow::Unsure,
    }
}

/// Columns may be named by rising whole numbers, as in `size,10,20,50`.
fn is_scale(row: &Row) -> bool {
    let steps = row.filled().map(str::trim).skip_while(|cell| !is_figure(cell)).map(|cell| cell.parse::<u32>().ok());
    steps.collect::<Option<Vec<_>>>().is_some_and(|steps| steps.len() > 1 && steps.is_sorted_by(|a, b| a < b))
}

/// What is left of a cell once its digits and letters no longer matter.
fn shape(cell: &str) -> String {
    if is_year(cell) {
        return "year".to_owned();
    }
    let marks = cell.trim_start_matches('-').chars().filter(|c| !".,' ".contains(*c));
    let mut shape: Vec<_> = marks
        .map(|c| {
            if c.is_ascii_digit() {
                '9'
            } else if c.is_alphabetic() {
                'a'
            } else {
                c
            }
        })
        .collect();
    shape.dedup();
    shape.into_iter().collect()
}
