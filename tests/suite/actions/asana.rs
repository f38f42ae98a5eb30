//! Against a stand-in that follows Asana's OpenAPI definition of creating a task.

use serde_json::json;

use super::{SESSION, act, ends, serve};
use crate::harness::{Answer, Received, Server, StandIn};

const TOKEN: &str = "2/1200/hush";

fn contract(request: &Received) -> Answer {
    let error = |status, message: &str| Answer::of(status, json!({"errors": [{"message": message}]}));
    let task = &request.json()["data"];
    if request.path != "/api/1.0/tasks" {
        error(404, "No matching route for request")
    } else if request.header("authorization") != format!("Bearer {TOKEN}") {
        error(401, &format!("Not Authorized: {}", request.header("authorization")))
    } else if !(task["workspace"].is_string() || task["projects"][0].is_string() || task["parent"].is_string()) {
        error(400, "You should specify one of workspace, parent, projects")
    } else if task["due_on"].is_string() && task["due_at"].is_string() {
        error(400, "You may only provide one of due_on or due_at")
    } else {
        Answer::of(201, json!({"data": {"gid": "77", "permalink_url": "https://app.asana.com/0/5/77"}}))
    }
}

fn with_a_task(asana: &StandIn, settings: &str) -> Server {
    let server = serve(&format!("task_dispatcher = 'asana'\nasana_url = '{}/api/1.0'\n{settings}", asana.url));
    act(&server, "create a task to call Alder Joinery by Friday");
    server
}

fn in_a_project(asana: &StandIn) -> Server {
    with_a_task(asana, &format!("asana_token = '{TOKEN}'\nasana_project = 5\ndispatch_timeout = '3s'"))
}

#[test]
fn a_day_is_a_date_and_a_time_is_in_utc() {
    let asana = StandIn::start(contract);
    let server = in_a_project(&asana);
    assert!(server.say(SESSION, "yes")["reply"].as_str().unwrap().contains("https://app.asana.com/0/5/77"));
    let task = json!({"projects": ["5"], "name": "Call Alder Joinery", "notes": "Alder Joinery: email alder@example.com", "due_on": "2026-03-13"});
    assert_eq!(asana.received()[0].json()["data"], task);

    act(&server, "remind me to order paper tomorrow at 9am");
    ends(&server, "yes", "dispatched", "");
    assert_eq!(asana.received()[0].json()["data"]["due_at"], "2026-03-12T08:00:00Z");
}

#[test]
fn a_bad_token_fails_and_is_not_repeated_to_the_user() {
    let server = with_a_task(&StandIn::start(contract), "asana_token = 'wrong-hush'\nasana_workspace = 9");
    ends(&server, "yes", "failed", "Asana answered 401, Not Authorized: Bearer …");
}

#[test]
fn a_short_rate_limit_is_waited_out_and_a_long_one_reported() {
    let asana = StandIn::after(&[Answer::RateLimited("30"), Answer::RateLimited("0")], contract);
    let server = in_a_project(&asana);
    ends(&server, "yes", "failed", "a wait of 30s");
    ends(&server, "try again", "dispatched", "");
    assert_eq!(asana.received().len(), 3);
}

#[test]
fn a_request_with_no_sure_answer_is_never_repeated() {
    for fault in [Answer::Silence, Answer::HangUp, Answer::of(500, "")] {
        let asana = StandIn::after(&[fault], contract);
        let server = in_a_project(&asana);
        for said in ["yes", "send it"] {
            ends(&server, said, "unknown", "Asana");
        }
        assert_eq!(asana.received().len(), 1);
    }
}
