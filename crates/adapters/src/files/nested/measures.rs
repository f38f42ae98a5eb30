//! Objects such as `{"value": 900, "unit": "g"}`, whose figures compare only with their units beside them.

use std::collections::{HashMap, HashSet};

use super::Node;
use super::column::Column;
use crate::files::error::Cause;
use crate::files::layout::{has_digit, is_figure};
use crate::files::notes::Notes;
use crate::files::probe;

/// Keys, in lower case and without underscores.
const FIGURES: [&str; 4] = ["value", "amount", "magnitude", "quantity"];
const UNITS: [&str; 6] = ["unit", "units", "uom", "unitcode", "currency", "currencycode"];
const MOST_UNITS: usize = 50;

/// Makes one column, `weight`, of `weight.value` and `weight.unit`.
pub fn join(columns: &mut Vec<Column>, rows: usize, notes: &mut Notes) -> Result<(), Cause> {
    let mut spent = HashSet::new();
    for (name, figures_at, units_at) in pairs(columns) {
        let (figures, units) = (&columns[figures_at], &columns[units_at]);
        let are_figures = figures.cells().take(rows).all(|cell| is_figure(cell) || !has_digit(cell));
        if figures.is_list() || units.is_list() || !are_figures || !figures.cells().take(rows).any(is_figure) {
            continue;
        }
        let words: HashSet<_> = units.cells().take(rows).filter(|word| !word.is_empty()).collect();
        let are_known = words.len() <= MOST_UNITS && words.iter().all(|word| probe::is_unit(word));
        if are_known && columns.iter().all(|column| column.name != name) {
            columns[figures_at] = joined(&name, figures, units, rows)?;
            spent.insert(units_at);
        } else if words.len() > 1 {
            let (figures, units) = (&figures.name, &units.name);
            notes.doubt(&format!("The figures of \"{figures}\" are compared as written, though \"{units}\" varies"));
        }
    }
    let mut positions = 0..;
    columns.retain(|_| positions.next().is_none_or(|at| !spent.contains(&at)));
    Ok(())
}

/// Each object that has one figure and one unit, with where their columns are.
fn pairs(columns: &[Column]) -> Vec<(String, usize, usize)> {
    let mut objects: HashMap<&str, (Vec<usize>, Vec<usize>)> = HashMap::new();
    for (at, (object, key)) in columns.iter().enumerate().filter_map(|(at, it)| Some((at, it.name.rsplit_once('.')?))) {
        let (key, (figures, units)) = (key.to_lowercase().replace('_', ""), objects.entry(object).or_default());
        figures.extend(FIGURES.contains(&key.as_str()).then_some(at));
        units.extend(UNITS.contains(&key.as_str()).then_some(at));
    }
    let pair = |(object, (figures, units)): (&str, (Vec<_>, Vec<_>))| match (&figures[..], &units[..]) {
        (&[figures], &[units]) if !object.is_empty() => Some((object.to_owned(), figures, units)),
        _ => None,
    };
    let mut pairs: Vec<_> = objects.into_iter().filter_map(pair).collect();
    pairs.sort_unstable_by_key(|(_, figures, _)| *figures);
    pairs
}

fn joined(name: &str, figures: &Column, units: &Column, rows: usize) -> Result<Column, Cause> {
    let mut column = Column::new(name);
    for (row, (figure, unit)) in figures.cells().zip(units.cells()).take(rows).enumerate() {
        let text = if is_figure(figure) { format!("{figure} {unit}") } else { figure.to_owned() };
        column.set(row, &if figures.is_stored_as_numbers() { Node::Number(text) } else { Node::Text(text) })?;
    }
    Ok(column)
}
