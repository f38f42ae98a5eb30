//! What the SQLite store promises beyond the contract.

use std::fs;
use std::path::Path;

use segue_adapters::SqliteSessions;
use segue_ports::{SessionStore, StoreError};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use tokio::task::JoinSet;

use crate::sample::{key, minute, session};

async fn connect(path: &Path) -> SqliteConnection {
    SqliteConnectOptions::new().filename(path).connect().await.unwrap()
}

async fn store_with_a_session(path: &Path) -> SqliteSessions {
    let store = SqliteSessions::open(path).await.unwrap();
    store.save(&key("ann", "a"), &session(1)).await.unwrap();
    store
}

#[tokio::test]
async fn creates_its_folder_and_survives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/50% #1?/sessions.db");
    drop(store_with_a_session(&path).await);
    assert!(path.is_file());
    let store = SqliteSessions::open(&path).await.unwrap();
    assert_eq!(store.load(&key("ann", "a")).await.unwrap(), Some(session(1)));
}

#[tokio::test(flavor = "multi_thread")]
async fn several_may_open_a_new_file_together_and_one_write_wins() {
    let folder = tempfile::tempdir().unwrap();
    let open_and_save = |_| {
        let path = folder.path().join("state/sessions.db");
        async move { SqliteSessions::open(&path).await.unwrap().save(&key("", "a"), &session(1)).await }
    };
    let results = (0..8).map(open_and_save).collect::<JoinSet<_>>().join_all().await;
    assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 1);
    assert_eq!(results.iter().filter(|result| matches!(result, Err(StoreError::Conflict))).count(), 7);
}

#[tokio::test]
async fn times_and_counters_are_columns() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sessions.db");
    let _store = store_with_a_session(&path).await;
    let select = "SELECT started_at, last_active_at, query_count, actions_prepared, actions_dispatched
                  FROM conversation_sessions";
    let row: (i64, i64, i64, i64, i64) = sqlx::query_as(select).fetch_one(&mut connect(&path).await).await.unwrap();
    assert_eq!(row, (minute(0).as_microsecond(), minute(5).as_microsecond(), 3, 2, 1));
}

#[tokio::test]
async fn a_damaged_or_newer_session_is_unreadable_but_can_be_erased() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sessions.db");
    let store = store_with_a_session(&path).await;
    for (damage, cause) in [
        ("UPDATE conversation_sessions SET snapshot = '{\"version\":1,'", "malformed"),
        ("UPDATE conversation_sessions SET snapshot_version = 9", "version 9"),
    ] {
        sqlx::query(damage).execute(&mut connect(&path).await).await.unwrap();
        let loaded = store.load(&key("ann", "a")).await;
        assert!(matches!(&loaded, Err(StoreError::Unreadable(why)) if why.contains(cause)), "{loaded:?}");
    }
    assert!(store.erase(&key("ann", "a")).await.unwrap());
}

#[tokio::test]
async fn a_failed_commit_keeps_nothing_and_the_next_one_works() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sessions.db");
    let store = store_with_a_session(&path).await;
    let fault = "CREATE TRIGGER fault AFTER UPDATE ON conversation_sessions BEGIN SELECT RAISE(FAIL, 'full'); END";
    sqlx::query(fault).execute(&mut connect(&path).await).await.unwrap();
    let saved = store.save(&key("ann", "a"), &session(2)).await;
    assert!(matches!(&saved, Err(StoreError::Unavailable(why)) if why.contains("full")), "{saved:?}");
    store.save(&key("ann", "b"), &session(1)).await.unwrap();
    assert_eq!(store.load(&key("ann", "a")).await.unwrap(), Some(session(1)));
}

#[tokio::test]
async fn a_file_from_a_newer_release_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sessions.db");
    let _store = store_with_a_session(&path).await;
    sqlx::query("UPDATE _sqlx_migrations SET version = version + 999")
        .execute(&mut connect(&path).await)
        .await
        .unwrap();
    let error = SqliteSessions::open(&path).await.unwrap_err().to_string();
    assert!(error.ends_with("sessions.db: the file was written by a newer release of Segue"), "{error}");
}

#[tokio::test]
async fn a_file_that_is_not_a_database_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, notes) = (folder.path().join("notes.txt"), "Water the oaks.\n".repeat(100));
    fs::write(&path, &notes).unwrap();
    let error = SqliteSessions::open(&path).await.unwrap_err().to_string();
    assert!(error.contains("notes.txt") && error.contains("not a database"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), notes);
}
