//! Each limit refuses with its own code, and leaves the server as it was.

use std::sync::Arc;

use segue_engine::{EngineError, Request, Warning};
use segue_ports::{Message, MockTagger, ModelError, Role};
use serde_json::json;

use super::{QUERY, Stalled, ask, eventually, serve};
use crate::harness::Rig;

#[test]
fn the_body_and_the_history_are_bounded() {
    let server = serve("max_body_bytes = 400\nmax_history_messages = 2");
    assert!(server.post(QUERY, json!({"query": "x".repeat(400)})).problem(413, "body_too_large").contains("400"));
    let history = |messages| vec![json!({"role": "user", "content": "BMWs"}); messages];
    server.post("/api/v1/query/resolve", json!({"query": "cheaper", "history": history(2)})).ok();
    for route in ["/api/v1/query/resolve", "/api/v1/search", "/api/v1/sessions/s/messages"] {
        let body = json!({"query": "cheaper", "history": history(3), "messages": history(3)});
        server.post(route, body).problem(400, "history_too_long");
    }
}

#[test]
fn each_owner_has_a_rate_of_their_own() {
    let server = serve("api_keys = 'ann:a, bob:b'\nrate_limit = '2/h'");
    let ann = server.with_key("a");
    ann.say("s", "BMWs");
    ann.say("s", "cheaper ones");
    let refused = ask(&ann, "s", "Fords");
    refused.problem(429, "rate_limited");
    assert!((1..=1800).contains(&refused.headers["retry-after"].to_str().unwrap().parse().unwrap()));
    server.with_key("b").say("s", "BMWs");
    ann.get("/ready").ok();
}

#[test]
fn each_owner_stores_only_so_many_sessions() {
    let server = serve("api_keys = 'ann:a, bob:b'\nmax_sessions = 2");
    let ann = server.with_key("a");
    ann.say("one", "BMWs");
    ann.say("two", "BMWs");
    ask(&ann, "three", "BMWs").problem(429, "too_many_sessions");
    ann.post("/api/v1/sessions/three/messages", json!([])).problem(429, "too_many_sessions");
    ann.say("one", "cheaper ones");
    server.with_key("b").say("three", "BMWs");
    ann.delete("/api/v1/sessions/two").ok();
    ann.say("three", "BMWs");
}

#[tokio::test]
async fn an_expired_session_makes_room() {
    let mut rig = Rig::with_cars();
    rig.engine = rig.engine.with_most_sessions(1);
    rig.say("BMWs").await;
    rig.id = segue_engine::SessionId::random();
    assert!(matches!(rig.try_say("BMWs").await, Err(EngineError::TooManySessions(1))));
    rig.advance_clock(crate::harness::SESSION_TTL * 2);
    rig.say("BMWs").await;
}

#[test]
fn overload_is_refused_while_the_probes_pass() {
    let server = serve("max_concurrent_requests = 1");
    let stalled = Stalled::on(&server);
    let refused = ask(&server, "s", "BMWs");
    refused.problem(503, "overloaded");
    assert_eq!(refused.headers["retry-after"], "1");
    server.get("/ready").ok();
    assert!(stalled.finish().starts_with("HTTP/1.1 200"));
    server.say("s", "BMWs");
}

#[tokio::test]
async fn a_full_inference_queue_fails_only_a_request_that_asks_for_that() {
    let mut tagger = MockTagger::new();
    tagger.expect_tag().return_const(Err(ModelError::Busy));
    let engine = Rig::over(&[]).engine.with_tagger(Arc::new(tagger));
    let history = [Message {
        role: Role::User,
        content: "What is a heat pump?".into(),
        results: None,
        total: None,
        filters: None,
    }];
    let request = Request::new("How loud is it at night?");
    assert!(
        engine.rewrite_text(&request, &history).await.unwrap().warnings.contains(&Warning::NoTagger(ModelError::Busy))
    );
    let request = Request { fails_when_busy: true, ..request };
    assert!(matches!(engine.rewrite_text(&request, &history).await, Err(EngineError::Overloaded)));
}

#[test]
fn a_request_that_takes_too_long_is_ended() {
    let server = serve("request_timeout = '1s'");
    let answer = Stalled::on(&server).answer();
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains(r#""code":"timeout""#), "{answer}");
}

#[cfg(unix)]
#[test]
fn a_shutdown_refuses_new_requests_and_answers_open_ones() {
    let server = serve("shutdown_grace = '2m'");
    let (stalled, client) = (Stalled::on(&server), server.clone());
    let stopping = std::thread::spawn(|| server.terminate());
    eventually("the port closed", || client.try_send("GET", "/health", "text/plain", "").is_err());
    assert!(stalled.finish().starts_with("HTTP/1.1 200"));
    assert!(stopping.join().unwrap().0);
}

#[cfg(unix)]
#[test]
fn a_stalled_client_does_not_hold_a_shutdown_up() {
    let server = serve("shutdown_grace = '50ms'\nrequest_timeout = '1h'");
    let _stalled = Stalled::on(&server);
    let (exited_cleanly, log) = server.terminate();
    assert!(exited_cleanly && log.contains("requests still open"), "{log}");
}
