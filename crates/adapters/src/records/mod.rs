//! Runs queries over tables in memory. A set of rows is a bitset, and every column is indexed at load.

mod computed;
mod field;
mod filter;
mod formula;
mod link;
mod measure;
mod postings;
mod reach;
mod scope;
mod select;
mod substrings;
mod table;

use std::sync::Arc;

use async_trait::async_trait;
use fixedbitset::FixedBitSet as RowSet;
use segue_core::{Answer, ClassName, Projection, Query, Table};
use segue_ports::{QueryError, RecordIndexer, RecordSource};

use link::Link;
use scope::Scope;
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
        let scope = Scope::new(self, query)?;
        let set = scope.rows()?;
        Ok(match &query.projection {
            Projection::Records(page) => Answer::Records(scope.page(&set, *page)?),
            Projection::Measure(measure) => Answer::Value(measure::overall(&scope, &set, measure)?),
            Projection::Group(field, measure) => Answer::Groups(measure::by_group(&scope, &set, field, measure)?),
        })
    }

    /// Whether each row of the query's table is in its set.
    pub fn members(&self, query: &Query) -> Result<Vec<bool>, QueryError> {
        let set = Scope::new(self, query)?.rows()?;
        Ok((0..set.len()).map(|row| set.contains(row)).collect())
    }

    /// Copies of the tables, where each that has a query in `visible` keeps only that query's rows.
    pub fn restricted(&self, visible: &[Query]) -> Result<Vec<Table>, QueryError> {
        let restrict = |table: &Table| match visible.iter().find(|query| query.class == table.class.name) {
            Some(query) => Ok(table.restricted(&self.members(query)?)),
            None => Ok(table.clone()),
        };
        self.tables.iter().map(IndexedTable::table).map(restrict).collect()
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

fn unknown(kind: &'static str, name: impl ToString) -> QueryError {
    QueryError::UnknownName { kind, name: name.to_string() }
}
