//! The action route.

use serde_json::{Value, json};

use super::{ROUTE, SESSION, act, prepare_for, serve, serve_in};

fn decision(action: &Value, decision: &str) -> Value {
    json!({"sessionId": SESSION, "actionId": action["id"], "decision": decision})
}

#[test]
fn details_prepare_an_action_that_the_conversation_can_edit() {
    let server = serve("");
    let details = json!({
        "action_type": "meeting", "target_entity": "Alder Joinery", "intent": "follow_up",
        "specific_instructions": "Bring the plans.", "time_reference": "Friday at 3pm", "urgency": "urgent",
    });
    let request = json!({"session_id": SESSION, "action_details": details, "now": "2026-03-11T10:00:00+01:00"});
    let reply = server.post(ROUTE, request).ok();
    assert_eq!(reply["status"], "confirm");
    let expected = json!({
        "action_type": "meeting", "kind": "calendar_event", "state": "prepared", "intent": "follow_up",
        "target_entity": {"id": "C1", "type": "clients", "label": "Alder Joinery"}, "urgency": "urgent",
        "specific_instructions": "Bring the plans.", "time_reference": "Friday at 3pm",
        "due": "2026-03-13T15:00:00+01:00", "revision": 1, "error": null,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(reply["action"][field], *value, "{field}");
    }

    let edited = act(&server, "make it Thursday");
    assert_eq!((&edited["due"], &edited["revision"]), (&json!("2026-03-12T15:00:00+01:00"), &json!(2)));
    let mut stale = decision(&edited, "approve");
    stale["revision"] = json!(1);
    assert!(server.post(ROUTE, stale).problem(409, "stale_revision").contains("revision 2"));
    assert_eq!(server.sandbox().outbox(), []);
}

#[test]
fn drafts_survive_a_restart_and_the_counters_follow() {
    let server = serve("");
    let (kept, dropped) = (prepare_for(&server, "email", "C1"), prepare_for(&server, "message", "C4"));
    let server = serve_in(server.kill());
    assert_eq!(server.context(SESSION)["waiting_actions"], json!([kept, dropped]));

    assert_eq!(server.post(ROUTE, decision(&dropped, "dismiss")).ok()["action"]["state"], "dismissed");
    server.post(ROUTE, decision(&dropped, "approve")).problem(409, "action_dismissed");
    assert_eq!(server.post(ROUTE, decision(&kept, "approve")).ok()["status"], "acknowledged");
    assert_eq!(server.post(ROUTE, decision(&kept, "dismiss")).ok()["action"]["state"], "dispatched");
    let context = server.context(SESSION);
    assert_eq!([&context["actions_prepared"], &context["actions_dispatched"]], [2, 1]);
    assert_eq!(context["waiting_actions"], json!([]));
}

#[test]
fn a_missing_target_is_asked_for_and_words_may_answer() {
    let server = serve("");
    let reply = server.post(ROUTE, json!({"session_id": SESSION, "action_details": {"action_type": "email"}})).ok();
    assert_eq!(reply["status"], "clarify");
    assert_eq!(act(&server, "Alder Joinery")["target_entity"]["id"], "C1");
}

#[test]
fn a_bad_request_names_its_cause() {
    let server = serve("");
    let action = prepare_for(&server, "email", "C1");
    for (details, cause) in [
        (json!({"action_type": "fax"}), "email, task, meeting, message"),
        (json!({"action_type": "email", "intent": "gossip"}), "follow_up"),
        (json!({"action_type": "task", "time_reference": "one day"}), "\"one day\" is not a time"),
        (json!({"action_type": "email", "target_entity": {"type": "clients", "id": "C9"}}), "no record \"C9\""),
    ] {
        assert!(server.post(ROUTE, json!({"action_details": details})).problem(400, "invalid_action").contains(cause));
    }
    let misspelt = json!({"session_id": SESSION, "action_id": action["id"], "decision": "approve", "revison": 9});
    for (request, cause) in [(json!({}), "either"), (decision(&action, "maybe"), "approve"), (misspelt, "revison")] {
        assert!(server.post(ROUTE, request).problem(400, "invalid_request").contains(cause));
    }
    let elsewhere = json!({"session_id": "other", "action_id": action["id"], "decision": "approve"});
    server.post(ROUTE, elsewhere).problem(404, "action_not_found");
    assert_eq!(server.sandbox().outbox(), []);
}
