use segue_adapters::snapshot::{export, restore};
use segue_core::{State, Waiting};
use segue_ports::Session;
use serde_json::{Value, json};

use crate::sample;

/// Never regenerate this: every later release must still open it.
fn version_1() -> Value {
    serde_json::from_str(include_str!("fixtures/session-v1.json")).unwrap()
}

fn exported() -> Session {
    Session { receipts: Vec::new(), ..sample::session(4) }
}

fn error_with(pointer: &str, value: Value) -> String {
    let mut document = version_1();
    *document.pointer_mut(pointer).unwrap() = value;
    restore(document).unwrap_err().to_string()
}

#[test]
fn version_1_opens() {
    assert_eq!(restore(version_1()).unwrap(), exported());
}

#[test]
fn export_writes_version_1_without_receipts() {
    assert_eq!(export(&sample::session(4)), version_1());
}

/// Nor this one.
fn version_1_with_actions() -> Value {
    serde_json::from_str(include_str!("fixtures/session-v1-actions.json")).unwrap()
}

#[test]
fn version_1_keeps_its_actions_whole() {
    let session = restore(version_1_with_actions()).unwrap();
    assert_eq!(session.state.agenda.actions[0].brief.due.as_ref().unwrap().rfc_3339(), "2027-04-01T15:00:00+01:00");
    assert_eq!(export(&session), version_1_with_actions());
}

#[test]
fn version_1_opens_without_any_optional_part() {
    let document: Value = serde_json::from_str(include_str!("fixtures/session-v1-bare.json")).unwrap();
    let session = restore(document.clone()).unwrap();
    assert_eq!((&session.state, export(&session)), (&State::default(), document));
}

#[test]
fn version_1_keeps_what_it_remembers_of_documents() {
    let document: Value = serde_json::from_str(include_str!("fixtures/session-v1-documents.json")).unwrap();
    let session = restore(document.clone()).unwrap();
    assert_eq!(session.state.study.situation["place"], "Canada");
    assert_eq!(export(&session), document);
}

#[test]
fn an_action_id_cannot_be_a_path() {
    let mut document = version_1_with_actions();
    document["state"]["agenda"]["actions"][0]["id"] = json!("../elsewhere");
    assert!(restore(document).unwrap_err().to_string().contains("state.agenda.actions[0].id"));
}

#[test]
fn a_waiting_relaxation_survives() {
    let mut session = exported();
    session.state.waiting = Some(Waiting::Relaxation(sample::trees()));
    assert_eq!(restore(export(&session)).unwrap(), session);
}

#[test]
fn receipts_are_not_taken_from_a_client() {
    let mut document = version_1();
    document["receipts"] = json!([{"requestId": "r1", "reply": "made up"}]);
    assert_eq!(restore(document).unwrap().receipts, []);
}

#[test]
fn a_newer_version_is_named() {
    let error = restore(json!({"version": 2, "shape": "unknown"})).unwrap_err();
    assert_eq!(error.to_string(), "the snapshot has version 2, but this release of Segue reads only up to version 1");
}

#[test]
fn a_document_without_a_version_is_malformed() {
    for document in [json!(null), json!([1]), json!({}), json!({"version": 0}), json!({"version": "1"})] {
        assert!(restore(document).unwrap_err().to_string().contains("needs a \"version\""));
    }
}

#[test]
fn a_malformed_part_is_located() {
    for (pointer, value, place) in [
        ("/startedAt", json!("yesterday"), "startedAt"),
        ("/queryCount", json!(u64::MAX), "queryCount"),
        ("/state/topics/7/shown/offset", json!(-1), "state.topics[7].shown.offset"),
        ("/state/editions/trees", json!("first"), "state.editions.trees"),
        ("/messages/1/filters/0/operator", json!("near"), "messages[1].filters[0].operator"),
        ("/messages/1/filters/0/value", json!({"date": "soon"}), "messages[1].filters[0].value"),
    ] {
        let error = error_with(pointer, value);
        assert!(error.starts_with(&format!("the snapshot is malformed: {place}: ")), "{error}");
    }
}
