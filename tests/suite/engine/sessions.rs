//! Sessions expire, are swept, stay bounded and follow the data.

use std::time::Duration;

use segue_core::{Policy, Status};
use segue_engine::{Request, SessionId, Warning};

use crate::harness::{Rig, SESSION_TTL, shown_ids};

const MOMENT: Duration = Duration::from_secs(1);

#[tokio::test]
async fn each_turn_keeps_a_session_alive() {
    let rig = Rig::with_cars();
    assert_eq!(rig.say("BMWs").await.warnings, [Warning::UnknownSession]);
    for _ in 0..2 {
        rig.advance_clock(SESSION_TTL);
        assert_eq!(rig.say("BMWs").await.warnings, []);
    }
    assert_eq!(rig.stored().unwrap().counters.queries, 3);
}

#[tokio::test]
async fn an_expired_session_starts_empty_with_a_warning() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    rig.advance_clock(SESSION_TTL + MOMENT);

    let answered = rig.say("the second one").await;
    assert_eq!(answered.warnings, [Warning::UnknownSession]);
    assert_eq!(answered.turn.resolution.status(), Status::Clarify);
    assert_eq!(rig.stored().unwrap().counters.queries, 1);
}

#[tokio::test]
async fn a_request_s_own_now_does_not_age_the_session() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    let request = Request { now: Some("2099-01-01T00:00:00Z".into()), ..Request::new("BMWs") };
    assert_eq!(rig.engine.take_turn(&rig.id, &request).await.unwrap().warnings, []);
    let stored = rig.stored().unwrap();
    assert_eq!(stored.last_active_at, stored.started_at);
}

#[tokio::test]
async fn a_sweep_erases_only_what_has_expired() {
    let rig = Rig::with_cars();
    rig.engine.take_turn(&SessionId::random(), &Request::new("BMWs")).await.unwrap();
    rig.advance_clock(SESSION_TTL);
    rig.say("BMWs").await;
    rig.advance_clock(MOMENT);

    assert_eq!(rig.engine.sweep().await.unwrap(), 1);
    assert!(rig.stored().is_some());
}

#[tokio::test]
async fn the_sweeper_starts_with_a_sweep() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    rig.advance_clock(SESSION_TTL + MOMENT);
    tokio::select! {
        biased;
        () = rig.engine.keep_sweeping() => panic!("the sweeper stopped"),
        () = async {} => assert_eq!(rig.stored(), None),
    }
}

#[tokio::test]
async fn row_numbers_are_forgotten_when_their_file_changes() {
    let rig = Rig::over(&[("chairs", "colour,price\nred,10\nred,10\nblue,20\n")]);
    assert_eq!(shown_ids(&rig.say("red chairs").await), ["1", "2"]);

    let changed = rig.reloaded(&[("chairs", "colour,price\nblue,20\nred,10\nred,10\n")]);
    assert_eq!(changed.say("the second one").await.warnings, [Warning::DataChanged]);
    assert_eq!(changed.say("red chairs").await.warnings, []);
}

#[tokio::test]
async fn a_restored_session_is_cut_to_its_bounds() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    let (mut exported, _) = rig.engine.export(&rig.id).await.unwrap();
    exported.state.turns = vec![exported.state.turns[0].clone(); 500];
    (exported.revision, exported.counters.queries) = (u64::MAX, u64::MAX);

    rig.engine.restore(&rig.id, exported).await.unwrap();
    assert_eq!(rig.stored().unwrap().state.turns.len(), Policy::default().history_turns);
    assert_eq!(shown_ids(&rig.say("the second one").await), ["C02"]);
}
