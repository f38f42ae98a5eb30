//! A repeated request id gets the first reply again.

use segue_engine::{EngineError, Request};
use segue_ports::StoreError;

use crate::harness::Rig;

async fn send(rig: &Rig, request_id: &str, rendering: &str) -> Result<String, EngineError> {
    rig.engine.take_turn_once(&rig.id, request_id, &Request::new("BMWs"), |_| rendering.to_owned()).await
}

#[tokio::test]
async fn a_repeat_runs_nothing_and_saves_nothing() {
    let rig = Rig::with_cars();
    send(&rig, "a", "first").await.unwrap();
    rig.say("Fords").await;
    let idle = rig.expecting(|mocks| {
        mocks.records.expect_run().never();
        mocks.sessions.expect_save().never();
    });
    assert_eq!(send(&idle, "a", "second").await.unwrap(), "first");
}

#[tokio::test]
async fn only_the_last_four_are_kept() {
    let rig = Rig::with_cars();
    for request_id in ["a", "b", "c", "d", "e"] {
        send(&rig, request_id, "first").await.unwrap();
    }
    assert_eq!(send(&rig, "b", "second").await.unwrap(), "first");
    assert_eq!(send(&rig, "a", "second").await.unwrap(), "second");
}

#[tokio::test]
async fn large_replies_push_the_older_ones_out() {
    let (rig, large) = (Rig::with_cars(), "x".repeat(300_000));
    send(&rig, "a", &large).await.unwrap();
    send(&rig, "b", &large).await.unwrap();
    let kept: Vec<_> = rig.stored().unwrap().receipts.into_iter().map(|receipt| receipt.request_id).collect();
    assert_eq!(kept, ["b"]);
}

#[tokio::test]
async fn a_request_that_failed_is_taken_afresh() {
    let rig = Rig::with_cars().expecting(|mocks| {
        mocks.sessions.expect_save().once().returning(|_, _| Err(StoreError::Conflict));
    });
    assert!(send(&rig, "a", "first").await.is_err());
    assert_eq!(send(&rig, "a", "second").await.unwrap(), "second");
}
