//! Turns that overlap, or are abandoned half way.

use std::sync::Arc;
use std::task::{Context, Waker};

use async_trait::async_trait;
use segue_core::{Answer, Query};
use segue_engine::EngineError;
use segue_ports::{QueryError, RecordSource, StoreError};

use crate::harness::Rig;

/// Lets other tasks run before each query, as a database would. A mock cannot wait.
struct Yielding(Arc<dyn RecordSource>);

#[async_trait]
impl RecordSource for Yielding {
    async fn run(&self, query: &Query) -> Result<Answer, QueryError> {
        tokio::task::yield_now().await;
        self.0.run(query).await
    }
}

fn yielding(rig: &Rig) -> Rig {
    rig.rewired(|ports| ports.records = Arc::new(Yielding(ports.records.clone())))
}

fn said(rig: &Rig) -> Vec<String> {
    rig.stored().unwrap().state.turns.into_iter().map(|turn| turn.query).collect()
}

#[tokio::test]
async fn turns_of_one_session_run_one_at_a_time() {
    let rig = yielding(&Rig::with_cars());
    tokio::join!(biased; rig.say("BMWs"), rig.say("Fords"), rig.say("Audis"));
    assert_eq!(said(&rig), ["BMWs", "Fords", "Audis"]);
}

#[tokio::test]
async fn of_two_processes_that_race_the_later_gets_a_conflict() {
    let fast = Rig::with_cars();
    let slow = yielding(&fast);
    let (lost, _) = tokio::join!(biased; slow.try_say("BMWs"), fast.say("Fords"));
    assert!(matches!(lost, Err(EngineError::Store(StoreError::Conflict))));
    assert_eq!(said(&fast), ["Fords"]);
}

#[tokio::test]
async fn an_abandoned_turn_saves_nothing_and_frees_the_session() {
    let rig = yielding(&Rig::with_cars());
    let mut abandoned = Box::pin(rig.say("BMWs"));
    assert!(abandoned.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    drop(abandoned);

    assert_eq!(rig.stored(), None);
    rig.say("Fords").await;
    assert_eq!(said(&rig), ["Fords"]);
}
