//! Sorts a column's values, merges those that are the same, and renumbers its rows to match.

use std::cmp::Reverse;
use std::mem;

use jiff::civil::Time;

use super::cells::Cells;
use crate::text::fold;
use crate::{Column, FieldKind, Value};

/// A column with these values, one for each row.
pub(in crate::infer) fn of_values(values: Vec<Value>) -> Column {
    let counts = vec![1; values.len()];
    let (values, codes) = ranked(values, &counts);
    Column { values, codes }
}

pub(super) fn of_cells(cells: &Cells, kind: FieldKind, values: Vec<Value>) -> Column {
    let blank = if kind == FieldKind::Flag { Value::Bool(false) } else { Value::Null };
    let (mut by_code, mut counts) = (vec![blank; cells.raw.cells.len()], vec![0; cells.raw.cells.len()]);
    for (cell, value) in cells.all.iter().zip(values) {
        (by_code[cell.code as usize], counts[cell.code as usize]) = (value, cell.rows);
    }
    let (values, renumbered) = ranked(by_code, &counts);
    Column { values, codes: cells.raw.codes.iter().map(|&code| renumbered[code as usize]).collect() }
}

/// The different values in order, and the place among them of each that was given. Keys are made once, and order
/// as [`Value::compare`] does.
fn ranked(values: Vec<Value>, counts: &[u32]) -> (Vec<Value>, Vec<u32>) {
    if !values.iter().any(|value| matches!(value, Value::Text(_) | Value::List(_))) {
        let keys = values.iter().map(ordinal).collect();
        return by_keys(values, keys, counts);
    }
    let (mut joined, mut spans) = (String::new(), Vec::with_capacity(values.len()));
    for value in &values {
        let start = joined.len();
        joined.push_str(&value.as_text().map_or_else(|| fold(&value.to_string()), fold));
        spans.push(start..joined.len());
    }
    by_keys(values, spans.into_iter().map(|span| &joined[span]).collect(), counts)
}

/// Of values with one key, the commonest is kept, and of those the first.
fn by_keys<K: Ord>(mut given: Vec<Value>, keys: Vec<K>, counts: &[u32]) -> (Vec<Value>, Vec<u32>) {
    let present = keys.into_iter().zip(0_u32..).filter(|(_, code)| !matches!(given[*code as usize], Value::Null));
    let mut order: Vec<_> = present.map(|(key, code)| (key, Reverse(counts[code as usize]), code)).collect();
    order.sort_unstable();

    let (mut values, mut places) = (Vec::with_capacity(order.len()), vec![Column::MISSING; given.len()]);
    for same in order.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|(.., code)| places[*code as usize] = values.len() as u32);
        values.push(mem::replace(&mut given[same[0].2 as usize], Value::Null));
    }
    values.shrink_to_fit();
    (values, places)
}

fn ordinal(value: &Value) -> (i64, i64) {
    let nanoseconds = |time: Time| {
        let seconds = i64::from(time.hour()) * 3600 + i64::from(time.minute()) * 60 + i64::from(time.second());
        seconds * 1_000_000_000 + i64::from(time.subsec_nanosecond())
    };
    match value {
        Value::Bool(flag) => ((*flag).into(), 0),
        // The bits of a float's size order as the size does.
        Value::Number(number) => (number.abs().to_bits().cast_signed() * if *number < 0.0 { -1 } else { 1 }, 0),
        Value::Date(moment) => {
            let day = i64::from(moment.year()) * 512 + i64::from(moment.month()) * 32 + i64::from(moment.day());
            (day, nanoseconds(moment.time()))
        }
        Value::Time(time) => (0, nanoseconds(*time)),
        Value::Null | Value::Text(_) | Value::List(_) => (0, 0),
    }
}
