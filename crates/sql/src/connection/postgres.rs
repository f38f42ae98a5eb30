//! PostgreSQL. Every setting is local to a transaction, so a pooler in between does no harm.

use std::time::Duration;

use async_trait::async_trait;
use segue_postgres::Address;
use sqlx::postgres::{PgConnection, PgPool, PgPoolOptions, PgRow};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, Row};
use tokio::time::timeout;

use super::{Cells, Connection, Failure};
use crate::catalog::{self, Catalog};
use crate::dialect::{Dialect, Folding};
use crate::statement::{Parameter, Statement};

const MOST_CONNECTIONS: u32 = 10;
const FIRST_CONNECTION: Duration = Duration::from_secs(10);
/// A server that refuses connections is tried for this long.
const LATER_CONNECTIONS: Duration = Duration::from_secs(2);
/// How long after its own timeout a server is taken to have gone silent.
const GRACE: Duration = Duration::from_secs(1);

const CANCELLED: &str = "57014";
const UNTRANSLATABLE: &str = "22P05";
/// The classes of error for a lost connection, a lack of resources and a shutdown.
const OUTAGES: [&str; 3] = ["08", "53", "57"];

pub struct Postgres {
    pool: PgPool,
    address: Address,
    folding: Folding,
}

impl Postgres {
    pub async fn open(url: &str, patience: Duration) -> Result<Self, String> {
        let address = Address::parse(url).map_err(|error| error.to_string())?;
        let (options, explain) = (address.options.clone(), |error| address.hide(message(&error)));
        // A pool would try again and again, and then report only that its time was up.
        let first = timeout(FIRST_CONNECTION, options.connect()).await.map_err(|_| "the server does not answer")?;
        let mut first = first.map_err(explain)?;
        let about = sqlx::query_scalar("SELECT current_setting('server_encoding')").persistent(false);
        let encoding: String = about.fetch_one(&mut first).await.map_err(explain)?;
        let folding = match encoding.as_str() {
            "UTF8" if first.server_version_num().is_none_or(|version| version >= 130_000) => Folding::Unicode,
            "UTF8" | "SQL_ASCII" | "LATIN1" | "WIN1252" => Folding::Latin,
            _ => Folding::Ascii,
        };
        first.close().await.ok();
        let wait = patience.clamp(LATER_CONNECTIONS / 2, LATER_CONNECTIONS);
        let pool = PgPoolOptions::new().max_connections(MOST_CONNECTIONS).acquire_timeout(wait);
        Ok(Self { pool: pool.connect_lazy_with(options), address, folding })
    }

    async fn attempt(&self, statement: &Statement, patience: Duration) -> sqlx::Result<Vec<Cells>> {
        let mut connection = self.pool.acquire().await?;
        match timeout(patience.saturating_add(GRACE), read(&mut connection, statement, patience)).await {
            Ok(rows) => rows,
            Err(_) => {
                drop(connection.detach());
                Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()))
            }
        }
    }
}

#[async_trait]
impl Connection for Postgres {
    fn dialect(&self) -> Dialect {
        Dialect::Postgres(self.folding)
    }

    async fn fetch(&self, sql: &str, patience: Duration) -> Result<Vec<Cells>, Failure> {
        let mut statement = Statement::new(sql, '$');
        let mut rows = self.attempt(&statement, patience).await;
        if rows.as_ref().is_err_and(|error| code(error) == UNTRANSLATABLE) {
            statement.parameters.iter_mut().for_each(make_ascii);
            rows = self.attempt(&statement, patience).await;
        }
        rows.map_err(|error| match (code(&error).as_str(), &error) {
            (CANCELLED, _) => Failure::TimedOut(patience),
            (code, sqlx::Error::Database(_)) if !OUTAGES.iter().any(|class| code.starts_with(class)) => {
                Failure::Refused(message(&error))
            }
            _ => Failure::Unreachable(self.address.hide(message(&error))),
        })
    }

    async fn catalog(&self, patience: Duration) -> Result<Catalog, Failure> {
        catalog::postgres::read(self, patience).await
    }
}

async fn read(connection: &mut PgConnection, statement: &Statement, patience: Duration) -> sqlx::Result<Vec<Cells>> {
    let milliseconds = patience.as_millis().clamp(1, i32::MAX as u128);
    // Compiling a statement to machine code takes longer than a turn should.
    let begin = format!(
        "BEGIN READ ONLY; SET LOCAL statement_timeout = {milliseconds}; SET LOCAL jit = off; \
         SET LOCAL standard_conforming_strings = on"
    );
    let mut transaction = connection.begin_with(AssertSqlSafe(begin)).await?;
    // A statement that is not kept is planned for its own values.
    let query = sqlx::query(AssertSqlSafe(statement.sql.as_str())).persistent(false);
    let query = statement.parameters.iter().fold(query, |query, parameter| match parameter {
        Parameter::Text(text) => query.bind(text),
        Parameter::Integer(integer) => query.bind(integer),
        Parameter::Real(real) => query.bind(real),
    });
    let rows = query.fetch_all(&mut *transaction).await?;
    transaction.rollback().await?;
    rows.iter().map(|row: &PgRow| (0..row.len()).map(|column| row.try_get_unchecked(column)).collect()).collect()
}

/// What the database's encoding cannot hold is in none of its rows.
fn make_ascii(parameter: &mut Parameter) {
    if let Parameter::Text(text) = parameter {
        *text = text.replace(|letter: char| !letter.is_ascii(), "\u{1a}");
    }
}

fn code(error: &sqlx::Error) -> String {
    error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned()
}

fn message(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        sqlx::Error::PoolTimedOut => "no connection could be had in time".to_owned(),
        other => other.to_string(),
    }
}
