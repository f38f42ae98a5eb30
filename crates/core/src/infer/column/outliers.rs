//! Finds values that stand far apart from their column. They are reported, and kept.

use std::ops::Range;

use super::cells::Cells;
use crate::lexicon::{CELLS, Trait};
use crate::{Column, Doubt, Value};

const FEWEST_ROWS: usize = 5;
/// The least gaps that set a value apart: in years, and in powers of ten above and below the rest.
const YEARS_APART: f64 = 15.0;
const POWERS_ABOVE: f64 = 1.3;
const POWERS_BELOW: f64 = 2.0;

pub(super) fn find(cells: &Cells, column: &Column) -> Vec<Doubt> {
    let counts = column.frequencies();
    if column.values.len() < 3 || cells.header_has_any(&[Trait::Identifier, Trait::Name, Trait::Model]) {
        return Vec::new();
    }
    let values = &column.values[..];
    let last = values.len() - 1;
    let real = usize::from(is_placeholder(&values[0], &values[1]))
        ..values.len() - usize::from(is_placeholder(&values[last], &values[last - 1]));
    let usual = usual(cells, &values[real.clone()], &counts[real.clone()]);
    let usual = real.start + usual.start..real.start + usual.end;

    let doubt = |claim, within: &Range<usize>, outside: &Range<usize>| {
        let is_out = |place: usize| within.contains(&place) && !outside.contains(&place);
        let found = cells.definite().iter().filter(|cell| is_out(column.codes[cell.first_row as usize] as usize));
        (within != outside).then(|| cells.doubt(claim, found.clone(), cells.as_missing(found)))?
    };
    let placeholders = doubt("Kept {} that may stand for no value", &(0..values.len()), &real);
    placeholders.into_iter().chain(doubt("Kept {} far from the rest", &real, &usual)).collect()
}

/// Whether the value at one end of a column is a -999 or a 9999-12-31, given the one next to it.
fn is_placeholder(end: &Value, next: &Value) -> bool {
    match (end, next) {
        (Value::Number(end), Value::Number(next)) => {
            let is_nines = end.abs() >= 99.0 && end.abs().to_string().bytes().all(|digit| digit == b'9');
            let is_only_negative = *end < 0.0 && *next >= 0.0;
            (is_nines && (is_only_negative || end.abs() > next.abs() * 5.0)) || (*end == -1.0 && *next > 1.0)
        }
        (Value::Date(end), Value::Date(next)) => {
            CELLS.placeholder_dates.contains(&end.date().to_string()) && (end.year() - next.year()).abs() > 10
        }
        _ => false,
    }
}

/// The places of the values that are no outliers. Amounts are compared by their orders of size, since prices and
/// populations have long tails.
fn usual(cells: &Cells, values: &[Value], counts: &[usize]) -> Range<usize> {
    let middle = values.get(quantile(counts, 0.5)).and_then(Value::as_number);
    let is_year = cells.header_has_any(&[Trait::Year]) && middle.is_some_and(|year| (1000.0..2200.0).contains(&year));
    let is_time = is_year || middle.is_none();
    let position = |value: &Value| match value {
        Value::Date(moment) => f64::from(moment.year()) + f64::from(moment.month()) / 12.0,
        Value::Number(year) if is_year => *year,
        other => other.as_number().map_or(0.0, f64::log10),
    };
    // Zero and below have no order of size.
    let start = if is_time { 0 } else { values.partition_point(|value| value.as_number() <= Some(0.0)) };
    let (values, counts) = (&values[start..], &counts[start..]);
    let rows: usize = counts.iter().sum();
    if rows < FEWEST_ROWS {
        return 0..start + values.len();
    }

    let at = |place: usize| position(&values[place]);
    let [low, middle, high] = [0.1, 0.5, 0.9].map(|share| at(quantile(counts, share)));
    let bulk = (high - low) * if is_time { 1.5 } else { 1.0 };
    // A gap must be wider than the bulk of the column, and than the way from its middle to the gap.
    let is_gap = |inner: usize, outer: usize, least: f64| {
        (at(outer) - at(inner)).abs() > least.max(bulk).max((at(inner) - middle).abs())
    };
    let is_few = |seen: &usize| *seen <= (rows / 50).max(1);
    let lowest = running(counts.iter()).take_while(is_few).count();
    let highest = running(counts.iter().rev()).take_while(is_few).count();
    let (below, above) = if is_time { (YEARS_APART, YEARS_APART) } else { (POWERS_BELOW, POWERS_ABOVE) };
    let may_be_small = start == 0;
    let first = (1..=lowest).rev().find(|&place| may_be_small && is_gap(place, place - 1, below));
    let end = (values.len() - highest..values.len()).find(|&place| is_gap(place - 1, place, above));
    first.unwrap_or(0)..start + end.unwrap_or(values.len())
}

/// The place of the value with this share of the rows before it, counted so that a lone extreme is never it.
fn quantile(counts: &[usize], share: f64) -> usize {
    let last = counts.iter().sum::<usize>().saturating_sub(1) as f64;
    let wanted = if share < 0.5 { (last * share).ceil() } else { (last * share).floor() };
    running(counts.iter()).position(|seen| seen as f64 > wanted).unwrap_or(0)
}

fn running<'a>(counts: impl Iterator<Item = &'a usize>) -> impl Iterator<Item = usize> {
    counts.scan(0, |seen, count| {
        *seen += count;
        Some(*seen)
    })
}
