//! A port that fails gives an error, and leaves the session as it was.

use segue_engine::EngineError;
use segue_ports::{QueryError, StoreError};

use crate::harness::{Rig, shown_ids};

fn outage() -> StoreError {
    StoreError::Unavailable("disk on fire".into())
}

#[tokio::test]
async fn a_store_that_cannot_load_fails_the_turn() {
    let rig = Rig::with_cars().expecting(|mocks| {
        mocks.sessions.expect_load().once().returning(|_| Err(outage()));
    });
    assert!(matches!(rig.try_say("BMWs").await, Err(EngineError::Store(StoreError::Unavailable(_)))));
    assert_eq!(rig.stored(), None);
}

#[tokio::test]
async fn a_turn_that_could_not_be_saved_never_happened() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    let flaky = rig.expecting(|mocks| {
        mocks.sessions.expect_save().once().returning(|_, _| Err(outage()));
    });
    assert!(matches!(flaky.try_say("Fords").await, Err(EngineError::Store(StoreError::Unavailable(_)))));
    assert_eq!(shown_ids(&flaky.say("the second one").await), ["C02"]);
}

#[tokio::test]
async fn a_lost_swap_is_a_conflict_and_is_not_retried() {
    let rig = Rig::with_cars().expecting(|mocks| {
        mocks.sessions.expect_save().once().returning(|_, _| Err(StoreError::Conflict));
    });
    assert!(matches!(rig.try_say("BMWs").await, Err(EngineError::Store(StoreError::Conflict))));
    assert_eq!(rig.stored(), None, "a second save would have succeeded");
}

#[tokio::test]
async fn a_source_that_fails_leaves_the_state_unsaved() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    let before = rig.stored();
    let flaky = rig.expecting(|mocks| {
        mocks.records.expect_run().once().returning(|_| Err(QueryError::Unavailable("timed out".into())));
    });
    assert!(matches!(flaky.try_say("Fords").await, Err(EngineError::Records(_))));
    assert_eq!(rig.stored(), before);
}

#[tokio::test]
async fn a_bad_query_reaches_no_port() {
    let rig = Rig::with_cars().expecting(|mocks| {
        mocks.sessions.expect_load().never();
    });
    assert!(matches!(rig.try_say(" \n").await, Err(EngineError::EmptyQuery)));
    assert!(matches!(rig.try_say(&"a".repeat(2001)).await, Err(EngineError::QueryTooLong(2001))));
}

#[tokio::test]
async fn readiness_follows_the_store() {
    let rig = Rig::with_cars().expecting(|mocks| {
        mocks.sessions.expect_ping().once().returning(|| Err(outage()));
    });
    assert!(rig.engine.check_ready().await.is_err());
    assert!(rig.engine.check_ready().await.is_ok());
}
