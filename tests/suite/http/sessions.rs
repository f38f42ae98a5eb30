use serde_json::json;

use crate::harness::{Sandbox, Server, item_ids};

#[test]
fn a_session_survives_the_server_being_killed() {
    let server = Server::with_cars();
    server.say("s", "BMWs under £20k");

    let reply = Server::start(server.kill(), &["--data", "cars.csv"]).say("s", "cheaper ones");
    assert_eq!(reply["warnings"], json!([]));
    assert_eq!(item_ids(&reply), ["C01", "C03"]);
}

#[test]
fn an_export_restores_under_another_id_on_another_server() {
    let (here, there) = (Server::with_cars(), Server::with_cars());
    here.say("s", "Audis");
    there.say("copy", "Fords");
    let exported = here.get("/api/v1/sessions/s").ok();
    assert_eq!((&exported["sessionId"], &exported["warnings"]), (&json!("s"), &json!([])));

    assert_eq!(there.put("/api/v1/sessions/copy", exported).ok(), json!({"sessionId": "copy"}));
    assert_eq!(there.context("copy")["started_at"], here.context("s")["started_at"]);
    assert_eq!(item_ids(&there.say("copy", "the second one")), ["C06"]);
}

#[test]
fn a_session_restored_over_other_data_forgets_with_a_warning() {
    let cars = Server::with_cars();
    cars.say("s", "Audis");
    let hats = Server::start(Sandbox::new().file("hats.csv", "id,brim\nH1,wide\n"), &["--data", "hats.csv"]);
    hats.put("/api/v1/sessions/s", cars.get("/api/v1/sessions/s").ok()).ok();

    let reply = hats.say("s", "the second one");
    assert_eq!(reply["status"], "clarify");
    assert!(reply["warnings"][0].as_str().unwrap().contains("data has changed"), "{reply}");
}

#[test]
fn a_bad_snapshot_leaves_the_session_as_it_was() {
    let server = Server::with_cars();
    server.say("s", "Audis");
    let before = server.get("/api/v1/sessions/s").ok();
    let mut from_the_future = before.clone();
    from_the_future["snapshot"]["version"] = 999.into();

    assert!(server.put("/api/v1/sessions/s", from_the_future).problem(400, "invalid_snapshot").contains("999"));
    server.put("/api/v1/sessions/s", json!({"snapshot": [1]})).problem(400, "invalid_snapshot");
    server.put("/api/v1/sessions/s", json!({})).problem(400, "invalid_request");
    assert_eq!(server.get("/api/v1/sessions/s").ok(), before);
}

#[test]
fn an_erased_session_is_unknown() {
    let server = Server::with_cars();
    server.say("s", "Audis");
    assert_eq!(server.delete("/api/v1/sessions/s").ok(), json!({"sessionId": "s", "erased": true}));

    let exported = server.get("/api/v1/sessions/s");
    assert!(!exported.text.contains("Audi"));
    assert!(exported.ok()["warnings"][0].as_str().unwrap().contains("unknown"));
    assert_eq!(server.delete("/api/v1/sessions/s").ok()["erased"], false);
}

#[test]
fn simultaneous_turns_of_one_session_all_count() {
    let server = Server::with_cars();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| server.say("s", "Audis"));
        }
    });
    assert_eq!(server.context("s")["query_count"], 8);
}
