//! SQLite, opened read-only.

use std::cmp::Ordering;
use std::path::Path;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use segue_core::fold;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePool, SqlitePoolOptions, SqliteRow};
use sqlx::{AssertSqlSafe, ConnectOptions, Row, TypeInfo, ValueRef};

use super::{Cells, Connection, Failure};
use crate::catalog::{self, Catalog};
use crate::dialect::{Dialect, FOLDED, HOLDING, NEEDLE};
use crate::statement::{Parameter, Statement};

const MOST_CONNECTIONS: u32 = 8;
/// A file that is replaced by another is opened again within this time.
const LIFETIME: Duration = Duration::from_secs(30);
/// The clock is read once in so many of SQLite's instructions.
const STEPS: i32 = 2000;
const LOCKED: &str = "5";
const INTERRUPTED: &str = "9";

pub struct Sqlite {
    pool: SqlitePool,
}

impl Sqlite {
    pub async fn open(path: &Path, patience: Duration) -> Result<Self, String> {
        let options = SqliteConnectOptions::new()
            .filename(path)
            .read_only(true)
            .pragma("query_only", "ON")
            .busy_timeout(patience.min(LIFETIME))
            .collation(FOLDED, compare_folded)
            .collation(HOLDING, holds)
            .disable_statement_logging();
        let pool = SqlitePoolOptions::new().max_connections(MOST_CONNECTIONS).max_lifetime(LIFETIME);
        let pool = pool.acquire_timeout(patience.clamp(Duration::from_secs(1), LIFETIME)).connect_with(options).await;
        Ok(Self { pool: pool.map_err(|error| error.to_string())? })
    }

    async fn read(&self, statement: Statement, patience: Duration) -> sqlx::Result<Vec<Cells>> {
        let (mut connection, started) = (self.pool.acquire().await?, Instant::now());
        connection.lock_handle().await?.set_progress_handler(STEPS, move || started.elapsed() < patience);
        let query = sqlx::query(AssertSqlSafe(statement.sql)).persistent(false);
        let query = statement.parameters.into_iter().fold(query, |query, parameter| match parameter {
            Parameter::Text(text) => query.bind(text),
            Parameter::Integer(integer) => query.bind(integer),
            Parameter::Real(real) => query.bind(real),
        });
        let rows = query.fetch_all(&mut *connection).await?;
        rows.iter().map(|row| (0..row.len()).map(|column| cell(row, column)).collect()).collect()
    }
}

#[async_trait]
impl Connection for Sqlite {
    fn dialect(&self) -> Dialect {
        Dialect::Sqlite
    }

    async fn fetch(&self, sql: &str, patience: Duration) -> Result<Vec<Cells>, Failure> {
        self.read(Statement::new(sql, '?'), patience).await.map_err(|error| match error.as_database_error() {
            Some(error) if error.code().as_deref() == Some(INTERRUPTED) => Failure::TimedOut(patience),
            Some(error) if error.code().as_deref() == Some(LOCKED) => Failure::Unreachable(error.message().to_owned()),
            Some(error) => Failure::Refused(error.message().to_owned()),
            None => Failure::Unreachable(error.to_string()),
        })
    }

    async fn catalog(&self, patience: Duration) -> Result<Catalog, Failure> {
        catalog::sqlite::read(self, patience).await
    }
}

fn cell(row: &SqliteRow, column: usize) -> sqlx::Result<Option<String>> {
    let value = row.try_get_raw(column)?;
    Ok(match value.type_info().name() {
        _ if value.is_null() => None,
        "REAL" => Some(row.try_get_unchecked::<f64, _>(column)?.to_string()),
        _ => Some(String::from_utf8_lossy(row.try_get_unchecked(column)?).into_owned()),
    })
}

fn compare_folded(one: &str, other: &str) -> Ordering {
    if one.is_ascii() && other.is_ascii() {
        one.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(other.bytes().map(|byte| byte.to_ascii_lowercase()))
    } else {
        fold(one).cmp(&fold(other))
    }
}

/// sqlx can add a collation but no function, so this one calls a text equal to any needle that it holds.
fn holds(one: &str, other: &str) -> Ordering {
    let (text, needle) = if other.starts_with(NEEDLE) { (one, other) } else { (other, one) };
    if fold(text).contains(needle.strip_prefix(NEEDLE).unwrap_or(needle)) { Ordering::Equal } else { Ordering::Less }
}
