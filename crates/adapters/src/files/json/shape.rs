//! Finds the tables in a JSON document.

use std::collections::HashSet;

use super::value::{Entries, Json};

/// How many of an object's values are compared, to see whether they are records of one kind.
const SAMPLE: usize = 50;
/// What an API or an export puts beside its records to describe them.
const ASIDES: [&str; 7] = ["schema", "meta", "metadata", "_links", "paging", "pagination", "@context"];

pub enum Shape<'a> {
    Records(Vec<Json<'a>>),
    /// Records by their ids.
    Keyed(Entries<'a>),
    /// Arrays, of which the first may be the header.
    Rows(Vec<Json<'a>>),
    /// Arrays, and the array of their columns' names from beside them.
    NamedRows(Json<'a>, Vec<Json<'a>>),
    /// By name: arrays of one length, or objects by row label, as data frames are saved.
    Columns(Entries<'a>),
}

pub struct Found<'a> {
    /// The key that it was under, if any.
    pub key: String,
    pub shape: Shape<'a>,
    pub bytes: usize,
}

impl Found<'_> {
    /// Settings often look like records by id, or like columns.
    pub fn is_list(&self) -> bool {
        !matches!(self.shape, Shape::Keyed(_) | Shape::Columns(_))
    }
}

/// With the number of bytes beside them that only describe them, which may outweigh a few rows.
pub fn find(document: Json<'_>) -> (Vec<Found<'_>>, usize) {
    let mut found = Vec::new();
    search("", document, &mut found, &ASIDES);
    if found.is_empty() {
        search("", document, &mut found, &[]);
        return (found, 0);
    }
    let asides = document.entries().into_iter().filter(|(key, _)| ASIDES.contains(&key.as_str()));
    (found, asides.map(|(key, value)| key.len() + r#""":"#.len() + value.bytes()).sum())
}

pub fn of_items(items: Vec<Json<'_>>) -> Option<Shape<'_>> {
    if items.iter().any(|item| item.is_object()) {
        Some(Shape::Records(items))
    } else {
        (items.len() > 1 && items.iter().all(|item| item.is_array())).then_some(Shape::Rows(items))
    }
}

fn search<'a>(key: &str, value: Json<'a>, found: &mut Vec<Found<'a>>, ignored: &[&str]) {
    if ignored.contains(&key) {
        return;
    }
    let entries = value.entries();
    let shape = if value.is_array() { of_items(value.items()) } else { of_entries(&entries) };
    match shape {
        Some(shape) => found.push(Found { key: key.to_owned(), shape, bytes: value.bytes() }),
        None => entries.into_iter().for_each(|(key, value)| search(&key, value, found, ignored)),
    }
}

fn of_entries<'a>(entries: &Entries<'a>) -> Option<Shape<'a>> {
    if entries.len() < 2 {
        return None;
    }
    if entries.iter().all(|(_, value)| value.is_object()) {
        let keys_of = |(_, value): &(String, Json)| value.entries().into_iter().map(|(key, _)| key).collect();
        let keys: Vec<HashSet<String>> = entries.iter().take(SAMPLE).map(keys_of).collect();
        if !are_alike(&keys) || entries.iter().take(SAMPLE).all(|(_, value)| is_wrapper(*value)) {
            return None;
        }
        let by_row = are_row_labels(&keys[0]) && entries.iter().any(|(key, _)| key.parse::<u64>().is_err());
        return Some(if by_row { Shape::Columns(entries.clone()) } else { Shape::Keyed(entries.clone()) });
    }
    named_rows(entries).or_else(|| are_columns(entries).then(|| Shape::Columns(entries.clone())))
}

/// Most of them share most of their keys with the next.
fn are_alike(keys: &[HashSet<String>]) -> bool {
    let is_like = |pair: &&[HashSet<String>]| {
        let shared = pair[0].intersection(&pair[1]).count();
        shared > 0 && shared * 2 >= pair[0].len().max(pair[1].len())
    };
    keys.windows(2).filter(is_like).count() * 2 >= keys.len() - 1
}

/// As each value of `{"users": {"items": [...]}, "orders": {"items": [...]}}` is.
fn is_wrapper(value: Json) -> bool {
    matches!(&value.entries()[..], [(_, only)] if only.items().iter().any(|item| item.is_object()))
}

/// Years are more likely to name the columns of a record.
fn are_row_labels(keys: &HashSet<String>) -> bool {
    let numbers: Option<Vec<u64>> = keys.iter().map(|key| key.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.iter().any(|number| !(1900..2100).contains(number)))
}

fn named_rows<'a>(entries: &Entries<'a>) -> Option<Shape<'a>> {
    let under = |keys: &[&str]| entries.iter().find(|(key, _)| keys.contains(&key.as_str())).map(|(_, value)| *value);
    let names = under(&["columns", "fields", "header", "headers"]).filter(|names| names.is_array())?;
    let rows = under(&["data", "rows", "values", "records"])?.items();
    (!rows.is_empty() && rows.iter().all(|row| row.is_array())).then_some(Shape::NamedRows(names, rows))
}

fn are_columns(entries: &Entries) -> bool {
    let length = |(_, value): &(String, Json)| {
        let items = value.items();
        (items.len() > 1 && items.iter().all(|item| !item.is_object() && !item.is_array())).then_some(items.len())
    };
    let first = entries.first().and_then(length);
    first.is_some() && entries.iter().all(|entry| length(entry) == first)
}
