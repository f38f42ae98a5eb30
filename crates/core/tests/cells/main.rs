//! How cells are read, on small, model-written columns.

mod dates;
mod doubts;
mod exports;
mod hints;
mod numbers;
mod random;
mod reshaping;
mod words;

use segue_core::{ColumnHint, RawTable, Table, infer};

/// Each column is written "header: cell ¦ cell ¦ cell".
fn raw(columns: &[&str]) -> RawTable {
    let (headers, cells): (Vec<_>, Vec<_>) = columns.iter().map(|column| column.split_once(": ").unwrap()).unzip();
    let cells: Vec<Vec<_>> = cells.iter().map(|cells| cells.split('¦').collect()).collect();
    let mut table = RawTable::new("things", headers);
    (0..cells[0].len()).for_each(|row| table.push_row(cells.iter().map(|column| column[row])));
    table
}

fn table(columns: &[&str]) -> Table {
    infer(raw(columns))
}

fn hinted(column: &str, hint: ColumnHint) -> Table {
    let mut raw = raw(&[column]);
    raw.hints.columns.insert(column.split_once(": ").unwrap().0.to_owned(), hint);
    infer(raw)
}

/// "kind unit: value ¦ value", with "_" for a missing value and "/" between the members of a list.
fn shown(table: &Table, column: usize) -> String {
    let field = &table.class.fields[column];
    let value = |row| table.columns[column].get(row).items().iter().map(ToString::to_string).collect::<Vec<_>>();
    let values: Vec<_> =
        (0..table.rows).map(value).map(|all| if all.is_empty() { "_".into() } else { all.join("/") }).collect();
    let unit = field.unit.map(|unit| format!(" {}", unit.name)).unwrap_or_default();
    format!("{}{unit}: {}", field.kind.name(), values.join(" ¦ "))
}

/// A line for each, with "!" before an ambiguous one and its setting after it.
fn doubts(table: &Table) -> String {
    let lines = table.doubts.iter().map(|doubt| {
        let setting = doubt.setting.as_ref().map(|setting| format!(" > {setting}")).unwrap_or_default();
        format!("{}{}{setting}", if doubt.is_ambiguous { "! " } else { "" }, doubt.text)
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Reports every case that fails, and not only the first.
#[track_caller]
fn check_with(cases: &[(&str, &str)], describe: impl Fn(&str) -> String) {
    let found = cases.iter().map(|(column, expected)| (column, expected, describe(column)));
    let failures: Vec<_> = found
        .filter(|(_, expected, found)| *expected != found)
        .map(|(column, expected, found)| format!("{column}\n  expected {expected}\n  found    {found}"))
        .collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_with(cases, |column| shown(&table(&[column]), 0));
}

/// Each column is text, with every cell as it is written.
#[track_caller]
fn check_untouched(columns: &[&str]) {
    let expected: Vec<_> =
        columns.iter().map(|column| format!("text: {}", column.split_once(": ").unwrap().1)).collect();
    check(&columns.iter().copied().zip(expected.iter().map(String::as_str)).collect::<Vec<_>>());
}
