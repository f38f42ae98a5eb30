//! `segue rewrite`, `segue eval` and the route, against the real binary.

use serde_json::{Value, json};

use crate::harness::{Answer, Sandbox, Server, StandIn};

fn line(earlier: &str, query: &str, rewrite: &str) -> Value {
    json!({"id": query, "history": [{"role": "user", "content": earlier}], "query": query, "rewrite": rewrite})
}

fn fees() -> Value {
    line("What are the fees?", "and in Peru?", "What are the fees in Peru?")
}

#[test]
fn a_bad_line_is_reported_by_number_and_the_rest_go_on() {
    let input = format!("\u{FEFF}{}\r\n{{oops\n\n{{\"history\": []}}\n{{\"query\": \" \"}}\n[]\n{}", fees(), fees());
    let run = Sandbox::new().run(&["rewrite"], &input);
    let replies: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let found: Vec<_> =
        replies.iter().map(|reply| json!([reply["line"], reply["id"], reply["resolvedQuery"]])).collect();
    assert_eq!(found, [1, 7].map(|number| json!([number, "and in Peru?", "What are the fees in Peru?"])));

    assert!(!run.succeeded);
    for cause in
        ["line 2: the line is not valid JSON", "line 4: missing field `query`", "line 5: the query is empty", "4 of 6"]
    {
        assert!(run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
}

#[test]
fn eval_scores_a_file_and_can_fail_a_build() {
    let missed = line("What is the fee in Spain?", "and in Peru?", "What is the tax in Peru?");
    let sandbox = Sandbox::new().file("rewrites.jsonl", format!("{}\n{missed}\n", fees()));
    let run = sandbox.run(&["eval", "rewrites.jsonl", "--verbose"], "");
    for part in ["2 follow-ups", "Context F1 50.0", "got:      What is the fee in Peru?", "parallel-ellipsis"] {
        assert!(run.succeeded && run.stdout.contains(part), "{part}: {run:?}");
    }
    assert!(sandbox.run(&["eval", "rewrites.jsonl", "--min", "51"], "").stderr.contains("under the minimum"));
    assert!(sandbox.run(&["eval", "missing.jsonl"], "").stderr.contains("cannot open missing.jsonl"));
}

#[test]
fn the_route_rewrites_a_sent_history_or_a_stored_one() {
    let server = Server::without_data();
    server.post("/api/v1/sessions/s/messages", fees()["history"].clone()).ok();
    for body in [fees(), json!({"query": "and in Peru?", "sessionId": "s"})] {
        let reply = server.post("/api/v1/query/resolve", body).ok();
        assert_eq!(
            (&reply["resolvedQuery"], &reply["method"]),
            (&json!("What are the fees in Peru?"), &json!("local"))
        );
        assert_eq!(reply["resolvedValues"], json!({"and in Peru?": "What are the fees?"}));
    }
}

#[test]
fn a_configured_llm_is_asked_and_its_faults_become_warnings() {
    let said = |content: Value, finish: &str| {
        Answer::of(200, json!({"choices": [{"message": {"content": content}, "finish_reason": finish}]}))
    };
    let faults = [said(Value::Null, "stop"), said(json!("What are"), "length"), said(json!("They are $5."), "stop")];
    let llm = StandIn::after(&faults, move |_| said(json!("<think>hm</think>What are the bank fees in Peru?"), "stop"));
    let sandbox = Sandbox::new().variable("SEGUE_LLM_KEY", "hush");
    let flags = ["--llm-url", &llm.url, "--llm-model", "small", "--accept-confidence", "1"];
    let server = Server::start(sandbox, &flags);
    let resolve = |options: Value| {
        let body = json!({"query": "and in Peru?", "history": fees()["history"], "options": options});
        server.post("/api/v1/query/resolve", body).ok()
    };

    for cause in ["its answer was empty", "its answer was cut off", "it answered instead of asking"] {
        let reply = resolve(Value::Null);
        assert_eq!(
            (&reply["resolvedQuery"], &reply["method"]),
            (&json!("What are the fees in Peru?"), &json!("local"))
        );
        assert_eq!(reply["warnings"], json!([format!("The LLM was not used: {cause}.")]));
    }
    let reply = resolve(Value::Null);
    assert_eq!((&reply["resolvedQuery"], &reply["method"]), (&json!("What are the bank fees in Peru?"), &json!("llm")));
    assert_eq!(resolve(json!({"llm": false}))["method"], "local");
    assert_eq!(llm.received().len(), 4);
}
