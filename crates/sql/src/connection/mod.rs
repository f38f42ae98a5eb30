//! Runs one statement at a time, read-only and for a limited time.

#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "sqlite")]
mod sqlite;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use segue_ports::QueryError;

use crate::Location;
use crate::catalog::Catalog;
use crate::dialect::Dialect;

/// One row. Every statement selects text, or what a driver can write as text.
pub type Cells = Vec<Option<String>>;

#[async_trait]
pub trait Connection: Send + Sync {
    fn dialect(&self) -> Dialect;

    /// `sql` holds its values as [`statement`](crate::statement) marks them.
    async fn fetch(&self, sql: &str, patience: Duration) -> Result<Vec<Cells>, Failure>;

    async fn catalog(&self, patience: Duration) -> Result<Catalog, Failure>;

    async fn count(&self, sql: &str, patience: Duration) -> Result<usize, Failure> {
        let rows = self.fetch(sql, patience).await?;
        Ok(rows.iter().flatten().flatten().find_map(|cell| cell.parse().ok()).unwrap_or(0))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the database cannot be reached: {0}")]
    Unreachable(String),
    #[error("the database took more than {0:?} to answer")]
    TimedOut(Duration),
    #[error("the database refused a statement: {0}")]
    Refused(String),
}

impl From<Failure> for QueryError {
    fn from(failure: Failure) -> Self {
        Self::Unavailable(failure.to_string())
    }
}

#[cfg_attr(not(any(feature = "postgres", feature = "sqlite")), expect(unused_variables))]
pub async fn open(location: &Location, timeout: Duration) -> Result<Arc<dyn Connection>, String> {
    match location {
        #[cfg(feature = "postgres")]
        Location::Postgres(url) => Ok(Arc::new(postgres::Postgres::open(url, timeout).await?)),
        #[cfg(not(feature = "postgres"))]
        Location::Postgres(_) => Err("this build of Segue lacks the postgres feature".to_owned()),
        #[cfg(feature = "sqlite")]
        Location::Sqlite(path) => Ok(Arc::new(sqlite::Sqlite::open(path, timeout).await?)),
        #[cfg(not(feature = "sqlite"))]
        Location::Sqlite(_) => Err("this build of Segue lacks the sqlite feature".to_owned()),
    }
}
