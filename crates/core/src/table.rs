//! Tables in memory, dictionary-encoded: as text before inference, and typed after it.

use crate::interner::Interner;
use crate::{Class, Derivation, Entity, FieldKind, FieldName, Hints, Record, RecordId, Value};

/// Rows of text, as a file or a caller gave them.
#[derive(Clone, Debug)]
pub struct RawTable {
    pub hints: Hints,
    pub(crate) name: String,
    pub(crate) columns: Vec<RawColumn>,
    pub(crate) rows: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RawColumn {
    pub header: String,
    /// Each different cell, numbered by its code.
    pub cells: Interner,
    pub codes: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub class: Class,
    /// One for each of the class's fields.
    pub columns: Vec<Column>,
    pub rows: usize,
    /// In the order of the columns.
    pub doubts: Vec<Doubt>,
    /// How the columns that the source does not have were made.
    pub derived: Vec<(FieldName, Derivation)>,
}

/// Something in a column that may have been misread, or that looks wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub column: FieldName,
    /// The whole column may be misread, and not only a few of its cells.
    pub is_ambiguous: bool,
    /// One sentence, with a count and up to three cells with their 1-based data rows.
    pub text: String,
    /// The line of a profile that settles it. Of two equal readings, it states the one that was not taken.
    pub setting: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// The different values, none null, strictly ascending by [`Value::compare`].
    pub values: Vec<Value>,
    /// For each row, an index into `values`, or [`Column::MISSING`].
    pub codes: Vec<u32>,
}

impl RawTable {
    /// Blank and repeated headers are given names of their own during inference.
    pub fn new<'a>(name: &str, headers: impl IntoIterator<Item = &'a str>) -> Self {
        let column = |header: &str| RawColumn { header: header.trim().to_owned(), ..RawColumn::default() };
        Self {
            hints: Hints::default(),
            name: name.to_owned(),
            columns: headers.into_iter().map(column).collect(),
            rows: 0,
        }
    }

    /// Cells are trimmed. A short row is padded with blanks, and cells past the last header are not kept.
    pub fn push_row<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        let mut cells = cells.into_iter();
        for column in &mut self.columns {
            column.push(cells.next().unwrap_or_default().trim());
        }
        self.rows += 1;
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rows(&self) -> usize {
        self.rows
    }
}

impl RawColumn {
    pub fn push(&mut self, cell: &str) {
        self.codes.push(self.cells.add(cell));
    }

    pub fn get(&self, row: usize) -> &str {
        self.cells.get(self.codes[row])
    }
}

impl Column {
    pub const MISSING: u32 = u32::MAX;

    pub fn get(&self, row: usize) -> &Value {
        self.values.get(self.codes[row] as usize).unwrap_or(&Value::Null)
    }

    /// How many rows hold each of `values`.
    pub fn frequencies(&self) -> Vec<usize> {
        let mut counts = vec![0; self.values.len()];
        for &code in self.codes.iter().filter(|&&code| code != Self::MISSING) {
            counts[code as usize] += 1;
        }
        counts
    }
}

impl Table {
    pub fn id(&self, row: usize) -> RecordId {
        let id = self.class.key.map_or_else(|| (row + 1).to_string(), |key| self.columns[key].get(row).to_string());
        id.as_str().into()
    }

    pub fn record(&self, row: usize) -> Record {
        let cells = self.class.fields.iter().zip(&self.columns);
        let fields = cells.map(|(field, column)| (field.name.clone(), column.get(row).clone())).collect();
        let id = self.id(row);
        let label = self.class.label_of(&id, |column| self.columns[column].get(row));
        Record { entity: Entity { class: self.class.name.clone(), label, id }, fields }
    }
}

impl Class {
    /// What a record is called, given its value in each column.
    pub fn label_of<'a>(&self, id: &RecordId, value: impl Fn(usize) -> &'a Value) -> String {
        let named = self.label.iter().filter(|&&column| self.fields[column].kind != FieldKind::Opaque);
        let parts = named.map(|&column| value(column).to_string()).filter(|part| !part.is_empty());
        let label = parts.collect::<Vec<_>>().join(" ");
        if label.is_empty() { format!("{} {id}", self.singular) } else { label }
    }
}

impl Table {
    /// The rows that `keep` marks, with no trace of the others' values.
    pub fn restricted(&self, keep: &[bool]) -> Self {
        let mut table = Self {
            class: self.class.clone(),
            columns: self.columns.iter().map(|column| column.restricted(keep)).collect(),
            rows: keep.iter().filter(|kept| **kept).count(),
            doubts: Vec::new(),
            derived: self.derived.clone(),
        };
        table.recount();
        table
    }
}

impl Column {
    fn restricted(&self, keep: &[bool]) -> Self {
        let codes: Vec<_> = self.codes.iter().zip(keep).filter(|(_, kept)| **kept).map(|(code, _)| *code).collect();
        let mut used: Vec<_> = codes.iter().copied().filter(|code| *code != Self::MISSING).collect();
        used.sort_unstable();
        used.dedup();
        Self {
            values: used.iter().map(|&code| self.values[code as usize].clone()).collect(),
            codes: codes.iter().map(|code| used.binary_search(code).map_or(Self::MISSING, |new| new as u32)).collect(),
        }
    }
}
