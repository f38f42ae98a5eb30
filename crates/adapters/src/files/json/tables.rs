//! Makes tables of each shape that JSON records come in.

use std::collections::HashMap;

use super::shape::Shape;
use super::value::{Entries, Json};
use crate::files::dialect::{self, Dialect};
use crate::files::error::Cause;
use crate::files::file::Request;
use crate::files::layout::{self, Cells};
use crate::files::names::{Names, first_free};
use crate::files::nested::{Flattener, Node};
use crate::files::notes::Loaded;

pub fn read(shape: Shape, name: &str, request: &Request, names: &mut Names) -> Result<Loaded, Cause> {
    let records: Box<dyn Iterator<Item = Node>> = match shape {
        Shape::Records(records) => Box::new(records.into_iter().map(Json::node)),
        Shape::Keyed(entries) => Box::new(with_ids(entries)),
        Shape::Columns(columns) => Box::new(transposed(columns)),
        Shape::NamedRows(header, rows) => Box::new(with_names(header, rows)),
        Shape::Rows(rows) => return laid_out(&rows, name, &dialect::of(request.dialects, &[name])),
    };
    let mut flattener = Flattener::new();
    for (number, record) in (1_u64..).zip(records) {
        flattener.add(&record).map_err(|cause| cause.at(format!("record {number}")))?;
    }
    flattener.finish(name, names, request.dialects)
}

/// The key becomes a column, unless the records already hold it as their id.
fn with_ids(entries: Entries<'_>) -> impl Iterator<Item = Node> {
    let own_id = |record: Json| record.entries().into_iter().find(|(key, _)| key == "id").map(|(_, id)| id.cell().0);
    let is_redundant = entries.iter().all(|(id, record)| own_id(*record).as_ref() == Some(id));
    let is_taken = |name: &str| entries.iter().any(|(_, record)| record.entries().iter().any(|(key, _)| key == name));
    let column = if is_taken("id") { first_free("key", is_taken) } else { "id".to_owned() };
    entries.into_iter().map(move |(id, record)| {
        let id = (!is_redundant).then(|| (column.clone(), Node::Text(id)));
        Node::Object(
            id.into_iter().chain(record.entries().into_iter().map(|(key, value)| (key, value.node()))).collect(),
        )
    })
}

fn transposed(columns: Entries<'_>) -> impl Iterator<Item = Node> {
    let (mut rows, mut positions) = (Vec::<Vec<(usize, Json)>>::new(), HashMap::new());
    for (index, (_, column)) in columns.iter().enumerate() {
        let numbered = column.items().into_iter().enumerate().map(|(row, cell)| (row.to_string(), cell));
        for (label, cell) in numbered.chain(column.entries()) {
            let row = *positions.entry(label).or_insert(rows.len());
            rows.resize_with(positions.len(), Vec::new);
            rows[row].push((index, cell));
        }
    }
    let record = move |cells: Vec<(usize, Json)>| {
        Node::Object(cells.into_iter().map(|(index, cell)| (columns[index].0.clone(), cell.node())).collect())
    };
    rows.into_iter().map(record)
}

/// A column may be described by an object that has its name.
fn with_names<'a>(header: Json<'a>, rows: Vec<Json<'a>>) -> impl Iterator<Item = Node> {
    let name_of = |column: Json<'a>| {
        let stated = column.entries().into_iter().find(|(key, _)| ["name", "id", "label"].contains(&key.as_str()));
        stated.map_or(column, |(_, name)| name).cell().0
    };
    let names: Vec<_> = header.items().into_iter().map(name_of).collect();
    rows.into_iter().map(move |row| {
        let spare = (names.len() + 1..).map(|position| format!("column {position}"));
        Node::Object(names.iter().cloned().chain(spare).zip(row.items().into_iter().map(Json::node)).collect())
    })
}

/// Arrays of arrays are most often a sheet, as a spreadsheet's API gives it.
fn laid_out(rows: &[Json], name: &str, dialect: &Dialect) -> Result<Loaded, Cause> {
    let (mut loaded, mut cells) = (Loaded::default(), Cells::default());
    if dialect.skip {
        loaded.skip_as_told(name);
        return Ok(loaded);
    }
    for (row, items) in (0..).zip(rows) {
        for (column, (text, is_number)) in (0..).zip(items.items().into_iter().map(Json::cell)) {
            cells.add((row, column), &text, is_number)?;
        }
    }
    let table = layout::read(&cells.arrange()?, dialect, &mut loaded.notes_on(name))?;
    loaded.tables.push(table);
    Ok(loaded)
}
