//! Against a stand-in that follows Slack's documentation of incoming webhooks.

use std::time::{Duration, Instant};

use super::{SESSION, act, ends, prepare_for, serve};
use crate::harness::{Answer, Received, Server, StandIn};

const PATH: &str = "/services/T1/B1/hush";

fn contract() -> impl FnMut(&Received) -> Answer {
    let mut last_post: Option<Instant> = None;
    move |request| match request.json()["text"].as_str() {
        _ if request.path != PATH => Answer::of(404, format!("no_service at {}", request.path)),
        None | Some("") => Answer::of(400, "no_text"),
        _ if last_post.is_some_and(|last| last.elapsed() < Duration::from_secs(1)) => Answer::RateLimited("60"),
        _ => {
            last_post = Some(Instant::now());
            Answer::of(200, "ok")
        }
    }
}

fn posting_to(slack: &StandIn, path: &str) -> Server {
    serve(&format!("message_dispatcher = 'slack'\nslack_webhook_url = '{}{path}'", slack.url))
}

#[test]
fn markup_in_a_record_stays_text() {
    let slack = StandIn::start(contract());
    let server = posting_to(&slack, PATH);
    prepare_for(&server, "message", "C4");
    ends(&server, "send it", "dispatched", "");
    assert_eq!(slack.received()[0].json()["text"], "Hi Damson &lt;!channel&gt; &amp; Co, do you have a moment?");
}

#[test]
fn several_messages_keep_to_the_rate_limit() {
    let slack = StandIn::start(contract());
    let server = posting_to(&slack, PATH);
    act(&server, "message the clients in Leeds about the fair");
    let reply = server.say(SESSION, "yes");
    assert_eq!([&reply["actions"][0]["state"], &reply["actions"][1]["state"]], ["dispatched"; 2], "{reply}");
}

#[test]
fn an_error_is_named_without_the_secret_url() {
    let slack = StandIn::after(&[Answer::of(410, "channel_is_archived")], contract());
    let server = posting_to(&slack, "/services/T1/B1/old-hush");
    act(&server, "tell the team that lunch is here");
    ends(&server, "yes", "failed", "Slack answered 410, channel_is_archived");
    ends(&server, "yes", "failed", "no_service at …");
}

#[test]
fn a_page_that_is_not_slacks_is_no_success() {
    let server = posting_to(&StandIn::start(|_| Answer::of(200, "<html>Please log in")), PATH);
    act(&server, "tell the team that lunch is here");
    ends(&server, "yes", "unknown", "answered 200");
}
