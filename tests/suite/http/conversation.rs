use serde_json::json;

use super::QUERY;
use crate::harness::{Sandbox, Server, item_ids};

#[test]
fn a_first_turn_starts_a_session_and_lists_records() {
    let reply =
        Server::with_cars().post(QUERY, json!({"query": "Show me Ford cars", "explain": true, "options": {}})).ok();

    assert!(reply["session_id"].is_string() && reply["reply"].is_string());
    assert_eq!(reply["status"], "answered");
    assert_eq!(reply["resolution"]["resolved_query"], "Show me Ford cars");
    assert_eq!(reply["resolution"]["method"], "unchanged");
    assert_eq!(reply["filters"], json!([{"field_name": "make", "operator": "Equals", "value": "Ford"}]));
    assert_eq!(reply["filters_complete"], true);
    assert_eq!(
        reply["query"]["conditions"],
        json!([{"filter": {"field": "make", "operator": "Equals", "value": "Ford"}}])
    );
    assert_eq!((&reply["result"]["kind"], &reply["result"]["type"]), (&json!("records"), &json!("cars")));
    assert_eq!(reply["result"]["total"], 3);
    assert_eq!(reply["result"]["items"][0]["label"], "Ford Fiesta");
    assert!(reply["result"]["items"][0]["fields"]["price"].is_i64());
    assert_eq!((&reply["ignored"], &reply["warnings"]), (&json!([]), &json!([])));
}

#[test]
fn a_follow_up_explains_its_references() {
    let server = Server::with_cars();
    let id = &server.post(QUERY, json!({"query": "BMWs under £20k"})).ok()["session_id"];
    let reply = server.post(QUERY, json!({"sessionId": id, "query": "cheaper ones"})).ok();

    assert_eq!(item_ids(&reply), ["C01", "C03"]);
    assert_eq!(reply["resolution"]["method"], "local");
    let reference = &reply["resolution"]["references"][0];
    assert_eq!((&reference["reference_text"], &reference["type"]), (&json!("cheaper"), &json!("Comparative")));
    assert_eq!((&reference["position"], &reference["length"]), (&json!(0), &json!(7)));
    assert_eq!(reference["resolved_value"], "price < 18000");
    assert!(reference["rule"].is_string());
}

#[test]
fn counts_are_values_and_groups_are_tables() {
    let server = Server::with_cars();
    let count = &server.say("s", "how many Audis are there?")["result"];
    assert_eq!((&count["kind"], &count["value"]), (&json!("value"), &json!(4)));

    let groups = &server.say("t", "average price by make")["result"];
    assert_eq!(groups["kind"], "table");
    assert!(groups["rows"].as_array().unwrap().contains(&json!(["Ford", 10200])), "{groups}");
}

#[test]
fn a_reference_to_nothing_is_null_and_gets_a_question() {
    let server = Server::with_cars();
    let reply = server.say("s", "tell me more about it");
    assert_eq!(reply["status"], "clarify");
    assert_eq!(reply["resolution"]["references"][0].get("resolved_value"), Some(&json!(null)));
    assert_eq!(reply["clarification"]["reason"], "no_referent");
    assert!(reply["clarification"]["options"].as_array().unwrap().iter().all(|option| option.is_string()));
    assert_eq!(server.context("s")["clarification"], reply["clarification"]);
}

#[test]
fn an_empty_result_carries_a_relaxation() {
    let reply = Server::with_cars().say("s", "hybrid BMWs");
    assert_eq!((&reply["status"], &reply["result"]["total"]), (&json!("answered"), &json!(0)));
    assert!(reply["relaxation"]["dropped"].is_string() && reply["relaxation"]["total"].as_u64() > Some(0), "{reply}");
}

#[test]
fn a_set_that_filters_cannot_say_is_marked_incomplete() {
    let reply = Server::with_cars().say("s", "the 3 cheapest cars");
    assert_eq!(item_ids(&reply), ["C09", "C13", "C05"]);
    assert_eq!(reply["filters_complete"], false);
    assert_eq!(reply["query"]["order"], json!({"field": "price", "descending": false}));
}

#[test]
fn a_repeated_request_id_gets_the_same_bytes() {
    let server = Server::with_cars();
    server.say("s", "cars");
    let first = server.post(QUERY, json!({"session_id": "s", "request_id": "r1", "query": "next page"}));
    let again = server.post(QUERY, json!({"sessionId": "s", "requestId": "r1", "query": "next page"}));

    assert_eq!(again.text, first.text);
    assert_eq!(item_ids(&again.ok()), ["C11", "C12", "C13", "C14"]);
    assert_eq!(server.context("s")["query_count"], 2);
}

#[test]
fn now_and_timezone_say_what_today_is() {
    let orders = "id,placed_on,total\nA,2025-03-01,5\nB,2025-03-02,6\n";
    let server = Server::start(Sandbox::new().file("orders.csv", orders), &["--data", "orders.csv"]);
    for (timezone, id) in [("Europe/London", "A"), ("Asia/Tokyo", "B")] {
        let request = json!({"query": "orders placed today", "now": "2025-03-01T23:00:00Z", "timezone": timezone});
        assert_eq!(item_ids(&server.post(QUERY, request).ok()), [id]);
    }
}

#[test]
fn context_and_history_tell_what_happened() {
    let server = Server::with_cars();
    server.say("s", "Fords");
    server.say("s", "the last one");

    let context = server.context("s");
    let focus = json!({"id": "C11", "type": "cars", "label": "Ford Focus"});
    assert_eq!((&context["current_entity"], &context["salient_entities"][0]), (&focus, &focus));
    assert_eq!(context["topic_stack"][0]["query"], context["query"]);
    assert_eq!(context["filters"][0]["value"], "Ford");
    assert_eq!((&context["query_count"], &context["actions_prepared"]), (&json!(2), &json!(0)));
    let time = |key: &str| context[key].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    assert!(time("started_at") <= time("last_active_at"));

    let turns = &server.get("/api/v2/conversation/history?sessionId=s").ok()["turns"];
    assert_eq!(turns, &context["recent_turns"]);
    assert_eq!((&turns[0]["raw_query"], &turns[1]["entity_discussed"]), (&json!("Fords"), &focus));
}

#[test]
fn reset_clears_one_session_only() {
    let server = Server::with_cars();
    server.say("cleared", "Fords");
    server.say("kept", "Fords");
    assert_eq!(
        server.post("/api/v2/conversation/reset", json!({"sessionId": "cleared"})).ok()["session_id"],
        "cleared"
    );

    let context = server.context("cleared");
    assert_eq!(
        (&context["recent_turns"], &context["filters"], &context["warnings"]),
        (&json!([]), &json!([]), &json!([]))
    );
    assert_eq!(server.context("kept")["query_count"], 1);
}

#[test]
fn an_unknown_session_keeps_its_id_and_warns_once() {
    let server = Server::with_cars();
    let first = server.say("mine", "Fords");
    assert_eq!(first["session_id"], "mine");
    assert!(first["warnings"][0].as_str().unwrap().contains("unknown"));
    assert_eq!(server.say("mine", "Audis")["warnings"], json!([]));
}

#[test]
fn with_no_data_a_turn_says_so() {
    let reply = Server::without_data().post(QUERY, json!({"query": "Fords"})).ok();
    assert!(reply["warnings"][0].as_str().unwrap().contains("No data"), "{reply}");
}
