//! Headers of two rows, in which a cell of the upper row names a group of the columns under it.

use std::collections::HashSet;

use csv::StringRecord;

use super::cell::{is_blank, is_figure, is_word, is_year};
use super::columns::{Columns, Content};
use super::furniture::is_known_units;
use super::row::Row;

/// Whether `lower`, which would be the first record, names columns that `upper` leaves unnamed.
pub fn continues(upper: &Row, lower: &Row, body: &[Row]) -> bool {
    let is_spanned = |at: usize| upper.cell(at).is_empty() || (at > 0 && upper.cell(at) == upper.cell(at - 1));
    let opens_group = upper.cells.iter().position(|cell| !is_blank(cell)).unwrap_or(0);
    let names_spanned = (opens_group..lower.cells.len()).any(|at| is_spanned(at) && !lower.cell(at).is_empty());
    let columns = Columns::of(body);
    let over_figures: Vec<_> = columns.cells(lower, Content::Figures).filter(|cell| !cell.is_empty()).collect();
    let are_words = over_figures.iter().all(|cell| is_word(cell)) && !lower.filled().any(is_figure);
    let are_years = over_figures.iter().all(|cell| is_year(cell))
        && over_figures.len() > 1
        && body.first().is_some_and(|next| !next.filled().any(is_year));
    names_spanned
        && !lower.follows_gap
        && !over_figures.is_empty()
        && (are_words || are_years)
        && !is_known_units(lower, &columns)
}

/// Whether `upper`, which would be a title, is needed to tell the columns of `lower` apart.
pub fn completes(upper: &Row, lower: &Row) -> bool {
    let could_be_groups = !upper.is_lone() && upper.cells.len() == lower.cells.len() && !upper.first().ends_with(':');
    could_be_groups && !lower.follows_gap && !stands_alone(upper, lower) && are_distinct(&joined(upper, lower))
}

/// Whether `lower` gives each column a name of its own.
pub fn stands_alone(upper: &Row, lower: &Row) -> bool {
    let is_named_above = |at| !upper.cell(at).is_empty() && ["", upper.cell(at)].contains(&lower.cell(at));
    are_distinct(&lower.cells) && !(0..upper.cells.len()).any(is_named_above)
}

/// `Height` over `min` and `max` gives `Height min` and `Height max`.
pub fn joined(upper: &Row, lower: &Row) -> StringRecord {
    let mut group = "";
    let name = |at| {
        let (above, own) = (upper.cell(at), lower.cell(at));
        if own.is_empty() || own == above {
            group = "";
            return above.to_owned();
        }
        if !above.is_empty() {
            group = above;
        }
        format!("{group} {own}").trim_start().to_owned()
    };
    (0..upper.cells.len().max(lower.cells.len())).map(name).collect()
}

fn are_distinct(names: &StringRecord) -> bool {
    let mut seen = HashSet::new();
    names.iter().filter(|name| !is_blank(name)).all(|name| seen.insert(name.trim()))
}
