//! What every dispatch ledger promises.

use std::sync::Arc;

use jiff::Timestamp;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Ledger, StoreError};
use tokio::task::JoinSet;

pub fn attempt(number: u32) -> Attempt {
    Attempt { action: ActionId::parse("a-1").unwrap(), number, revision: number + 1, began_at: Timestamp::UNIX_EPOCH }
}

pub async fn last(ledger: &dyn Ledger, owner: &str) -> Vec<(Attempt, Option<Delivery>)> {
    ledger.last_attempts(owner, &[attempt(0).action, ActionId::parse("other").unwrap()]).await.unwrap()
}

async fn keeps_its_promises(ledger: Arc<dyn Ledger>) {
    assert!(matches!(ledger.begin("ann", &attempt(2)).await, Err(StoreError::Conflict)));
    let outcomes =
        [Delivery::Failed("full".into()), Delivery::Unknown("é';\0\\0\\\0".into()), Delivery::Sent("sent".into())];
    for (number, outcome) in (1..).zip(outcomes) {
        let begin = |ledger: Arc<dyn Ledger>| async move { ledger.begin("ann", &attempt(number)).await };
        let results = (0..8).map(|_| begin(ledger.clone())).collect::<JoinSet<_>>().join_all().await;
        assert_eq!(results.iter().filter(|result| matches!(result, Err(StoreError::Conflict))).count(), 7);

        ledger.finish("ann", &attempt(number - 1), &outcome).await.unwrap();
        assert_eq!(last(&*ledger, "ann").await, [(attempt(number), None)], "a late outcome is passed over");
        ledger.finish("ann", &attempt(number), &outcome).await.unwrap();
        assert_eq!(last(&*ledger, "ann").await, [(attempt(number), Some(outcome))]);
    }
    assert_eq!(last(&*ledger, "bob").await, []);
}

#[tokio::test(flavor = "multi_thread")]
async fn in_memory() {
    keeps_its_promises(Arc::new(segue_adapters::MemoryLedger::default())).await;
}

#[cfg(feature = "sqlite")]
#[tokio::test(flavor = "multi_thread")]
async fn in_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let sessions = segue_adapters::SqliteSessions::open(&folder.path().join("sessions.db")).await.unwrap();
    keeps_its_promises(Arc::new(sessions.ledger())).await;
}

#[cfg(feature = "postgres")]
#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn in_postgres() {
    let server = segue_testbed::Postgres::start();
    keeps_its_promises(Arc::new(segue_adapters::PostgresSessions::open(&server.url()).await.unwrap().ledger())).await;
}
