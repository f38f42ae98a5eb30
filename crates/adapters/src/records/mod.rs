//! Runs queries over tables in memory. A set of rows is a bitset, and every column is indexed at load.

mod field;
mod filter;
mod link;
mod measure;
mod postings;
mod select;
mod substrings;
mod table;

use std::sync::Arc;

use async_trait::async_trait;
use fixedbitset::FixedBitSet as RowSet;
use segue_core::{Answer, ClassName, Page, Projection, Query, Records, Table};
use segue_ports::{QueryError, RecordIndexer, RecordSource};

use link::Link;
use table::IndexedTable;

#[derive(Debug)]
pub struct MemoryRecords {
    tables: Vec<IndexedTable>,
    links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryIndexer;

impl MemoryRecords {
    pub fn new(tables: Vec<Table>) -> Self {
        let mut records = Self { tables: tables.into_iter().map(IndexedTable::new).collect(), links: Vec::new() };
        records.links = records.prepare_links();
        records
    }

    /// What [`RecordSource::run`] gives, for callers with no async runtime.
    pub fn answer(&self, query: &Query) -> Result<Answer, QueryError> {
        let table = self.table(&query.class)?;
        let set = self.select(table, query)?;
        Ok(match &query.projection {
            Projection::Records(page) => Answer::Records(page_of(table, &set, query, *page)?),
            Projection::Measure(measure) => Answer::Value(measure::overall(table, &set, measure)?),
            Projection::Group(field, measure) => Answer::Groups(measure::by_group(table, &set, field, measure)?),
        })
    }

    fn table(&self, name: &ClassName) -> Result<&IndexedTable, QueryError> {
        self.tables.iter().find(|table| table.class().name == *name).ok_or_else(|| unknown("table", name))
    }
}

#[async_trait]
impl RecordSource for MemoryRecords {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError> {
        self.answer(query)
    }
}

impl RecordIndexer for MemoryIndexer {
    fn index(&self, tables: Vec<Table>) -> Arc<dyn RecordSource> {
        Arc::new(MemoryRecords::new(tables))
    }
}

fn page_of(table: &IndexedTable, set: &RowSet, query: &Query, page: Page) -> Result<Records, QueryError> {
    let total = set.count_ones(..);
    let size = page.size.min(total.saturating_sub(page.offset));
    let rows = table.ordered(set, query.order.as_ref(), Page { size, ..page })?;
    Ok(Records { total, items: rows.into_iter().map(|row| table.record(row)).collect() })
}

fn unknown(kind: &'static str, name: impl ToString) -> QueryError {
    QueryError::UnknownName { kind, name: name.to_string() }
}
