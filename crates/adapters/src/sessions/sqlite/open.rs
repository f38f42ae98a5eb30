//! Creates, configures and migrates the database.

use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqlSafeStr, SqlitePool};

use super::checkpoint::BACKSTOP_PAGES;
use super::writer::Writer;

/// Listed by hand because `sqlx::migrate!` would build the database driver a second time, as a macro.
const MIGRATIONS: [(&str, &str); 2] = [
    ("conversation sessions", include_str!("../../../migrations/sqlite/0001_conversation_sessions.sql")),
    ("action dispatches", include_str!("../../../migrations/sqlite/0002_action_dispatches.sql")),
];

const READERS: u32 = 4;
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error("the file was written by a newer release of Segue")]
    Newer,
    #[error(transparent)]
    Migration(MigrateError),
}

/// The writer and the readers.
pub async fn connections(path: &Path) -> Result<(Writer, SqlitePool), OpenError> {
    // An absolute path cannot be taken for one of SQLite's special names, such as ":memory:".
    let path = std::path::absolute(path)?;
    let options = SqliteConnectOptions::new()
        .filename(&path)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Normal)
        .busy_timeout(PATIENCE)
        .pragma("wal_autocheckpoint", BACKSTOP_PAGES.to_string());

    let _lock = tokio::task::spawn_blocking(move || lock_beside(&path)).await.map_err(io::Error::other)??;
    let readers = pool(READERS).connect_with(options).await?;
    migrator().run(&readers).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => OpenError::Newer,
        other => OpenError::Migration(other),
    })?;
    Ok((Writer::start(readers.connect_options().connect().await?)?, readers))
}

/// A second writer, whose commits wait for the disk and so survive a power cut.
pub fn durable_pool(readers: &SqlitePool) -> SqlitePool {
    pool(1).connect_lazy_with((*readers.connect_options()).clone().synchronous(SqliteSynchronous::Full))
}

/// Neither the switch to WAL nor a migration waits for another process that is doing the same.
fn lock_beside(path: &Path) -> io::Result<File> {
    let mut folder = DirBuilder::new();
    // Conversations are private to whoever runs Segue.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path.parent().unwrap_or(path))?;

    let file = File::options().append(true).create(true).open(path.with_added_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Connections stay open, since closing the last one checkpoints the log and the next turn would pay to reopen it.
fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(PATIENCE)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}

fn migrator() -> Migrator {
    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
}
