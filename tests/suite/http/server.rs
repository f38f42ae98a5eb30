//! Probes, the OpenAPI document, logs and shutdown.

use serde_json::Value;

use crate::harness::{Sandbox, Server};

const OPERATIONS: &[&str] = &[
    "delete /api/v1/sessions/{id}",
    "get /api/v1/sessions/{id}",
    "get /api/v2/conversation/context",
    "get /api/v2/conversation/history",
    "get /api/v2/data",
    "get /health",
    "get /metrics",
    "get /ready",
    "get /v1/models",
    "get /v1/models/{id}",
    "post /api/v1/query/resolve",
    "post /api/v1/search",
    "post /api/v1/sessions/{id}/messages",
    "post /api/v2/conversation/action",
    "post /api/v2/conversation/filters",
    "post /api/v2/conversation/query",
    "post /api/v2/conversation/reset",
    "post /v1/chat/completions",
    "put /api/v1/sessions/{id}",
];

fn references(value: &Value) -> Vec<&str> {
    match value {
        Value::Object(map) => {
            map.get("$ref").and_then(Value::as_str).into_iter().chain(map.values().flat_map(references)).collect()
        }
        Value::Array(items) => items.iter().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_probes_pass_with_no_data() {
    let server = Server::without_data();
    assert_eq!(server.get("/health").ok()["status"], "alive");
    assert_eq!(server.get("/ready").ok()["status"], "ready");
}

#[test]
fn the_openapi_document_has_every_route_and_schema() {
    let document = Server::without_data().get("/openapi.json").ok();
    let mut operations = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let format = if path == "/metrics" { "text/plain" } else { "application/json" };
            assert!(operation["responses"]["200"]["content"][format]["schema"].is_object(), "{path}");
            assert!(operation["responses"]["default"]["content"]["application/problem+json"].is_object(), "{path}");
            operations.push(format!("{method} {path}"));
        }
    }
    operations.sort();
    assert_eq!(operations, OPERATIONS);
    for reference in references(&document) {
        assert!(document.pointer(&reference[1..]).is_some(), "{reference} leads nowhere");
    }
}

#[test]
fn the_docs_page_is_served_from_the_binary() {
    let server = Server::without_data();
    assert!(server.get("/docs").text.contains("swagger-ui"));
    assert!(server.get("/docs/swagger-initializer.js").text.contains("/openapi.json"));
}

#[test]
fn a_port_in_use_is_an_error() {
    let server = Server::without_data();
    let run = Sandbox::new().run(&["serve", "--listen", server.address()], "");
    assert!(!run.succeeded && run.stderr.contains(&format!("cannot listen on {}", server.address())), "{run:?}");
}

#[cfg(unix)]
#[test]
fn the_server_stops_cleanly_and_has_logged_nothing_of_the_user_s() {
    let server = Server::start(Sandbox::new(), &["--data", "cars.csv", "--verbose"]);
    server.say("private-id", "Fords for Aunt Agatha");
    server.get("/api/v1/sessions/private-id").ok();

    let (exited_cleanly, log) = server.terminate();
    assert!(exited_cleanly && log.contains("/api/v1/sessions/{id}"), "{log}");
    assert!(!log.contains("Agatha") && !log.contains("private-id"), "{log}");
}
