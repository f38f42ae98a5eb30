//! No owner reads, changes or detects another's sessions or actions.

use serde_json::{Value, json};

use super::{ACTION, CLIENTS, QUERY, refusal, serve};
use crate::harness::{Client, Sandbox, Server};

const KEYS: &str = "api_keys = 'ann:key-one, bob:key:two, ann:key-three'";

fn with_clients() -> (Server, Client, Client) {
    let sandbox = Sandbox::new().file("clients.csv", CLIENTS).file("segue.toml", KEYS);
    let server = Server::start(sandbox, &["--data", "clients.csv"]);
    let (ann, bob) = (server.with_key("key-one"), server.with_key("key:two"));
    (server, ann, bob)
}

#[test]
fn every_route_but_the_probes_and_the_documentation_needs_a_key() {
    let server = serve(KEYS);
    let document = server.get("/openapi.json").ok();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            for client in [&*server, &server.with_key("key-on"), &server.with("authorization", "Basic key-one")] {
                let response = client.send(&method.to_uppercase(), &path.replace("{id}", "s"), "application/json", "");
                if ["/health", "/ready"].contains(&path.as_str()) {
                    response.ok();
                } else {
                    response.problem(401, "unauthorized");
                    assert_eq!(response.headers["www-authenticate"], "Bearer");
                }
            }
        }
    }
}

#[test]
fn an_owner_s_keys_share_their_sessions() {
    let server = serve(KEYS);
    server.with_key("key-one").say("s", "BMWs");
    assert_eq!(server.with("authorization", "bearer key-three").context("s")["query_count"], 1);
}

/// What each route answers about a session and an action, without what differs from call to call.
fn probe(client: &Client, session: &str, action: &Value) -> Vec<String> {
    let (path, named) = (format!("/api/v1/sessions/{session}"), json!({"session_id": session}));
    let decide = |decision| json!({"session_id": session, "action_id": action, "decision": decision});
    let responses = [
        client.get(&path),
        client.get(&format!("/api/v2/conversation/context?session_id={session}")),
        client.get(&format!("/api/v2/conversation/history?session_id={session}")),
        client.post("/api/v1/query/resolve", json!({"session_id": session, "query": "the first one"})),
        client.post(ACTION, decide("approve")),
        client.post(ACTION, decide("dismiss")),
        client.delete(&path),
        client.post(QUERY, json!({"session_id": session, "request_id": "r", "query": "send it"})),
        client.post("/api/v2/conversation/reset", named),
        client.delete(&path),
    ];
    let untimed = |text: &str| text.split('"').filter(|part| !part.ends_with('Z')).collect::<String>();
    responses.map(|it| format!("{} {}", it.status, untimed(&it.text).replace(session, "?"))).into()
}

#[test]
fn another_s_session_is_like_one_that_never_was() {
    let (server, ann, bob) = with_clients();
    let request = json!({"session_id": "of-ann", "request_id": "r", "query": "email Birch Bakery about the prices"});
    let draft = ann.post(QUERY, request).ok()["action"].clone();
    let before = ann.get("/api/v1/sessions/of-ann").ok();

    assert_eq!(probe(&bob, "of-ann", &draft["id"]), probe(&bob, "of-nobody", &json!("0-1")));
    assert_eq!(ann.get("/api/v1/sessions/of-ann").ok(), before);
    assert_eq!(server.sandbox().outbox(), []);
}

#[test]
fn a_copy_of_another_s_draft_is_another_action() {
    let (server, ann, bob) = with_clients();
    ann.say("s", "email Birch Bakery about the prices");
    let export = ann.get("/api/v1/sessions/s").ok();
    let sent = ann.say("s", "send it")["action"].clone();

    // Each restores it twice, and it leaves once for each.
    for (client, is_own) in [(&ann, true), (&bob, false), (&ann, true), (&bob, false)] {
        client.put("/api/v1/sessions/s", export.clone()).ok();
        let action = client.say("s", "send it")["action"].clone();
        assert_eq!((&action["state"], action["id"] == sent["id"]), (&json!("dispatched"), is_own));
    }
    assert_eq!(server.sandbox().outbox().len(), 2);
}

#[test]
fn listening_beyond_loopback_needs_keys_or_the_flag() {
    // One that gets past the check stops at the missing file, so nothing ever listens.
    let start = |settings: &str, flags: &[&str]| {
        let arguments = [&["serve", "--listen", "0.0.0.0:0", "--data", "missing.csv"], flags].concat();
        Sandbox::new().file("segue.toml", settings).run(&arguments, "").stderr
    };
    assert!(start("", &[]).contains("--allow-unauthenticated"));
    for said in [start(KEYS, &[]), start("allow_unauthenticated = true", &[]), start("", &["--allow-unauthenticated"])]
    {
        assert!(said.contains("missing.csv"), "{said}");
    }
}

#[test]
fn bad_keys_are_refused_and_not_quoted() {
    for (keys, cause) in [
        ("hush", "entry 1 of api_keys must be written owner:key"),
        ("ann:hush,bob:hush", "entry 2 of api_keys repeats another owner's key"),
        ("ann:hush hush", "no spaces"),
        (":hush", "an owner's name"),
        (" , ", "owner:key pairs"),
    ] {
        let said = refusal(&format!("api_keys = '{keys}'"));
        assert!(said.contains(cause) && !said.contains("hush"), "{said}");
    }
}
