use super::assert_refused;
use crate::harness::{Sandbox, Server, item_ids};

#[test]
fn piped_input_is_one_turn_a_line() {
    let run = Sandbox::new().run(&["chat", "--data", "cars.csv"], "Toyotas\nwhat's the mileage on the second one?\n");
    assert!(run.succeeded && run.stdout.contains("Corolla") && run.stdout.contains("47,000"), "{run:?}");
    assert!(!run.stdout.contains('\u{1b}'), "a pipe gets no colours");
}

#[test]
fn json_is_one_reply_a_line() {
    let replies =
        Sandbox::new().run(&["chat", "--data", "cars.csv", "--json"], "BMWs under £20k\n\ncheaper ones").replies();
    assert_eq!(replies.len(), 2);
    assert_eq!(replies[0]["session_id"], replies[1]["session_id"]);
    assert_eq!(item_ids(&replies[1]), ["C01", "C03"]);
}

#[test]
fn with_no_command_and_no_source_the_demo_opens() {
    let replies = Sandbox::new().run(&["--json"], "Show me BMW cars\nUnder £20k with leather\n").replies();
    assert_eq!(replies[1]["result"]["type"], "vehicles");
    assert_eq!(replies[1]["filters"].as_array().unwrap().len(), 3, "{}", replies[1]);
    assert!(!item_ids(&replies[1]).is_empty());
}

#[test]
fn a_session_resumes_in_another_run_and_on_the_server() {
    let (sandbox, arguments) = (Sandbox::new(), ["chat", "--data", "cars.csv", "--json", "--session", "s"]);
    sandbox.run(&arguments, "Audis\n").replies();
    assert_eq!(item_ids(&sandbox.run(&arguments, "the second one\n").replies()[0]), ["C06"]);
    assert_eq!(Server::start(sandbox, &["--data", "cars.csv"]).context("s")["query_count"], 2);
}

#[test]
fn a_bad_session_id_has_the_code_that_the_api_gives_it() {
    assert_refused(&Sandbox::new().run(&["chat", "--session", "two words"], "Audis\n"), "invalid_session_id", &[]);
}
