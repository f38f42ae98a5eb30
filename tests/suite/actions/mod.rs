//! Drafts, their approval and where they go.

mod api;
mod asana;
mod consent;
mod drafts;
mod once;
mod outbox;
mod settings;
mod slack;
mod smtp;
mod times;
mod webhook;

use segue_core::Action;
use segue_engine::Answered;
use serde_json::{Value, json};

use crate::harness::{Sandbox, Server};

const ROUTE: &str = "/api/v2/conversation/action";
const SESSION: &str = "s";

/// C3's name tries to add a header, and C4's to notify a whole channel.
const CLIENTS: &str = "id,name,email,city\n\
    C1,Alder Joinery,alder@example.com,Leeds\n\
    C2,Bärbel's Bakery,,Leeds\n\
    C3,\"Cedar \"\"Café\"\"\r\nBcc: spy@example.com\",cedar@example.com,York\n\
    C4,Damson <!channel> & Co,damson@example.com,York\n";

/// A server over [`CLIENTS`], with these lines as its `segue.toml`.
fn serve(settings: &str) -> Server {
    serve_in(Sandbox::new().file("segue.toml", settings))
}

fn serve_in(sandbox: Sandbox) -> Server {
    Server::start(sandbox.file("clients.csv", CLIENTS), &["--data", "clients.csv"])
}

/// Says this on Wednesday 11 March 2026 in Berlin, and gives the action that the turn is about.
#[track_caller]
fn act(server: &Server, query: &str) -> Value {
    let request =
        json!({"session_id": SESSION, "query": query, "now": "2026-03-11T10:00:00Z", "timezone": "Europe/Berlin"});
    let reply = server.post("/api/v2/conversation/query", request).ok();
    assert!(reply["action"].is_object(), "> {query}\n{reply}");
    reply["action"].clone()
}

fn prepare_for(server: &Server, action_type: &str, client: &str) -> Value {
    let details = json!({"action_type": action_type, "target_entity": {"type": "clients", "id": client}});
    server.post(ROUTE, json!({"session_id": SESSION, "action_details": details})).ok()["action"].clone()
}

/// Asserts that saying this leaves the action in `state`, with `cause` in its error.
#[track_caller]
fn ends(server: &Server, query: &str, state: &str, cause: &str) {
    let action = act(server, query);
    assert_eq!(action["state"], state, "{action}");
    assert!(action["error"].as_str().unwrap_or_default().contains(cause), "{action}");
}

#[track_caller]
fn only_action(answered: &Answered) -> &Action {
    match answered.turn.resolution.act().map(|act| &act.steps[..]) {
        Some([(_, only)]) => only,
        _ => panic!("not one action: {}", answered.turn.reply),
    }
}
