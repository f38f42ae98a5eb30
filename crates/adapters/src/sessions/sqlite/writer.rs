//! Commits together all the writes that are waiting, and answers each only once it is committed.
//!
//! Under load, turns then share the pages that every commit rewrites. A lone write waits for nothing.

use std::{io, thread};

use segue_ports::StoreError;
use sqlx::sqlite::SqliteArguments;
use sqlx::{Connection, Sqlite, SqliteConnection};
use tokio::sync::{mpsc, oneshot};

use crate::sessions::rows::unavailable;

const LARGEST_GROUP: usize = 128;

type Write = sqlx::query::Query<'static, Sqlite, SqliteArguments>;
type Job = (Write, oneshot::Sender<Result<u64, StoreError>>);

/// Its thread ends when it is dropped.
#[derive(Debug)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    /// As a task, it would queue behind every busy turn after each statement, while it holds the file's lock.
    pub fn start(connection: SqliteConnection) -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel(LARGEST_GROUP);
        let serve = move || futures::executor::block_on(serve(connection, jobs));
        thread::Builder::new().name("segue-sessions".to_owned()).spawn(serve)?;
        Ok(Self(sender))
    }

    /// How many rows it changed.
    pub async fn execute(&self, write: Write) -> Result<u64, StoreError> {
        let (caller, outcome) = oneshot::channel();
        // If this fails, so does the wait.
        self.0.send((write, caller)).await.ok();
        outcome.await.map_err(|_| unavailable("its writer has stopped"))?
    }
}

async fn serve(mut connection: SqliteConnection, mut jobs: mpsc::Receiver<Job>) {
    let mut group = Vec::new();
    while jobs.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        let (writes, callers): (Vec<_>, Vec<_>) = group.drain(..).unzip();
        let changes = commit(&mut connection, writes).await;
        for (place, caller) in callers.into_iter().enumerate() {
            caller.send(changes.as_ref().map(|changes| changes[place]).map_err(unavailable)).ok();
        }
    }
}

async fn commit(connection: &mut SqliteConnection, writes: Vec<Write>) -> sqlx::Result<Vec<u64>> {
    let (mut transaction, mut changes) = (connection.begin_with("BEGIN IMMEDIATE").await?, Vec::new());
    for write in writes {
        changes.push(write.execute(&mut *transaction).await?.rows_affected());
    }
    transaction.commit().await?;
    Ok(changes)
}
