//! One table with its indexes.

use std::collections::HashMap;

use segue_core::{Class, FieldName, Order, Page, Record, RecordId, Table};
use segue_ports::QueryError;

use super::field::{Index, IndexedField};
use super::{RowSet, unknown};

#[derive(Debug)]
pub struct IndexedTable {
    table: Table,
    indexes: Vec<Index>,
    /// Empty for a table with no key, whose ids are row numbers.
    rows_by_id: HashMap<RecordId, u32>,
}

impl IndexedTable {
    pub fn new(table: Table) -> Self {
        let columns = table.class.fields.iter().zip(&table.columns);
        let indexes = columns.map(|(field, column)| Index::new(field, column)).collect();
        let keyed_rows = if table.class.key.is_some() { table.rows } else { 0 };
        let rows_by_id = (0..keyed_rows).map(|row| (table.id(row), row as u32)).collect();
        Self { table, indexes, rows_by_id }
    }

    pub fn class(&self) -> &Class {
        &self.table.class
    }

    pub fn record(&self, row: usize) -> Record {
        self.table.record(row)
    }

    pub fn field(&self, name: &FieldName) -> Result<IndexedField<'_>, QueryError> {
        let at = self.class().column(name).ok_or_else(|| unknown("field", name))?;
        Ok(IndexedField { field: &self.class().fields[at], column: &self.table.columns[at], index: &self.indexes[at] })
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

    /// One page of a set. It reads rows that were sorted at load, and stops when the page is full.
    pub fn ordered(&self, set: &RowSet, order: Option<&Order>, page: Page) -> Result<Vec<usize>, QueryError> {
        let Some(order) = order else {
            return Ok(set.ones().skip(page.offset).take(page.size).collect());
        };
        let postings = self.field(&order.field)?.order();
        let sortable = set.intersection_count(&postings.present);
        let sorted = postings.sorted(set, order.direction, page.offset).take(sortable.saturating_sub(page.offset));
        let missing = set.difference(&postings.present).skip(page.offset.saturating_sub(sortable));
        Ok(sorted.chain(missing).take(page.size).collect())
    }
}
