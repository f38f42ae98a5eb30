//! A stored database of each schema version still opens. Never regenerate these fixtures: add one.

use segue_ports::{Delivery, Ledger, SessionStore};

use crate::ledger::{attempt, last};
use crate::sample::{key, session};

/// Each fixture holds one session, and if it has a ledger, one action that was sent.
async fn goes_on(sessions: &dyn SessionStore, ledger: &dyn Ledger, has_ledger: bool) {
    assert_eq!(sessions.load(&key("ann", "a")).await.unwrap(), Some(session(1)));
    sessions.save(&key("ann", "a"), &session(2)).await.unwrap();
    let sent = has_ledger.then(|| (attempt(1), Some(Delivery::Sent("sent".into()))));
    assert_eq!(last(ledger, "ann").await, Vec::from_iter(sent));
    ledger.begin("bob", &attempt(1)).await.unwrap();
}

#[cfg(feature = "sqlite")]
#[tokio::test]
async fn sqlite_versions_1_and_2() {
    let versions: [&[u8]; _] =
        [include_bytes!("fixtures/sqlite-v1.sqlite"), include_bytes!("fixtures/sqlite-v2.sqlite")];
    for (version, bytes) in (1..).zip(versions) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sessions.sqlite");
        std::fs::write(&path, bytes).unwrap();
        let sessions = segue_adapters::SqliteSessions::open(&path).await.unwrap();
        goes_on(&sessions, &sessions.ledger(), version >= 2).await;
    }
}

#[cfg(feature = "postgres")]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_version_1() {
    let server = segue_testbed::Postgres::start();
    server.execute(&server.url(), include_str!("fixtures/postgres-v1.sql"));
    let sessions = segue_adapters::PostgresSessions::open(&server.url()).await.unwrap();
    goes_on(&sessions, &sessions.ledger(), true).await;
}
