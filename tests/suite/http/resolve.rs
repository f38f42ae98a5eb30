//! The caller holds the data.

use serde_json::{Value, json};

use super::RESOLVE;
use crate::harness::Server;

fn filter(field: &str, operator: &str, value: impl Into<Value>) -> Value {
    json!({"fieldName": field, "operator": operator, "value": value.into()})
}

fn exchange(said: &str, filters: Value) -> Value {
    json!([
        {"role": "user", "content": said},
        {"role": "assistant", "content": "Here are three.", "total": 120, "filters": filters, "results": [
            {"id": "v1", "label": "BMW 320d", "fields": {"price": 19000, "mileage": 30000, "colour": "red"}},
            {"id": "v2", "label": "BMW 118i", "fields": {"price": 15000, "mileage": 42000, "colour": "blue"}},
            {"id": 3, "label": "BMW X1", "fields": {"price": 17500, "mileage": 12000, "colour": "black"}},
        ]},
    ])
}

fn under_20k() -> Value {
    exchange("Show me vehicles under £20k", json!([filter("price", "LessThanOrEqual", 20000)]))
}

fn resolve(server: &Server, history: Value, query: &str) -> Value {
    server.post(RESOLVE, json!({"query": query, "history": history})).ok()
}

#[test]
fn cheaper_tightens_the_caller_s_own_bound() {
    let reply = resolve(&Server::without_data(), under_20k(), "Show me cheaper ones");
    let tightened = filter("price", "LessThan", 18000);

    assert_eq!(reply["originalQuery"], "Show me cheaper ones");
    assert_eq!(reply["resolvedQuery"], "Show me vehicles with price < 18000");
    let reference = &reply["resolvedReferences"][0];
    assert_eq!((&reference["referenceText"], &reference["type"]), (&json!("cheaper"), &json!("Comparative")));
    assert_eq!((&reference["resolvedValue"], &reference["position"]), (&json!("price < 18000"), &json!(8)));
    assert_eq!(reply["resolvedValues"], json!({"cheaper": tightened}));
    assert_eq!(reply["filters"], json!([tightened]));
    assert_eq!((&reply["hasUnresolvedReferences"], &reply["method"]), (&json!(false), &json!("local")));
    assert!(reply["confidence"].as_f64() >= Some(0.8));
}

#[test]
fn a_record_is_its_id_and_a_set_its_shown_ids() {
    let server = Server::without_data();
    for (query, value) in
        [("tell me about the second one", "v2"), ("the black one", "3"), ("which of them is cheapest?", "v1,v2,3")]
    {
        let reply = resolve(&server, under_20k(), query);
        let reference = &reply["resolvedReferences"][0];
        assert_eq!(reference["resolvedValue"], value, "{reply}");
        assert_eq!(reply["resolvedValues"][reference["referenceText"].as_str().unwrap()], value);
    }
}

#[test]
fn the_caller_s_other_filters_come_back_as_they_were_written() {
    let own = [
        filter("dealer_region", "In", ["north", "Wales"]),
        filter("year", "GreaterThanOrEqual", "2018"),
        filter("features", "Contains", "leather"),
        filter("sold", "NotEquals", true),
        filter("owner", "Equals", Value::Null),
    ];
    let reply = resolve(&Server::without_data(), exchange("some cars", json!(own)), "cheaper ones");
    // With no bound the baseline is the median of what was shown, although no result has the filtered fields.
    assert_eq!(reply["filters"], json!([&own[..], &[filter("price", "LessThan", 17500)]].concat()));
}

#[test]
fn a_value_that_only_a_filter_named_can_be_said() {
    let history = exchange("some cars", json!([filter("fuel", "In", ["Diesel", "Petrol"])]));
    let reply = resolve(&Server::without_data(), history, "only petrol");
    assert_eq!(reply["filters"], json!([filter("fuel", "Equals", "Petrol")]));
}

#[test]
fn an_unresolved_reference_is_null_and_comes_with_a_clarification() {
    let server = Server::without_data();
    for reply in [resolve(&server, json!([]), "tell me more about it"), resolve(&server, under_20k(), "the ninth one")]
    {
        assert_eq!(reply["hasUnresolvedReferences"], true, "{reply}");
        assert_eq!(reply["resolvedReferences"][0].get("resolvedValue"), Some(&Value::Null));
        assert!(reply["clarification"]["question"].is_string());
    }
}

#[test]
fn a_complete_question_is_left_alone() {
    let (server, query) = (Server::without_data(), "What are your  opening hours?");
    for history in [Value::Null, json!([{"role": "user", "content": "Do you deliver?"}]), under_20k()] {
        let reply = resolve(&server, history, query);
        assert_eq!((&reply["resolvedQuery"], &reply["method"]), (&json!(query), &json!("unchanged")));
        assert_eq!((&reply["hasUnresolvedReferences"], reply.get("clarification")), (&json!(false), None));
    }
}

#[test]
fn appended_messages_are_a_history_that_resolving_does_not_change() {
    let (server, history) = (Server::without_data(), under_20k());
    let append = |body: Value| server.post("/api/v1/sessions/s/messages", body).ok();
    assert_eq!(append(json!({"messages": history})), json!({"sessionId": "s", "appended": 2}));
    assert_eq!(append(json!({"role": "user", "content": "the second one"}))["appended"], 1);
    assert_eq!(append(json!([{"role": "assistant", "content": "It is blue."}]))["appended"], 1);
    let before = server.get("/api/v1/sessions/s").ok();

    for spelling in ["sessionId", "session_id"] {
        let reply = server.post(RESOLVE, json!({"query": "what is its mileage?", spelling: "s"})).ok();
        assert_eq!((&reply["resolvedValues"]["its"], &reply["warnings"]), (&json!("v2"), &json!([])), "{reply}");
    }
    assert_eq!(server.get("/api/v1/sessions/s").ok(), before);
    assert_eq!(server.context("s")["current_entity"]["id"], "v2");
}

#[test]
fn both_apis_share_their_sessions() {
    let server = Server::with_cars();
    server.say("s", "BMWs under £20k");
    let reply = server.post(RESOLVE, json!({"query": "what about Audi?", "sessionId": "s"})).ok();
    assert!(reply["filters"].as_array().unwrap().contains(&filter("make", "Equals", "Audi")), "{reply}");
    assert_eq!(server.context("s")["query_count"], 1);
}

#[test]
fn odd_results_do_no_harm() {
    let fields = json!({"": 1, " ": 2, "id": "other", "Label": [], "a": {"b": [1]}, "A": [[1], null], "n": 1e308});
    let history = json!([
        {"role": "system", "content": null},
        {"role": "user", "content": "x".repeat(5000)},
        {"role": "tool", "results": [], "total": 0, "filters": []},
        {"role": "assistant", "filters": [filter("", "Equals", ""), filter("A", "In", json!([])), filter("n", "LessThan", "x")],
         "results": [{"id": "p", "label": "", "fields": fields}, {"id": "q"}, {"id": "q"}]},
    ]);
    assert_eq!(
        resolve(&Server::without_data(), history, "the second one")["resolvedReferences"][0]["resolvedValue"],
        "q"
    );
}
