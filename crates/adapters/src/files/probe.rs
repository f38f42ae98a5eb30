//! Asks inference what it would make of one cell, so that its vocabulary is not kept twice.

use segue_core::{FieldKind, RawTable, infer};

pub fn is_unit(word: &str) -> bool {
    let table = infer(column("x", &format!("2 {word}")));
    table.class.fields.first().is_some_and(|field| field.unit.is_some())
}

/// Whether a count of nanoseconds would be a date under it.
pub fn is_date_header(header: &str) -> bool {
    let table = infer(column(header, "1700000000000000000"));
    table.class.fields.first().is_some_and(|field| field.kind == FieldKind::Date)
}

fn column(header: &str, cell: &str) -> RawTable {
    let mut table = RawTable::new("probe", [header]);
    table.push_row([cell]);
    table
}
