//! Sessions in a SQLite file, which several processes may share.

mod checkpoint;
mod ledger;
mod open;
mod writer;

use std::path::Path;

use async_trait::async_trait;
use jiff::Timestamp;
use segue_ports::{Session, SessionKey, SessionStore, StoreError};
use sqlx::SqlitePool;

use super::rows::{self, unavailable};
use checkpoint::Checkpointer;
pub use ledger::SqliteLedger;
use writer::Writer;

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
    writer: Writer,
    readers: SqlitePool,
    checkpointer: Checkpointer,
}

impl SqliteSessions {
    /// Creates the file and its folder if needed, and brings the schema up to date.
    pub async fn open(path: &Path) -> Result<Self, StoreError> {
        let failed = |error| StoreError::Unavailable(format!("{}: {error}", path.display()));
        let (writer, readers) = open::connections(path).await.map_err(failed)?;
        Ok(Self { writer, checkpointer: Checkpointer::new(readers.clone()), readers })
    }

    /// The dispatch ledger in the same file.
    pub fn ledger(&self) -> SqliteLedger {
        SqliteLedger { writer: open::durable_pool(&self.readers), readers: self.readers.clone() }
    }
}

#[async_trait]
impl SessionStore for SqliteSessions {
    async fn load(&self, key: &SessionKey) -> Result<Option<Session>, StoreError> {
        let select =
            sqlx::query_as("SELECT snapshot_version, snapshot FROM conversation_sessions WHERE owner = ? AND id = ?");
        let row: Option<(i64, Vec<u8>)> =
            select.bind(&key.owner).bind(&key.id).fetch_optional(&self.readers).await.map_err(unavailable)?;
        row.map(rows::session).transpose()
    }

    async fn save(&self, key: &SessionKey, session: &Session) -> Result<(), StoreError> {
        let write = sqlx::query(if session.revision == 1 { INSERT } else { SWAP }).bind(&key.owner).bind(&key.id);
        rows::swapped(self.writer.execute(rows::bind_session(write, session)?).await?)?;
        self.checkpointer.note_write();
        Ok(())
    }

    async fn erase(&self, key: &SessionKey) -> Result<bool, StoreError> {
        let delete = sqlx::query("DELETE FROM conversation_sessions WHERE owner = ? AND id = ?");
        Ok(self.writer.execute(delete.bind(&key.owner).bind(&key.id)).await? > 0)
    }

    async fn sweep(&self, cutoff: Timestamp) -> Result<u64, StoreError> {
        let mut swept = 0;
        loop {
            let delete = sqlx::query(SWEEP).bind(cutoff.as_microsecond()).bind(SWEEP_BATCH);
            let batch = self.writer.execute(delete).await?;
            swept += batch;
            if batch < SWEEP_BATCH.into() {
                return Ok(swept);
            }
        }
    }

    async fn count(&self, owner: &str) -> Result<u64, StoreError> {
        let select = sqlx::query_scalar("SELECT count(*) FROM conversation_sessions WHERE owner = ?");
        select.bind(owner).fetch_one(&self.readers).await.map_err(unavailable)
    }

    async fn ping(&self) -> Result<(), StoreError> {
        let probe = sqlx::query("SELECT 1 FROM conversation_sessions LIMIT 1");
        probe.execute(&self.readers).await.map(drop).map_err(unavailable)
    }
}
