//! Mends cells that slipped between two columns of one name, such as "weight" and "weight2".
//!
//! A scrape of pages in two layouts gives these. One twin has gaps, and in just those rows the other holds what
//! belongs in them. In its remaining rows that other holds nothing, or something of another sort.

use std::collections::HashMap;

use super::cell::{Calendar, Notation, absence, parse_figure};
use super::header::header_words;
use crate::table::RawColumn;
use crate::{FieldName, Hints};

const FEWEST_ROWS: usize = 3;
const SAMPLE: usize = 2000;
/// The shares of their sorts that two groups of cells have in common, if they are alike and if they are not.
const ALIKE: f64 = 0.5;
const UNLIKE: f64 = 0.15;

/// Cells that a column took from its twin.
pub(super) struct Move {
    pub column: usize,
    pub twin: usize,
    pub count: usize,
    /// The first few, with their rows.
    pub examples: Vec<(String, usize)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Sort {
    /// A unit's name, and an order of size.
    Figure(Option<&'static str>, i32),
    Date,
    Words,
}

/// Gathers each such pair's values in the first twin. A second twin with a stated type is left as it is.
pub(super) fn mend(columns: &mut [RawColumn], names: &[FieldName], hints: &Hints) -> Vec<Move> {
    let plain: Vec<_> = names.iter().map(|name| header_words(name.as_str()).concat()).collect();
    let places: HashMap<&str, usize> = plain.iter().enumerate().rev().map(|(at, name)| (name.as_str(), at)).collect();
    let mut moves = Vec::new();
    for (twin, name) in names.iter().enumerate() {
        // Data frames call a repeated header "weight.1".
        let base = plain[twin].strip_suffix(if name.as_str().ends_with(".1") { '1' } else { '2' });
        let base = base.filter(|base| base.ends_with(char::is_alphabetic));
        let is_stated = hints.columns.get(name.as_str()).is_some_and(|hint| hint.kind.is_some());
        let Some(&column) = base.and_then(|base| places.get(base)).filter(|_| !is_stated) else { continue };
        let Ok([first, second]) = columns.get_disjoint_mut([column, twin]) else { continue };

        let fills_first = has_slipped(first, second);
        if !fills_first && !has_slipped(second, first) {
            continue;
        }
        let takes = |row: usize| !second.get(row).is_empty() && (!fills_first || first.get(row).is_empty());
        let rows: Vec<_> = (0..first.codes.len()).filter(|&row| takes(row)).collect();
        let examples = rows.iter().take(FEWEST_ROWS).map(|&row| (second.get(row).to_owned(), row)).collect();
        swap(first, second, &rows);
        moves.push(Move { column, twin, count: rows.len(), examples });
    }
    moves
}

fn has_slipped(gappy: &RawColumn, other: &RawColumn) -> bool {
    let (gaps, filled): (Vec<_>, Vec<_>) = (0..gappy.codes.len()).partition(|&row| gappy.get(row).is_empty());
    let slipped: Vec<_> = gaps.iter().copied().filter(|&row| !other.get(row).is_empty()).collect();
    if slipped.len().min(filled.len()) < FEWEST_ROWS || slipped.len() * 3 < gaps.len() {
        return false;
    }
    let slipped = sorts(other, &slipped);
    let shared = |others: HashMap<Sort, f64>| -> f64 {
        others.iter().filter_map(|(sort, share)| Some(share.min(*slipped.get(sort)?))).sum()
    };
    shared(sorts(gappy, &filled)) >= ALIKE && shared(sorts(other, &filled)) <= UNLIKE
}

/// The share of each sort among the values in these rows.
fn sorts(column: &RawColumn, rows: &[usize]) -> HashMap<Sort, f64> {
    let sample = rows.iter().step_by(rows.len().div_ceil(SAMPLE).max(1)).map(|&row| column.get(row));
    let cells: Vec<_> = sample.filter(|cell| !cell.is_empty() && absence(cell).is_none()).collect();
    let mut shares = HashMap::new();
    for cell in &cells {
        let sort = match parse_figure(cell, Notation::default()) {
            Some(figure) => {
                let size = (figure.number.abs().max(1.0).log10() / 3.0) as i32;
                Sort::Figure(figure.unit.map(|unit| unit.name.as_str()), size)
            }
            None if Calendar::default().read(cell).is_some() => Sort::Date,
            None => Sort::Words,
        };
        *shares.entry(sort).or_default() += 1.0 / cells.len() as f64;
    }
    shares
}

/// The rows are in order.
fn swap(first: &mut RawColumn, second: &mut RawColumn, rows: &[usize]) {
    let mixed = |own: &RawColumn, other: &RawColumn| {
        let mut column = RawColumn { header: own.header.clone(), ..RawColumn::default() };
        (0..own.codes.len())
            .for_each(|row| column.push(if rows.binary_search(&row).is_ok() { other } else { own }.get(row)));
        column
    };
    (*first, *second) = (mixed(first, second), mixed(second, first));
}
