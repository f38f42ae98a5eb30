//! The port, over a database.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use segue_core::{Answer, Entity, FoundName, Measure, NameSearch, Page, Projection, Query, Record, Records, Value};
use segue_ports::{QueryError, RecordSource};

use crate::compile::{NameQuery, Shape};
use crate::connection::{Cells, Connection, Failure};
use crate::mapping::Mapping;

/// So many columns are searched for names in one statement.
const BATCH: usize = 20;
/// What a search for names has not found by then stays unknown.
const SEARCH_TIME: Duration = Duration::from_secs(2);

pub struct SqlRecords {
    pub connection: Arc<dyn Connection>,
    pub mapping: Arc<Mapping>,
    pub visible: Vec<Query>,
    pub timeout: Duration,
}

#[async_trait]
impl RecordSource for SqlRecords {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError> {
        let (measure, by) = match &query.projection {
            Projection::Records(page) => return Ok(Answer::Records(self.page(query, *page).await?)),
            Projection::Measure(Measure::Count) => {
                return Ok(Answer::Value(Value::Number(self.total(query).await? as f64)));
            }
            Projection::Measure(measure) => (measure, None),
            Projection::Group(field, measure) => (measure, Some(field)),
        };
        let (sql, shapes) = self.mapping.compile(&self.visible, |compiler| compiler.measure(query, measure, by))?;
        let rows = self.fetch(&sql, self.timeout).await?;
        let cell = |row: &Cells, at: usize| shapes.get(at).map_or(Value::Null, |shape| shape.read(row.get(at)));
        if by.is_none() {
            return Ok(Answer::Value(rows.first().map_or(Value::Null, |row| cell(row, 0))));
        }
        let groups = rows.iter().map(|row| (cell(row, 1), cell(row, 0))).filter(|(group, _)| *group != Value::Null);
        let mut groups: Vec<_> = groups.collect();
        groups.sort_by(|(one, _), (other, _)| one.compare(other).unwrap_or(std::cmp::Ordering::Equal));
        Ok(Answer::Groups(groups))
    }

    async fn find_names(&self, search: &NameSearch) -> Result<Vec<FoundName>, QueryError> {
        let queries = self.mapping.compile(&self.visible, |compiler| compiler.names(search))?;
        let (slow, quick): (Vec<_>, Vec<_>) = queries.into_iter().partition(|query| query.is_slow);
        let (mut found, started) = (Vec::new(), Instant::now());
        for batch in quick.chunks(BATCH).take_while(|_| started.elapsed() < SEARCH_TIME) {
            found.extend(self.names(batch, self.timeout).await?);
        }
        for query in slow.chunks(1) {
            let Some(left) = SEARCH_TIME.min(self.timeout).checked_sub(started.elapsed()) else { break };
            match self.names(query, left).await {
                Err(Failure::TimedOut(_)) => tracing::warn!("the search for part of a name was cut short"),
                names => found.extend(names?),
            }
        }
        Ok(found)
    }

    async fn ping(&self) -> Result<(), QueryError> {
        let sql = if self.mapping.dialect.is_postgres() { "SELECT ''" } else { "SELECT count(*) FROM sqlite_schema" };
        Ok(self.fetch(sql, self.timeout).await.map(drop)?)
    }
}

impl SqlRecords {
    async fn page(&self, query: &Query, Page { offset, size }: Page) -> Result<Records, QueryError> {
        let page =
            Page { offset, size: size.min(query.limit.map_or(usize::MAX, |limit| limit.saturating_sub(offset))) };
        let (sql, shapes) = self.mapping.compile(&self.visible, |compiler| compiler.page(query, page))?;
        let table = self.mapping.table(&query.class)?;
        let record = |row: &Cells| {
            let read = |(at, (name, shape)): (usize, &(_, Shape))| (Clone::clone(name), shape.read(row.get(at)));
            let fields: Vec<_> = shapes.iter().enumerate().map(read).collect();
            let id = table.identity.read(row.get(shapes.len()..).unwrap_or_default());
            let label = table.class.label_of(&id, |column| &fields[column].1);
            Record { entity: Entity { class: query.class.clone(), id, label }, fields }
        };
        let items: Vec<_> = self.fetch(&sql, self.timeout).await?.iter().map(record).collect();
        // The last page tells the total by itself.
        let is_last = items.len() < size && (offset == 0 || !items.is_empty());
        let seen = if items.is_empty() { 0 } else { offset + items.len() };
        Ok(Records { total: if is_last { seen } else { self.total(query).await?.max(seen) }, items })
    }

    async fn total(&self, query: &Query) -> Result<usize, QueryError> {
        let sql = self.mapping.compile(&self.visible, |compiler| compiler.total(query))?;
        let rows = self.fetch(&sql, self.timeout).await?;
        Ok(rows.first().and_then(|row| number(row, 0)).unwrap_or(0))
    }

    async fn names(&self, queries: &[NameQuery], patience: Duration) -> Result<Vec<FoundName>, Failure> {
        let select = |(at, query): (usize, &NameQuery)| {
            format!("SELECT CAST({at} AS text), name, CAST(frequency AS text) FROM ({}) AS names", query.sql)
        };
        let sql = queries.iter().enumerate().map(select).collect::<Vec<_>>().join(" UNION ALL ");
        let found = |row: &Cells| {
            let NameQuery { class, field, .. } = queries.get(number::<usize>(row, 0)?)?;
            let (value, frequency) = (Value::text(row.get(1)?.as_deref()?), number(row, 2).unwrap_or(u32::MAX));
            Some(FoundName { class: class.clone(), field: field.clone(), value, frequency })
        };
        Ok(self.fetch(&sql, patience).await?.iter().filter_map(found).collect())
    }

    async fn fetch(&self, sql: &str, patience: Duration) -> Result<Vec<Cells>, Failure> {
        let started = Instant::now();
        let rows = self.connection.fetch(sql, patience).await;
        tracing::trace!(elapsed = ?started.elapsed(), sql = crate::statement::Statement::new(sql, '$').sql, "ran a statement");
        rows
    }
}

fn number<T: std::str::FromStr>(row: &Cells, at: usize) -> Option<T> {
    row.get(at)?.as_deref()?.parse().ok()
}
