//! Sessions in a SQLite file, which several processes may share.

mod checkpoint;
mod ledger;
mod open;

use std::path::Path;

use async_trait::async_trait;
use jiff::Timestamp;
use segue_ports::{Session, SessionKey, SessionStore, StoreError};
use sqlx::SqlitePool;

use crate::snapshot;
use checkpoint::Checkpointer;
pub use ledger::SqliteLedger;

const INSERT: &str = "
    INSERT INTO conversation_sessions (owner, id, revision, started_at, last_active_at,
        query_count, actions_prepared, actions_dispatched, snapshot_version, snapshot)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
    ON CONFLICT DO NOTHING";

const SWAP: &str = "
    UPDATE conversation_sessions
    SET revision = ?3, started_at = ?4, last_active_at = ?5,
        query_count = ?6, actions_prepared = ?7, actions_dispatched = ?8, snapshot_version = ?9, snapshot = ?10
    WHERE owner = ?1 AND id = ?2 AND revision = ?3 - 1";

const SWEEP: &str = "
    DELETE FROM conversation_sessions
    WHERE rowid IN (SELECT rowid FROM conversation_sessions WHERE last_active_at < ? LIMIT ?)";

/// Sweeping goes in small steps, so that turns can write between them.
const SWEEP_BATCH: u32 = 64;

#[derive(Debug)]
pub struct SqliteSessions {
    /// One connection: callers queue for it in order, where several would sleep and retry on SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
    checkpointer: Checkpointer,
}

impl SqliteSessions {
    /// Creates the file and its folder if needed, and brings the schema up to date.
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let failed = |error| StoreError::Unavailable(format!("{}: {error}", path.display()));
        let (writer, readers) = open::pools(path).await.map_err(failed)?;
        Ok(Self { writer, checkpointer: Checkpointer::new(readers.clone()), readers })
    }

    /// The dispatch ledger in the same file.
    pub fn ledger(&self) -> SqliteLedger {
        SqliteLedger { writer: open::durable_pool(&self.writer), readers: self.readers.clone() }
    }
}

#[async_trait]
impl SessionStore for SqliteSessions {
    async fn load(&self, key: &SessionKey) -> Result<Option<Session>, StoreError> {
        let select =
            sqlx::query_as("SELECT snapshot_version, snapshot FROM conversation_sessions WHERE owner = ? AND id = ?");
        let row: Option<(u64, Vec<u8>)> =
            select.bind(&key.owner).bind(&key.id).fetch_optional(&self.readers).await.map_err(unavailable)?;
        row.map(|(version, json)| snapshot::from_stored(version, &json)).transpose().map_err(unreadable)
    }

    async fn save(&self, key: &SessionKey, session: &Session) -> Result<(), StoreError> {
        let write = sqlx::query(if session.revision == 1 { INSERT } else { SWAP })
            .bind(&key.owner)
            .bind(&key.id)
            .bind(integer(session.revision))
            .bind(session.started_at.as_microsecond())
            .bind(session.last_active_at.as_microsecond())
            .bind(integer(session.counters.queries))
            .bind(integer(session.counters.actions_prepared))
            .bind(integer(session.counters.actions_dispatched))
            .bind(integer(snapshot::VERSION))
            .bind(snapshot::to_stored(session).map_err(unreadable)?);
        if write.execute(&self.writer).await.map_err(unavailable)?.rows_affected() == 0 {
            return Err(StoreError::Conflict);
        }
        self.checkpointer.note_write();
        Ok(())
    }

    async fn erase(&self, key: &SessionKey) -> Result<bool, StoreError> {
        let delete = sqlx::query("DELETE FROM conversation_sessions WHERE owner = ? AND id = ?");
        let done = delete.bind(&key.owner).bind(&key.id).execute(&self.writer).await.map_err(unavailable)?;
        Ok(done.rows_affected() > 0)
    }

    async fn sweep(&self, cutoff: Timestamp) -> Result<u64, StoreError> {
        let mut swept = 0;
        loop {
            let delete = sqlx::query(SWEEP).bind(cutoff.as_microsecond()).bind(SWEEP_BATCH);
            let batch = delete.execute(&self.writer).await.map_err(unavailable)?.rows_affected();
            swept += batch;
            if batch < SWEEP_BATCH.into() {
                return Ok(swept);
            }
        }
    }

    async fn ping(&self) -> Result<(), StoreError> {
        let probe = sqlx::query("SELECT 1 FROM conversation_sessions LIMIT 1");
        probe.execute(&self.readers).await.map(drop).map_err(unavailable)
    }
}

fn integer(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

fn unavailable(error: sqlx::Error) -> StoreError {
    StoreError::Unavailable(error.to_string())
}

fn unreadable(error: snapshot::SnapshotError) -> StoreError {
    StoreError::Unreadable(error.to_string())
}
