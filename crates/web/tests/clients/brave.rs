use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use segue_ports::WebSearch;
use serde_json::{Value, json};

use crate::stand_in::{Answer, Received, StandIn};
use crate::{KEY, client, dead_url, failure, result};

const SECOND_SPENT: Answer =
    Answer::Headers(429, &[("X-RateLimit-Remaining", "0, 900"), ("X-RateLimit-Reset", "1, 86400")]);

fn brave(url: &str) -> Arc<dyn WebSearch> {
    client(&[("brave_key", KEY), ("brave_url", url)])
}

fn parameters(request: &Received) -> HashMap<String, String> {
    url::form_urlencoded::parse(request.path.split_once('?').unwrap().1.as_bytes()).into_owned().collect()
}

fn error(status: u16, code: &str, detail: &str) -> Answer {
    Answer::of(status, json!({"type": "ErrorResponse", "error": {"code": code, "detail": detail}}))
}

fn found(results: Value) -> Answer {
    Answer::of(200, json!({"type": "search", "web": {"results": results}}))
}

fn contract(request: &Received) -> Answer {
    let parameters = parameters(request);
    let (query, count) = (&parameters["q"], parameters["count"].parse().unwrap());
    if request.method != "GET" || !request.path.starts_with("/res/v1/web/search?") {
        Answer::of(404, "")
    } else if request.header("x-subscription-token") != KEY {
        error(422, "SUBSCRIPTION_TOKEN_INVALID", "The provided subscription token is invalid.")
    } else if query.chars().count() > 400 || query.split(' ').count() > 50 || !(1..=20).contains(&count) {
        error(422, "VALIDATION", "Unable to validate request parameter(s)")
    } else {
        found(json!([
            {"title": "Q&amp;A", "url": "https://a.invalid/?a&copy=1", "description": "It&#x27;s <strong>Vec&lt;T&gt;</strong>"},
            {"title": "No page", "url": "javascript:void(0)"},
            {"title": "Two\nlines\u{1b}", "url": "https://b.invalid/"},
            {"title": "Long", "url": "https://c.invalid/", "description": "é".repeat(9000)},
        ]))
    }
}

#[tokio::test]
async fn results_are_plain_bounded_and_no_more_than_asked_for() {
    let server = StandIn::start(contract);
    let expected =
        [result("Q&A", "https://a.invalid/?a&copy=1", "It's Vec<T>"), result("Two lines", "https://b.invalid/", "")];
    assert_eq!(brave(&server.url).search("C++ & café", 2).await.unwrap(), expected);
    let sent = parameters(&server.received()[0]);
    assert_eq!([&sent["q"], &sent["text_decorations"]], ["C++ & café", "false"]);
    assert_eq!(brave(&server.url).search("long", 99).await.unwrap()[2].text.chars().count(), 2000);
}

#[tokio::test]
async fn the_query_is_cut_to_both_limits() {
    let server = StandIn::start(contract);
    for (query, length) in [("a ".repeat(80), 99), ("étonnamment ".repeat(45), 395), ("語".repeat(500), 400)] {
        brave(&server.url).search(&query, 1).await.unwrap();
        assert_eq!(parameters(&server.received()[0])["q"].chars().count(), length);
    }
    assert_eq!(brave(&server.url).search(" ", 1).await, Ok(Vec::new()));
    assert!(server.received().is_empty());
}

#[tokio::test]
async fn a_reply_without_web_has_no_results() {
    let server = StandIn::start(|_| Answer::of(200, json!({"type": "search"})));
    assert_eq!(brave(&server.url).search("ferries", 3).await, Ok(Vec::new()));
}

#[tokio::test]
async fn each_fault_is_named_and_not_retried() {
    let elsewhere = StandIn::start(contract);
    let month_spent = Answer::Headers(429, &[("X-RateLimit-Remaining", "0, 0"), ("X-RateLimit-Reset", "1, 86400")]);
    for (fault, message) in [
        (error(422, "SUBSCRIPTION_TOKEN_INVALID", KEY), "does not accept brave_key"),
        (error(422, "VALIDATION", "Bad q."), "does not accept the query: Bad q"),
        (error(500, "INTERNAL", &format!("{KEY} broke it")), "answered with status 500: … broke it"),
        (Answer::of(502, "<html>"), "answered with status 502"),
        (month_spent, "allows this key no more searches for now"),
        (Answer::Redirect(elsewhere.url.clone()), "answered with status 307: a redirect, which is not followed"),
        (Answer::of(200, "<html>"), "sent a reply that is not JSON"),
        (found(json!("x".repeat(5 << 20))), "sent a reply that is too long"),
    ] {
        let server = StandIn::after(&[fault], contract);
        assert_eq!(failure(&brave(&server.url), "ferries").await, format!("Brave Search {message}"));
    }
    assert!(elsewhere.received().is_empty());
}

#[tokio::test]
async fn a_rate_limit_is_waited_out_once() {
    let no_monthly_limit =
        &[("X-RateLimit-Limit", "1, 0"), ("X-RateLimit-Remaining", "0, 0"), ("X-RateLimit-Reset", "1, 86400")];
    let (server, started) = (StandIn::after(&[Answer::Headers(429, no_monthly_limit)], contract), Instant::now());
    assert!(brave(&server.url).search("ferries", 3).await.is_ok());
    assert!(started.elapsed() >= Duration::from_secs(1));

    let server = StandIn::start(|_| SECOND_SPENT);
    assert!(failure(&brave(&server.url), "ferries").await.contains("no more searches"));
    assert_eq!(server.received().len(), 2);
}

#[tokio::test]
async fn a_stall_ends_at_the_deadline_which_covers_the_retry() {
    let (server, started) = (StandIn::after(&[SECOND_SPENT], |_| Answer::Silence), Instant::now());
    let brave = client(&[("brave_key", KEY), ("brave_url", &server.url), ("search_deadline", "2s")]);
    assert_eq!(failure(&brave, "ferries").await, "Brave Search did not answer within 2s");
    assert!(started.elapsed() < Duration::from_secs(3));
}

#[tokio::test]
async fn an_outage_is_told_without_the_url() {
    for url in [dead_url(), StandIn::start(|_| Answer::HangUp).url] {
        let message = failure(&brave(&format!("{url}/path-secret?token=query-secret")), "ferries").await;
        assert!(message.starts_with("Brave Search could not be reached") && !message.contains("secret"), "{message}");
    }
}
