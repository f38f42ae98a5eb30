//! The binary: over HTTP, and in chat.

use serde_json::{Value, json};

use super::sandbox;
use crate::harness::Server;

const STAGES: [&str; 8] = [
    "canonical_question",
    "parse_tree",
    "mappings",
    "resolution",
    "logical_form",
    "datascript",
    "execution",
    "graph_context",
];

fn explain(server: &Server, query: &str) -> Value {
    let body = json!({"session_id": "s", "query": query, "explain": true});
    server.post("/api/v2/conversation/query", body).ok()["trace"].take()
}

fn stages(trace: &Value) -> Vec<&str> {
    let timed = trace.as_object().unwrap().iter().filter(|(_, stage)| stage["time_ms"].is_number());
    timed.map(|(name, _)| name.as_str()).collect()
}

#[test]
fn a_trace_has_the_stages_that_ran_and_comes_only_on_request() {
    let server = Server::start(sandbox(), &["--data", "world"]);
    assert_eq!(server.say("s", "Which realms border Avaria?").get("trace"), None);

    let trace = explain(&server, "What about Borduna?");
    assert_eq!(stages(&trace), STAGES);
    assert_eq!(trace["canonical_question"]["entities"][0]["text"], "Borduna");
    assert_eq!(trace["logical_form"]["atoms"][2], "name(?realm2, \"Borduna\")");
    assert_eq!(trace["datascript"]["find"], json!(["?realm"]));
    assert_eq!(trace["execution"]["queries"].as_array().unwrap().last().unwrap()["found"], "2 records");

    let small_talk = explain(&server, "thanks");
    assert_eq!(stages(&small_talk), [&STAGES[..4], &STAGES[6..]].concat());
    assert_eq!(small_talk["resolution"]["decision"], "small_talk");

    let document = server.get("/openapi.json").ok();
    let documented = document["components"]["schemas"]["Trace"]["properties"].as_object().unwrap();
    assert!(STAGES.iter().all(|stage| documented.contains_key(*stage)), "{documented:?}");
}

#[test]
fn the_context_route_and_the_trace_have_the_same_graph_at_the_set_radius() {
    let server = Server::start(sandbox(), &["--data", "world", "--graph-radius", "2"]);
    let traced = explain(&server, "tell me about Cindermoor")["graph_context"].take();
    let graph = server.context("s")["graph_context"].take();
    assert_eq!((&graph["radius"], &graph["entities"]), (&json!(2), &traced["entities"]));
    let realm = &graph["entities"][0]["relations"][0]["neighbours"][0];
    assert_eq!((&realm["label"], &realm["relations"][1]["count"]), (&json!("Borduna"), &json!(2)));
    assert_eq!(realm["relations"][1]["neighbours"][0]["relations"], json!([]));
}

#[test]
fn chat_explains_in_words_or_in_json() {
    let (sandbox, input) = (sandbox(), "Which realms border Avaria \x1B[2J\u{202E}?\n");
    let shown = sandbox.run(&["--data", "world", "--explain"], input).stdout;
    for part in ["Parse tree", "VP", "relation realms.neighbour", "[?realm2 :realms/name \"Avaria\"]", "Graph context"]
    {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert!(!shown.contains(['\x1B', '\u{202E}']), "{shown:?}");
    assert_eq!(stages(&sandbox.run(&["--data", "world", "--explain", "--json"], input).replies()[0]["trace"]), STAGES);
}

#[test]
fn chat_shows_labels_for_keys_and_hides_link_tables() {
    let sandbox = sandbox();
    for said in ["towns", "tell me about Cindermoor"] {
        let shown = sandbox.run(&["--data", "world"], said).stdout;
        assert!(shown.contains("Borduna") && !shown.contains("r2") && !shown.contains("Realm id"), "{shown}");
    }
    let replies = sandbox.run(&["--data", "world", "--json"], "towns").replies();
    assert_eq!(replies[0]["result"]["items"][0]["fields"]["realm_id"], "r1");
    let help = sandbox.run(&["--data", "world"], "/help\n").stderr;
    assert!(help.contains("5 towns") && !help.contains("4 borders"), "{help}");
}
