//! What the names in one query mean: its own figures, then its table's columns, then its class's figures.

use std::cell::OnceCell;

use segue_core::{FieldName, Formula, Order, Page, Query, Records};
use segue_ports::QueryError;

use super::computed::Computed;
use super::field::IndexedField;
use super::table::IndexedTable;
use super::{MemoryRecords, RowSet, unknown};

pub struct Scope<'a> {
    pub records: &'a MemoryRecords,
    pub table: &'a IndexedTable,
    pub query: &'a Query,
    /// One for each of the query's figures, filled on first use.
    own: Vec<OnceCell<Computed>>,
}

impl<'a> Scope<'a> {
    pub fn new(records: &'a MemoryRecords, query: &'a Query) -> Result<Self, QueryError> {
        let own = query.figures.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { records, table: records.table(&query.class)?, query, own })
    }

    pub fn field(&self, name: &FieldName) -> Result<IndexedField<'_>, QueryError> {
        let compute = |formula| self.records.compute(self.table, name, formula);
        if let Some(at) = self.query.figures.iter().position(|figure| figure.name == *name) {
            if let Some(known) = self.own[at].get() {
                return Ok(known.field());
            }
            let computed = compute(&self.query.figures[at].formula)?;
            return Ok(self.own[at].get_or_init(|| computed).field());
        }
        if self.table.class().column(name).is_some() {
            return self.table.field(name);
        }
        let (formula, cache) = self.table.figure(name).ok_or_else(|| unknown("field", name))?;
        if let Some(known) = cache.get() {
            return Ok(known.field());
        }
        // Two threads may both work it out, which costs less than making one wait on a lock for every use.
        let computed = compute(formula)?;
        Ok(cache.get_or_init(|| Box::new(computed)).field())
    }

    /// One page of a set. It reads rows that are already sorted, and stops when the page is full.
    pub fn ordered(&self, set: &RowSet, page: Page) -> Result<Vec<usize>, QueryError> {
        let Some(Order { field, direction }) = &self.query.order else {
            return Ok(set.ones().skip(page.offset).take(page.size).collect());
        };
        let postings = self.field(field)?.order();
        let sortable = set.intersection_count(&postings.present);
        let sorted = postings.sorted(set, *direction, page.offset).take(sortable.saturating_sub(page.offset));
        let missing = set.difference(&postings.present).skip(page.offset.saturating_sub(sortable));
        Ok(sorted.chain(missing).take(page.size).collect())
    }

    pub fn page(&self, set: &RowSet, page: Page) -> Result<Records, QueryError> {
        let total = set.count_ones(..);
        let size = page.size.min(total.saturating_sub(page.offset));
        let rows = self.ordered(set, Page { size, ..page })?;
        let mut items: Vec<_> = rows.iter().map(|&row| self.table.record(row)).collect();
        for name in self.shown_figures() {
            let column = self.field(name)?.column;
            for (record, &row) in items.iter_mut().zip(&rows) {
                record.fields.push((name.clone(), column.get(row).clone()));
            }
        }
        Ok(Records { total, items })
    }

    /// The figures that say why a record is in the list, or where. A distance would mean nothing to a reader.
    fn shown_figures(&self) -> Vec<&FieldName> {
        let conditions = self.query.conditions.iter().flat_map(|condition| condition.parts());
        let filtered = conditions.filter_map(|part| Some(&part.as_filter()?.field));
        let mut shown = Vec::new();
        for name in self.query.order.iter().map(|order| &order.field).chain(filtered) {
            let is_figure = self.table.class().column(name).is_none();
            if is_figure && !matches!(self.formula(name), Some(Formula::Distance(_))) && !shown.contains(&name) {
                shown.push(name);
            }
        }
        shown
    }

    fn formula(&self, name: &FieldName) -> Option<&Formula> {
        let own = self.query.figures.iter().find(|figure| figure.name == *name);
        own.map(|figure| &figure.formula).or_else(|| Some(self.table.figure(name)?.0))
    }
}
