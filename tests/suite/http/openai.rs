//! The model `segue` over whole histories. `tests/clients` has the real clients.

use serde_json::{Value, json};

use crate::harness::{Client, Sandbox, Server};

const ROUTE: &str = "/v1/chat/completions";
const DRAFT: &str = "email Acme Joinery about the new prices";

/// The user's and the assistant's lines in turn.
fn complete(client: &Client, lines: &[&str]) -> String {
    let roles = ["user", "assistant"].into_iter().cycle();
    let messages: Vec<_> = roles.zip(lines).map(|(role, content)| json!({"role": role, "content": content})).collect();
    let completion = client.post(ROUTE, json!({"model": "segue", "messages": messages})).ok();
    completion["choices"][0]["message"]["content"].as_str().unwrap().to_owned()
}

fn agency(sandbox: Sandbox) -> Server {
    Server::start(sandbox, &["--demo", "agency"])
}

#[test]
fn any_earlier_point_can_be_taken_up_again_whether_or_not_it_is_stored() {
    let server = Server::with_cars();
    let listed = complete(&server, &["BMWs"]);
    assert!(listed.contains("| 1 | BMW 1 Series |"), "{listed}");
    complete(&server, &["BMWs", &listed, "what about Fords?"]);
    for reply in [listed.as_str(), "some other words"] {
        assert!(complete(&server, &["BMWs", reply, "the mileage of the second one"]).contains("22,000"));
    }
}

#[test]
fn a_history_sends_once_however_often_it_is_played() {
    let server = agency(Sandbox::new());
    let preview = complete(&server, &[DRAFT]);
    let sent = complete(&server, &[DRAFT, &preview, "send it"]);
    assert!(sent.contains("outbox"), "{sent}");

    let server = agency(server.kill());
    complete(&server, &[DRAFT]);
    complete(&server, &[DRAFT, &preview, "send it"]);
    complete(&server, &[DRAFT, &preview, "send it", &sent, "send it again"]);
    complete(&server, &[DRAFT, &preview, "send it", "altered", "show me clients"]);
    assert_eq!(server.sandbox().outbox().len(), 1);

    // The same words in a new conversation are a new draft, even where the front end has dropped their start.
    complete(&server, &["", &complete(&server, &[DRAFT]), "send it"]);
    assert_eq!(server.sandbox().outbox().len(), 2);
}

#[test]
fn a_draft_that_is_not_stored_must_be_seen_again() {
    let server = agency(Sandbox::new());
    let shown = complete(&server, &[DRAFT, "Shall I send it?", "yes"]);
    assert!(shown.contains("Nothing was sent") && shown.contains("new prices"), "{shown}");
    for earlier in [&[DRAFT, "Shall I?", "yes", "Sent."][..], &[DRAFT, "Shall I?"]] {
        let aside = complete(&server, &[earlier, &["thanks"]].concat());
        complete(&server, &[earlier, &["thanks", &aside, "send it"]].concat());
    }
    assert_eq!(server.sandbox().outbox(), []);

    complete(&server, &[DRAFT, "Shall I send it?", "yes", &shown, "yes"]);
    assert_eq!(server.sandbox().outbox().len(), 1);
}

#[test]
fn another_owner_s_reference_names_nothing() {
    let server = agency(Sandbox::new().variable("SEGUE_API_KEYS", "ann:a,bob:b"));
    let preview = complete(&server.with_key("a"), &[DRAFT]);
    assert!(!complete(&server.with_key("b"), &["hello", &preview, "send it"]).contains("Acme"));
    assert_eq!(server.sandbox().outbox(), []);
}

#[test]
fn a_failure_is_a_problem_that_openai_s_clients_can_read() {
    let server = Server::without_data();
    let user = json!([{"role": "user", "content": "hi"}]);
    for (body, status, code) in [
        (json!({"model": "other", "messages": user}), 404, "model_not_found"),
        (json!({"model": "segue", "messages": []}), 400, "invalid_request"),
        (json!({"model": "segue", "messages": [{"role": "user", "content": 7}]}), 400, "invalid_request"),
    ] {
        let response = server.post(ROUTE, body);
        let error = serde_json::from_str::<Value>(&response.text).unwrap()["error"].take();
        assert_eq!([&error["message"], &error["code"]], [&response.problem(status, code), code]);
    }
}
