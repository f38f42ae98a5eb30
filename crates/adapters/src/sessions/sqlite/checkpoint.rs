//! Copies the write-ahead log into the database in the background.
//!
//! Left to itself, SQLite does so inside about one commit in a hundred, which then waits for the disk twice.

use std::sync::atomic::{AtomicU64, Ordering};

use sqlx::SqlitePool;

const WRITES_BETWEEN: u64 = 400;

/// Under unbroken writes a background checkpoint never catches up, so at this size a commit finishes the job.
pub const BACKSTOP_PAGES: u32 = 16_000;

#[derive(Debug)]
pub struct Checkpointer {
    pool: SqlitePool,
    writes: AtomicU64,
}

impl Checkpointer {
    pub fn new(pool: SqlitePool) -> Self {
        Self { pool, writes: AtomicU64::new(0) }
    }

    pub fn note_write(&self) {
        let writes = self.writes.fetch_add(1, Ordering::Relaxed) + 1;
        if writes.is_multiple_of(WRITES_BETWEEN) {
            let pool = self.pool.clone();
            tokio::spawn(async move {
                if let Err(error) = sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(&pool).await {
                    tracing::warn!(%error, "the session log could not be checkpointed");
                }
            });
        }
    }
}
