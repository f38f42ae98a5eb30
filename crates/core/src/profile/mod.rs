//! What a user says of their data, to correct or add to what is inferred.

mod amend;
mod apply;
mod expression;
mod phrase;
mod read;
mod report;
mod starter;

use crate::ColumnHint;
use crate::config::Fault;

pub use apply::Inferred;
pub use phrase::Phrase;

#[derive(Debug, Default)]
pub struct Profile {
    tables: Vec<Stated<TableProfile>>,
    pub phrases: Vec<Phrase>,
}

/// How a table's file is laid out.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub separator: Option<u8>,
    pub encoding: Option<Stated<String>>,
    /// From 1, or 0 if there is no header.
    pub header_row: Option<usize>,
    pub keep_totals: bool,
    pub skip: bool,
}

/// A setting and its line, since only the data can show that it is wrong.
#[derive(Clone, Debug)]
pub struct Stated<T> {
    pub line: usize,
    pub what: T,
}

#[derive(Debug, Default)]
struct TableProfile {
    name: String,
    layout: Layout,
    record: Option<String>,
    synonyms: Vec<String>,
    key: Option<Stated<String>>,
    label: Option<Stated<Vec<String>>>,
    columns: Vec<Stated<ColumnProfile>>,
}

#[derive(Debug, Default)]
struct ColumnProfile {
    name: String,
    reading: ColumnHint,
    is_hidden: bool,
    synonyms: Vec<String>,
    order: Vec<String>,
    /// Each value with its other names.
    values: Vec<(String, Vec<String>)>,
    /// `Some(None)` says that it is no foreign key.
    refers_to: Option<Stated<Option<String>>>,
    formula: Option<Stated<String>>,
}

impl Profile {
    /// By the name of the table.
    pub fn layouts(&self) -> impl Iterator<Item = (&str, &Layout)> {
        self.tables.iter().map(|table| (table.what.name.as_str(), &table.what.layout))
    }
}

impl<T> Stated<T> {
    pub fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault { line: self.line, problem: problem.into() }
    }
}
