//! One table with its indexes.

use std::collections::HashMap;
use std::sync::OnceLock;

use segue_core::{Class, FieldKind, FieldName, Formula, Record, RecordId, Table};
use segue_ports::QueryError;

use super::computed::Computed;
use super::field::{Index, IndexedField};
use super::{RowSet, unknown};

#[derive(Debug)]
pub struct IndexedTable {
    table: Table,
    indexes: Vec<Index>,
    /// One for each of the class's figures. Most are never asked for, so each is filled on first use.
    figures: Vec<OnceLock<Box<Computed>>>,
    /// Empty for a table with no key, whose ids are row numbers.
    rows_by_id: HashMap<RecordId, u32>,
}

impl IndexedTable {
    pub fn new(table: Table) -> Self {
        let columns = table.class.fields.iter().zip(&table.columns);
        let indexes =
            columns.map(|(field, column)| Index::new(column, field.kind == FieldKind::List, &field.ranking)).collect();
        let figures = table.class.figures.iter().map(|_| OnceLock::new()).collect();
        let keyed_rows = if table.class.key.is_some() { table.rows } else { 0 };
        let rows_by_id = (0..keyed_rows).map(|row| (table.id(row), row as u32)).collect();
        Self { table, indexes, figures, rows_by_id }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn class(&self) -> &Class {
        &self.table.class
    }

    pub fn rows(&self) -> usize {
        self.table.rows
    }

    pub fn record(&self, row: usize) -> Record {
        self.table.record(row)
    }

    /// A column, never a figure.
    pub fn field(&self, name: &FieldName) -> Result<IndexedField<'_>, QueryError> {
        let at = self.class().column(name).ok_or_else(|| unknown("field", name))?;
        Ok(IndexedField {
            ranking: &self.class().fields[at].ranking,
            column: &self.table.columns[at],
            index: &self.indexes[at],
        })
    }

    pub fn figure(&self, name: &FieldName) -> Option<(&Formula, &OnceLock<Box<Computed>>)> {
        let (figure, cache) =
            self.class().figures.iter().zip(&self.figures).find(|(figure, _)| figure.name == *name)?;
        Some((figure.formula.as_ref()?, cache))
    }

    pub fn set_of(&self, rows: impl IntoIterator<Item = usize>) -> RowSet {
        let mut set = RowSet::with_capacity(self.table.rows);
        rows.into_iter().for_each(|row| set.insert(row));
        set
    }

    pub fn row_with_id(&self, id: &RecordId) -> Option<usize> {
        if self.class().key.is_some() {
            return self.rows_by_id.get(id).map(|&row| row as usize);
        }
        let row = id.as_str().parse::<usize>().ok()?.checked_sub(1)?;
        (row < self.table.rows && self.table.id(row) == *id).then_some(row)
    }
}
