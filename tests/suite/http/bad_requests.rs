//! Every failure is a problem document with a stable code.

use serde_json::json;

use super::{QUERY, RESOLVE};
use crate::harness::Server;

#[test]
fn a_body_that_is_not_json_is_refused_with_its_position() {
    let server = Server::with_cars();
    for path in [QUERY, RESOLVE, "/api/v1/sessions/s/messages", "/api/v2/conversation/reset"] {
        let detail =
            server.send("POST", path, "application/json", "{\n  \"query\": oops}").problem(400, "malformed_json");
        assert!(detail.contains("line 2 column 12"), "{detail}");
    }
    server.send("POST", QUERY, "application/json", "").problem(400, "malformed_json");
    server.send("POST", QUERY, "text/plain", r#"{"query": "Fords"}"#).problem(415, "unsupported_media_type");
}

#[test]
fn a_body_of_the_wrong_shape_is_refused_with_its_path() {
    let server = Server::with_cars();
    for (path, body, cause) in [
        (QUERY, json!({}), "missing field `query`"),
        (QUERY, json!({"query": 7}), "query: invalid type"),
        (RESOLVE, json!({"query": "it", "history": [{"role": "bard"}]}), "history[0].role"),
        ("/api/v1/sessions/s/messages", json!([{"role": "user", "results": [{"id": null}]}]), "[0].results[0].id"),
    ] {
        let detail = server.post(path, body).problem(400, "invalid_request");
        assert!(detail.contains(cause), "{detail}");
    }
    assert!(server.get("/api/v2/conversation/context").problem(400, "invalid_request").contains("session_id"));
}

#[test]
fn each_bad_value_has_its_own_code() {
    let server = Server::with_cars();
    for (body, code) in [
        (json!({"query": "  "}), "empty_query"),
        (json!({"query": "a".repeat(2001)}), "query_too_long"),
        (json!({"query": "Fords", "now": "yesterday"}), "invalid_now"),
        (json!({"query": "Fords", "timezone": "Mars/Olympus"}), "invalid_timezone"),
        (json!({"query": "Fords", "session_id": "two words"}), "invalid_session_id"),
    ] {
        server.post(QUERY, body.clone()).problem(400, code);
        server.post(RESOLVE, body).problem(400, code);
    }
    server.post(QUERY, json!({"query": "Fords", "request_id": ""})).problem(400, "invalid_request_id");
    server.get("/api/v1/sessions/two%20words").problem(400, "invalid_session_id");
    let blank_id = json!({"query": "it", "history": [{"role": "assistant", "results": [{"id": ""}]}]});
    assert!(server.post(RESOLVE, blank_id).problem(400, "invalid_history").contains("blank id"));
}

#[test]
fn a_body_just_over_two_mebibytes_is_too_large() {
    let body = " ".repeat(2 * 1024 * 1024 + 1);
    let detail = Server::with_cars().send("POST", QUERY, "application/json", &body).problem(413, "body_too_large");
    assert!(detail.contains("2097152"), "{detail}");
}

#[test]
fn an_unknown_route_or_method_is_a_problem_too() {
    let server = Server::with_cars();
    server.get("/api/v3/nothing").problem(404, "not_found");
    server.get("/docs/nothing.js").problem(404, "not_found");
    server.post("/openapi.json", json!({})).problem(405, "method_not_allowed");
    let wrong_method = server.get(QUERY);
    wrong_method.problem(405, "method_not_allowed");
    assert_eq!(wrong_method.headers["allow"], "POST");
}
