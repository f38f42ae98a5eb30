//! A sample of each table, as text for inference to read.

mod draw;
mod hints;
mod novelty;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use segue_core::profile::Profile;
use segue_core::{FieldKind, RawTable};

use crate::catalog::{Storage, StoredColumn, StoredTable};
use crate::connection::{self, Connection, Failure};
use crate::statement::TRUE;
use crate::{DatabaseError, Location, Note};

pub use draw::{Draw, Drawn, Probe, VAST};
pub use novelty::FEW;

/// Start-up reads whole tables, so its statements may take longer than a turn's.
const LEAST_PATIENCE: Duration = Duration::from_secs(60);

/// A database whose tables have been sampled, and are yet to be inferred.
pub struct Sample {
    pub(crate) connection: Arc<dyn Connection>,
    pub(crate) timeout: Duration,
    pub(crate) tables: Vec<Sampled>,
    pub(crate) notes: Vec<Note>,
}

pub(crate) struct Sampled {
    /// Without the columns that are not read.
    pub table: StoredTable,
    /// The name that inference gives each column.
    pub headers: Vec<String>,
    /// Those that a profile hides. They are read only if a formula names them.
    pub hidden: Vec<String>,
    /// After its columns, each row has its address if the table has them.
    pub drawn: Drawn,
    /// The types to fall back on, by header, where the database cannot read a column as inference did.
    pub fallbacks: HashMap<String, FieldKind>,
}

pub(crate) fn start_up_patience(timeout: Duration) -> Duration {
    timeout.max(LEAST_PATIENCE)
}

impl Sample {
    /// `timeout` is for each statement of a turn. What the profile skips or hides is not read.
    pub async fn take(location: &Location, profile: &Profile, timeout: Duration) -> Result<Self, DatabaseError> {
        let unreachable = |cause: String| DatabaseError::Unavailable(format!("{location}: {cause}"));
        let connection = connection::open(location, timeout).await.map_err(unreachable)?;
        let patience = start_up_patience(timeout);
        let catalog = connection.catalog(patience).await.map_err(|failure| unreachable(failure.to_string()))?;
        let (mut tables, mut notes) = (Vec::new(), catalog.notes);
        notes.retain(|note| !profile.skips(&note.table));
        for table in catalog.tables.into_iter().filter(|table| !profile.skips(&table.name)) {
            let name = table.name.clone();
            match Sampled::take(table, profile, &*connection, patience).await {
                Ok(sampled) if sampled.headers.is_empty() && sampled.hidden.is_empty() => {}
                Ok(sampled) => tables.push(sampled),
                Err(failure @ Failure::Unreachable(_)) => return Err(unreachable(failure.to_string())),
                Err(failure) => notes.push(Note::unread(&name, &failure)),
            }
        }
        if tables.is_empty() {
            let causes: String = notes.iter().map(|note| format!(" {}: {}", note.table, note.text)).collect();
            return Err(DatabaseError::Invalid(format!("{location} has no table that can be read.{causes}")));
        }
        Ok(Self { connection, timeout, tables, notes })
    }

    pub fn raw_tables(&self) -> Vec<RawTable> {
        self.tables.iter().map(|sampled| sampled.raw_table(self)).collect()
    }

    pub(crate) fn table(&self, name: &str) -> Option<&Sampled> {
        self.tables.iter().find(|sampled| sampled.table.name == name)
    }
}

impl Sampled {
    async fn take(
        mut table: StoredTable,
        profile: &Profile,
        connection: &dyn Connection,
        patience: Duration,
    ) -> Result<Self, Failure> {
        let (name, dialect, alias) = (table.name.clone(), connection.dialect(), "sampled".to_owned());
        let headers = RawTable::new("", table.columns.iter().map(|column| column.name.as_str())).name_columns();
        let names = headers.iter().chain(table.unusable.iter().map(|(column, _)| column));
        let hidden: Vec<_> = names.filter(|header| profile.hides(&name, header)).cloned().collect();
        // Ids would show a hidden key.
        if table
            .columns
            .iter()
            .zip(&headers)
            .any(|(own, header)| hidden.contains(header) && table.key.contains(&own.name))
        {
            // SQLite's `rowid` is the same column as a lone integer key.
            let is_rowid = !dialect.is_postgres()
                && matches!(&table.key_columns()[..], [only] if only.storage == Storage::Integer);
            table.address.take_if(|_| is_rowid);
            table.key.clear();
        }
        let is_read = |header: &String| !hidden.contains(header) || profile.reckons_with(&name, header);
        let read = table.columns.into_iter().zip(headers).filter(|(_, header)| is_read(header));
        let (columns, headers): (Vec<_>, Vec<_>) = read.unzip();
        let table = StoredTable { columns, ..table };

        let probe = |column: &StoredColumn| Probe {
            text: dialect.text_of(column, &alias),
            number: (column.storage.is_numeric() && column.storage != Storage::Money).then(|| column.of(&alias)),
            is_untyped: column.storage == Storage::Text || !dialect.is_postgres(),
        };
        let probes: Vec<_> = table.columns.iter().chain(&table.address).map(probe).collect();
        let key = table.key_columns();
        let order = key.iter().chain(&table.address).map(|column| column.of(&alias)).collect();
        let draw =
            Draw { dialect, table: &table, alias, joins: String::new(), condition: TRUE.to_owned(), probes, order };
        let drawn = if headers.is_empty() {
            Drawn { rows: Vec::new(), total: 0 }
        } else {
            draw.run(connection, patience).await?
        };
        Ok(Self { table, headers, hidden, drawn, fallbacks: HashMap::new() })
    }

    /// One column's cells, or the addresses at the place after the last.
    pub fn cells(&self, at: usize) -> impl Iterator<Item = Option<&str>> + Clone {
        self.drawn.rows.iter().map(move |row| row.get(at)?.as_deref())
    }

    pub fn place_of(&self, header: &str) -> Option<usize> {
        self.headers.iter().position(|own| own == header)
    }

    fn header_of(&self, column: &str) -> Option<&str> {
        self.table.columns.iter().position(|own| own.name == column).map(|at| self.headers[at].as_str())
    }
}
