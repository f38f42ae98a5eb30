//! Nothing leaves before approval, and what is approved leaves once.

use std::io::Write;
use std::net::TcpStream;
use std::sync::Barrier;
use std::thread;

use segue_core::{ActionState, Verdict};
use segue_engine::{ActionDecision, EngineError};
use segue_ports::{Delivery, StoreError};
use serde_json::{Value, json};

use super::{CLIENTS, ROUTE, SESSION, act, ends, only_action, serve, serve_in, webhook};
use crate::harness::{Answer, Rig, Sandbox, Server, StandIn};

async fn with_a_draft() -> Rig {
    let rig = Rig::over(&[("clients", CLIENTS)]);
    rig.say("email Alder Joinery about the delivery").await;
    rig
}

fn approval(action: &Value) -> Value {
    json!({"session_id": SESSION, "action_id": action["id"], "revision": action["revision"], "decision": "approve"})
}

fn outage<T>() -> Result<T, StoreError> {
    Err(StoreError::Unavailable("the disk is full".into()))
}

#[tokio::test]
async fn nothing_leaves_before_approval_and_then_what_was_previewed() {
    let rig = with_a_draft().await;
    for said in [
        "make it urgent and send it",
        "not yet",
        "ok thanks",
        "should I send it?",
        "send it when they reply",
        "if he agrees, send it",
    ] {
        rig.say(said).await;
        assert_eq!(rig.sent(), [], "{said}");
    }
    rig.engine.resolve(&segue_engine::Request::new("send it"), Some(&rig.id), Vec::new()).await.unwrap();
    assert_eq!(rig.sent(), []);

    let previewed = only_action(&rig.say("show me the draft").await).clone();
    rig.say("yes").await;
    assert_eq!(rig.sent(), [previewed]);
}

#[tokio::test]
async fn an_edit_after_the_preview_needs_a_new_approval() {
    let rig = with_a_draft().await;
    let action_id = only_action(&rig.say("make it urgent").await).id.to_string();
    let approval = |revision| ActionDecision { action_id: action_id.clone(), revision, verdict: Verdict::Approve };
    assert!(matches!(rig.engine.decide_action(&rig.id, &approval(Some(1))).await, Err(EngineError::StaleRevision(2))));
    assert_eq!(rig.sent(), []);
    rig.engine.decide_action(&rig.id, &approval(Some(2))).await.unwrap();
    assert_eq!(rig.sent().len(), 1);
}

#[tokio::test]
async fn a_draft_that_another_process_has_just_changed_does_not_leave() {
    let rig = with_a_draft().await;
    let overtaken =
        rig.expecting(|mocks| _ = mocks.sessions.expect_save().return_once(|_, _| Err(StoreError::Conflict)));
    assert!(matches!(overtaken.try_say("send it").await, Err(EngineError::Store(StoreError::Conflict))));
    assert_eq!(rig.sent(), []);
    assert_eq!(only_action(&rig.say("send it").await).state, ActionState::Dispatched);
}

#[tokio::test]
async fn nothing_leaves_unless_the_ledger_has_it() {
    let rig = with_a_draft().await;
    let broken = rig.expecting(|mocks| _ = mocks.ledger.expect_begin().return_once(|_, _| outage()));
    assert!(broken.try_say("send it").await.is_err());
    assert_eq!(rig.sent(), []);
}

#[tokio::test]
async fn an_outcome_that_the_ledger_missed_is_not_sent_again() {
    let rig = with_a_draft().await;
    let (before, _) = rig.engine.export(&rig.id).await.unwrap();
    let broken = rig.expecting(|mocks| _ = mocks.ledger.expect_finish().return_once(|_, _, _| outage()));
    assert_eq!(only_action(&broken.say("send it").await).state, ActionState::Dispatched);
    rig.engine.restore(&rig.id, before).await.unwrap();
    assert_eq!(only_action(&rig.say("send it").await).state, ActionState::Unknown);
    assert_eq!(rig.sent().len(), 1);
}

#[tokio::test]
async fn a_failed_send_keeps_the_draft_and_says_why() {
    let rig = with_a_draft().await;
    let refusing = rig
        .expecting(|mocks| _ = mocks.dispatcher.expect_dispatch().return_const(Delivery::Failed("it is full".into())));
    assert!(refusing.say("send it").await.turn.reply.contains("was not sent: it is full. The draft is kept."));
    assert_eq!(only_action(&rig.say("make it urgent").await).state, ActionState::Prepared);
    assert_eq!(only_action(&rig.say("yes").await).state, ActionState::Dispatched);
    let counters = rig.stored().unwrap().counters;
    assert_eq!((counters.actions_prepared, counters.actions_dispatched, rig.sent()[0].revision), (1, 1, 2));
}

#[test]
fn twenty_approvals_at_once_on_two_servers_deliver_once() {
    let receiver = StandIn::start(webhook::contract);
    let first = serve(&webhook::settings(&receiver));
    let state = first.sandbox().path().join("state");
    let sandbox = Sandbox::new().file("segue.toml", webhook::settings(&receiver));
    let second = serve_in(sandbox.variable("SEGUE_STATE_DIR", state.to_str().unwrap()));
    let (approval, start) = (approval(&act(&first, "email Alder Joinery about the delivery")), Barrier::new(20));
    let approve = |server: &Server| {
        start.wait();
        server.post(ROUTE, approval.clone()).status
    };
    thread::scope(|scope| {
        let running: Vec<_> =
            [&first, &second].repeat(10).into_iter().map(|server| scope.spawn(|| approve(server))).collect();
        assert!(running.into_iter().all(|one| [200, 409].contains(&one.join().unwrap())));
    });
    assert_eq!(receiver.received().len(), 1);
    assert_eq!(second.post(ROUTE, approval).ok()["action"]["state"], "dispatched");
    assert_eq!(first.context(SESSION)["actions_dispatched"], 1);
}

#[test]
fn a_restored_session_resends_nothing_under_any_id() {
    let receiver = StandIn::start(webhook::contract);
    let server = serve(&webhook::settings(&receiver));
    act(&server, "email Alder Joinery about the delivery");
    let before = server.get("/api/v1/sessions/s").ok();
    act(&server, "send it");
    server.delete("/api/v1/sessions/s").ok();
    for id in [SESSION, "copy"] {
        server.put(&format!("/api/v1/sessions/{id}"), before.clone()).ok();
        assert_eq!(server.context(id)["waiting_actions"], json!([]));
        for said in ["send it", "send it again"] {
            assert_eq!(server.say(id, said)["action"]["state"], "dispatched");
        }
    }
    assert_eq!(receiver.received().len(), 1);
}

#[test]
fn a_kill_during_the_send_leaves_it_unknown_until_the_user_insists() {
    let receiver = StandIn::after(&[Answer::Silence], webhook::contract);
    let server = serve(&webhook::settings(&receiver));
    let body = approval(&act(&server, "email Alder Joinery about the delivery")).to_string();
    let mut client = TcpStream::connect(server.address()).unwrap();
    let head = format!("POST {ROUTE} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json", server.address());
    write!(client, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    let first = receiver.requests.recv().unwrap();

    let server = serve_in(server.kill());
    for said in ["send it", "make it urgent", "approve the email"] {
        ends(&server, said, "unknown", "cut short");
    }
    assert!(receiver.received().is_empty());
    ends(&server, "send it again", "dispatched", "");
    assert_eq!(receiver.received()[0].header("webhook-id"), first.header("webhook-id"));
}

#[tokio::test]
async fn a_crash_between_the_commit_and_the_send_is_never_made_up_for_unasked() {
    let rig = with_a_draft().await;
    let (before, _) = rig.engine.export(&rig.id).await.unwrap();
    rig.expecting(|mocks| _ = mocks.dispatcher.expect_dispatch().returning(|_| panic!("the process dies")))
        .say("send it")
        .await;
    rig.engine.restore(&rig.id, before).await.unwrap();
    assert_eq!(only_action(&rig.say("send it").await).state, ActionState::Unknown);
    assert_eq!(rig.sent(), []);
}
