//! A database whose schema has been inferred, and its views.

use std::sync::Arc;
use std::time::Duration;

use segue_core::{Query, Table};
use segue_ports::{QueryError, RecordSource};

use crate::connection::{Cells, Connection};
use crate::mapping::Mapping;
use crate::records::SqlRecords;
use crate::sample::{Sample, start_up_patience};
use crate::{DatabaseError, Note};

pub struct Database {
    connection: Arc<dyn Connection>,
    mapping: Arc<Mapping>,
    timeout: Duration,
    notes: Vec<Note>,
}

/// Some of a database's rows, which every query then takes for all of them.
pub struct DatabaseView {
    pub records: Arc<dyn RecordSource>,
    /// For each class, a sample of its visible rows and how many of those there are.
    pub tables: Vec<Table>,
    pub rows: Vec<usize>,
}

impl Sample {
    /// Takes what was inferred from [`Self::raw_tables`], and corrects any key that only the sample bore out.
    ///
    /// It gives `None` if the database cannot read some column as inference did. The sample then asks for a plainer
    /// type there, and is to be inferred again.
    pub async fn bind(&mut self, tables: &mut [Table], unlisted: &[Table]) -> Result<Option<Database>, DatabaseError> {
        Ok(self.map(tables, unlisted).await?.map(|mapping| Database {
            connection: Arc::clone(&self.connection),
            mapping: mapping.into(),
            timeout: self.timeout,
            notes: self.notes.clone(),
        }))
    }
}

impl Database {
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// How many rows a table had at start-up.
    pub fn rows(&self, table: &Table) -> usize {
        self.mapping.table(&table.class.name).map_or(table.rows, |mapped| mapped.rows)
    }

    /// `tables` are those that it was bound with. A class with no query in `visible` is wholly visible.
    pub async fn view(&self, tables: &[Table], visible: &[Query]) -> Result<DatabaseView, QueryError> {
        let (mut sampled, mut rows) = (Vec::new(), Vec::new());
        for table in tables {
            // A derived column may be made of other tables' rows.
            let is_affected = |rule: &Query| rule.class == table.class.name || !table.derived.is_empty();
            let (sample, total) = if visible.iter().any(is_affected) {
                self.sample(table, visible).await?
            } else {
                (table.clone(), self.rows(table))
            };
            sampled.push(sample);
            rows.push(total);
        }
        let (connection, mapping) = (Arc::clone(&self.connection), Arc::clone(&self.mapping));
        let records = SqlRecords { connection, mapping, visible: visible.to_vec(), timeout: self.timeout };
        Ok(DatabaseView { records: Arc::new(records), tables: sampled, rows })
    }

    async fn sample(&self, table: &Table, visible: &[Query]) -> Result<(Table, usize), QueryError> {
        let (draw, shapes) = self.mapping.draw(visible, &table.class.name)?;
        let drawn = draw.run(&*self.connection, start_up_patience(self.timeout)).await?;
        let values = |row: &Cells| shapes.iter().enumerate().map(|(at, shape)| shape.read(row.get(at))).collect();
        Ok((table.with_rows(&drawn.rows.iter().map(values).collect::<Vec<_>>()), drawn.total))
    }
}
