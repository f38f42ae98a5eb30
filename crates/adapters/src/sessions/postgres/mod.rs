//! Sessions in PostgreSQL, which any number of replicas may share.

mod ledger;

use std::sync::Arc;

use async_trait::async_trait;
use jiff::Timestamp;
use segue_ports::{Session, SessionKey, SessionStore, StoreError};
use segue_postgres::{Database, Query, Schema, Text};

use super::rows::{self, unavailable};
pub use ledger::PostgresLedger;

const SCHEMA: Schema = Schema {
    table: "segue_migrations",
    migrations: &[("sessions", include_str!("../../../migrations/postgres/0001_sessions.sql"))],
};

const SELECT: &str = "SELECT snapshot_version, snapshot FROM segue_sessions WHERE owner = $1 AND id = $2";

const INSERT: &str = "
    INSERT INTO segue_sessions (owner, id, revision, started_at, last_active_at,
        query_count, actions_prepared, actions_dispatched, snapshot_version, snapshot)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
    ON CONFLICT DO NOTHING RETURNING 1";

const SWAP: &str = "
    UPDATE segue_sessions
    SET revision = $3, started_at = $4, last_active_at = $5,
        query_count = $6, actions_prepared = $7, actions_dispatched = $8, snapshot_version = $9, snapshot = $10
    WHERE owner = $1 AND id = $2 AND revision = $3 - 1 RETURNING 1";

const ERASE: &str = "DELETE FROM segue_sessions WHERE owner = $1 AND id = $2 RETURNING 1";

/// It passes over a row that a turn is saving, or that another replica is sweeping.
const SWEEP: &str = "
    DELETE FROM segue_sessions WHERE (owner, id) IN
        (SELECT owner, id FROM segue_sessions WHERE last_active_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED)
    RETURNING 1";

/// Each step of a sweep must end within the deadline of a call.
const SWEEP_BATCH: u32 = 128;

#[derive(Debug)]
pub struct PostgresSessions(Arc<Database>);

impl PostgresSessions {
    /// Creates Segue's tables if needed, and brings them up to date.
    pub async fn open(url: &str) -> Result<Self, StoreError> {
        let database = Database::new(url).map_err(unavailable)?;
        database.migrate(&SCHEMA).await.map_err(unavailable)?;
        Ok(Self(Arc::new(database)))
    }

    /// The dispatch ledger in the same database.
    pub fn ledger(&self) -> PostgresLedger {
        PostgresLedger(Arc::clone(&self.0))
    }
}

#[async_trait]
impl SessionStore for PostgresSessions {
    async fn load(&self, key: &SessionKey) -> Result<Option<Session>, StoreError> {
        let mut found: Vec<(i64, String)> = self.0.rows(keyed(SELECT, key)).await.map_err(unavailable)?;
        found.pop().map(rows::session).transpose()
    }

    async fn save(&self, key: &SessionKey, session: &Session) -> Result<(), StoreError> {
        let write = rows::bind_session(keyed(if session.revision == 1 { INSERT } else { SWAP }, key), session)?;
        rows::swapped(returned(&self.0, write).await?)
    }

    async fn erase(&self, key: &SessionKey) -> Result<bool, StoreError> {
        Ok(returned(&self.0, keyed(ERASE, key)).await? > 0)
    }

    async fn sweep(&self, cutoff: Timestamp) -> Result<u64, StoreError> {
        let mut swept = 0;
        loop {
            let delete = sqlx::query(SWEEP).bind(cutoff.as_microsecond()).bind(i64::from(SWEEP_BATCH));
            let batch = returned(&self.0, delete).await?;
            swept += batch;
            if batch < SWEEP_BATCH.into() {
                return Ok(swept);
            }
        }
    }

    async fn count(&self, owner: &str) -> Result<u64, StoreError> {
        let select = sqlx::query("SELECT count(*) FROM segue_sessions WHERE owner = $1").bind(Text(owner));
        let counts: Vec<(i64,)> = self.0.rows(select).await.map_err(unavailable)?;
        Ok(counts.first().map_or(0, |(count,)| count.unsigned_abs()))
    }

    async fn ping(&self) -> Result<(), StoreError> {
        returned(&self.0, sqlx::query("SELECT 1 FROM segue_sessions LIMIT 1")).await.map(drop)
    }
}

fn keyed(sql: &'static str, key: &SessionKey) -> Query {
    sqlx::query(sql).bind(Text(&key.owner)).bind(Text(&key.id))
}

/// How many rows it gives.
async fn returned(database: &Database, query: Query) -> Result<u64, StoreError> {
    Ok(database.rows::<()>(query).await.map_err(unavailable)?.len() as u64)
}
