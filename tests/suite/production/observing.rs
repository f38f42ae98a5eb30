//! Request ids, the log and the metrics.

use serde_json::{Value, json};

use super::{ask, serve};
use crate::harness::{Answer, Client, Sandbox, Server, StandIn};

/// The sum of the series that start so.
fn metric(client: &Client, start: &str) -> f64 {
    let text = client.get("/metrics").text;
    let values = text.lines().filter(|line| line.starts_with(start)).filter_map(|line| line.rsplit(' ').next());
    values.map(|value| value.parse::<f64>().unwrap()).sum()
}

#[test]
fn every_answer_has_a_request_id_and_a_safe_one_is_kept() {
    let server = serve("");
    let id = |client: &Client| client.get("/nowhere").headers["x-request-id"].to_str().unwrap().to_owned();
    assert_ne!(id(&server), id(&server));
    assert_eq!(id(&server.with("x-request-id", "trace-7")), "trace-7");
    assert!(!id(&server.with("x-request-id", "two words")).contains("words"));
}

#[cfg(unix)]
#[test]
fn the_log_is_json_without_users_words_or_keys() {
    let settings = "api_keys = 'ann:hush-hush'\nlog_format = 'json'\nlog_requests = true";
    let server =
        Server::start(Sandbox::new().file("segue.toml", settings), &["--data", "cars.csv", "--demo", "handbook"]);
    let ann = server.with_key("hush-hush").with("x-request-id", "trace-7");
    ann.say("private-id", "how much leave does Agatha get?");
    ann.post("/api/v2/conversation/filters", json!({"remove": ["Agatha"]})).problem(400, "invalid_filter");
    ask(&server.with_key("hush-wrong"), "s", "Agatha").problem(401, "unauthorized");

    let (_, log) = server.terminate();
    assert!(["gatha", "hush", "private-id"].iter().all(|secret| !log.contains(secret)), "{log}");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for message in ["searched the documents", "request answered"] {
        let line = lines.iter().find(|line| line["message"] == message).unwrap();
        assert_eq!([&line["span"]["request_id"], &line["span"]["owner"]], ["trace-7", "ann"]);
    }
}

#[test]
fn the_metrics_count_stages_turns_clarifications_and_llm_calls() {
    let llm = StandIn::start(|_| Answer::of(400, "{}"));
    let server = serve(&format!("llm_model = 'm'\nllm_url = '{}'", llm.url));
    for said in ["BMWs", "cheaper ones", "hmm, those doohickeys but Ford", "the ninth one"] {
        server.say("s", said);
    }
    for (series, expected) in [
        ("segue_turns_total", 4.0),
        (r#"segue_turns_total{method="unchanged",status="answered"}"#, 1.0),
        (r#"segue_clarifications_total{reason="past_the_end"}"#, 1.0),
        (r#"segue_llm_calls_total{outcome="failed"}"#, 1.0),
        (r#"segue_stage_seconds_count{stage="parse"}"#, 4.0),
        (r#"segue_stage_seconds_count{stage="save"}"#, 4.0),
        (r#"segue_request_seconds_count{route="/api/v2/conversation/query",status="200"}"#, 4.0),
    ] {
        assert_eq!(metric(&server, series), expected, "{series}");
    }
}

#[test]
fn the_metrics_count_refinements() {
    let server = Server::start(Sandbox::new(), &["--demo", "handbook"]);
    let refinements = server.say("s", "what is the polcy on expnses?")["retrieval"]["refinement_count"].as_f64();
    assert!(refinements > Some(0.0));
    assert_eq!(Some(metric(&server, "segue_refinements_total")), refinements);
}
