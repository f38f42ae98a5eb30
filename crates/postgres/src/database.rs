//! A few connections to one database, and a deadline for every call.
//!
//! sqlx's own pool pings each connection that is handed back. That is a second round trip for every call, and with a
//! server that hangs the ping never ends, so the connection's place in the pool is lost.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sqlx::postgres::PgRow;
use sqlx::{ConnectOptions, FromRow, PgConnection};
use tokio::sync::Semaphore;

use crate::address::Address;
use crate::statement::{self, Statement};
use crate::{Error, Query};

const CONNECTIONS: usize = 10;
const DEADLINE: Duration = Duration::from_millis(2500);

/// A firewall may forget a quiet connection without telling either end.
const LONGEST_IDLE: Duration = Duration::from_secs(60);

/// Without the timeout, a statement that was given up on would keep its connection for as long as it waits for a lock.
/// `ef_search` is the most neighbours that pgvector's index gives, and means nothing without that extension.
const SET_UP: &str = "
    SELECT current_setting('server_encoding'), set_config('statement_timeout', $1, false),
        set_config('client_min_messages', 'warning', false), set_config('hnsw.ef_search', '200', false)";

#[derive(Debug)]
pub struct Database {
    address: Address,
    deadline: Duration,
    places: Semaphore,
    /// The one that was used last is last.
    idle: Mutex<Vec<(PgConnection, Instant)>>,
}

impl Database {
    /// Nothing connects until the first call.
    pub fn new(url: &str) -> Result<Self, Error> {
        Ok(Self::at(Address::parse(url)?, DEADLINE))
    }

    /// The same database on connections of its own, for work that nobody is waiting to have answered.
    pub fn with_deadline(&self, deadline: Duration) -> Self {
        Self::at(self.address.clone(), deadline)
    }

    fn at(address: Address, deadline: Duration) -> Self {
        Self { address, deadline, places: Semaphore::new(CONNECTIONS), idle: Mutex::default() }
    }

    /// A query whose connection has died is sent again, so running it twice must do no harm.
    pub async fn rows<Row: for<'r> FromRow<'r, PgRow>>(&self, query: Query) -> Result<Vec<Row>, Error> {
        let rows = self.run(vec![query]).await?;
        rows.iter().map(Row::from_row).collect::<Result<_, _>>().map_err(|error| self.failure(error))
    }

    /// Runs all of them or none. They too may be sent again.
    pub async fn execute(&self, queries: Vec<Query>) -> Result<(), Error> {
        self.run(queries).await.map(drop)
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        self.address.error(cause)
    }

    async fn run(&self, queries: Vec<Query>) -> Result<Vec<PgRow>, Error> {
        let statements: sqlx::Result<Vec<_>> = queries.into_iter().map(Statement::of).collect();
        let statements = statements.map_err(|error| self.failure(error))?;
        let work = async {
            let _place = self.places.acquire().await;
            if let Some(connection) = self.take_idle() {
                match self.run_on(connection, &statements).await {
                    Err(error) if is_disconnection(&error) => self.idle().clear(),
                    outcome => return outcome.map_err(|error| self.failure(error)),
                }
            }
            self.run_on(self.connect().await?, &statements).await.map_err(|error| self.failure(error))
        };
        self.within(self.deadline, work).await
    }

    /// A connection is kept only after a success, so none is ever in an unknown state.
    async fn run_on(&self, mut connection: PgConnection, statements: &[Statement]) -> sqlx::Result<Vec<PgRow>> {
        let rows = statement::run(statements, &mut connection).await?;
        self.idle().push((connection, Instant::now()));
        Ok(rows)
    }

    pub(crate) async fn connect(&self) -> Result<PgConnection, Error> {
        let connect = async {
            let mut connection = self.address.options.connect().await?;
            let set_up = sqlx::query_scalar(SET_UP).bind(self.deadline.as_millis().to_string());
            Ok((set_up.fetch_one(&mut connection).await?, connection))
        };
        let connect = async { connect.await.map_err(|error| self.failure(error)) };
        let (encoding, connection): (String, _) = self.within(DEADLINE, connect).await?;
        match encoding.as_str() {
            "UTF8" | "SQL_ASCII" => Ok(connection),
            other => Err(self.error(format!("the database's encoding must be UTF8, not {other}"))),
        }
    }

    pub(crate) async fn within<T>(
        &self,
        deadline: Duration,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        tokio::time::timeout(deadline, work).await.unwrap_or_else(|_| {
            // Whatever silenced one connection has most likely silenced the others.
            self.idle().clear();
            Err(self.error(format!("no answer within {deadline:?}")))
        })
    }

    pub(crate) fn failure(&self, error: sqlx::Error) -> Error {
        match error {
            sqlx::Error::Database(said) => self.error(said.message()),
            sqlx::Error::Io(cause) => self.error(cause),
            other => self.error(other),
        }
    }

    fn take_idle(&self) -> Option<PgConnection> {
        let mut idle = self.idle();
        idle.retain(|(_, since)| since.elapsed() < LONGEST_IDLE);
        idle.pop().map(|(connection, _)| connection)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(PgConnection, Instant)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Codes from 57P say that the server ended the connection, and those from 08 that a proxy lost it.
fn is_disconnection(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(said) => said.code().is_some_and(|it| it.starts_with("57P") || it.starts_with("08")),
        other => matches!(other, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_)),
    }
}
