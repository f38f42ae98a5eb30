//! Against a receiver that checks signatures with the Standard Webhooks project's own library.

use standardwebhooks::Webhook;

use super::{act, ends, serve};
use crate::harness::{Answer, Received, Server, StandIn};

const SECRET: &str = "whsec_YSBzZWNyZXQgZm9yIHRoZXNlIHRlc3RzIG9ubHk=";
const OTHER_SECRET: &str = "whsec_YW5vdGhlciBzZWNyZXQgZm9yIHRoZXNlIHRlc3Rz";

pub fn contract(request: &Received) -> Answer {
    match Webhook::new(SECRET).unwrap().verify(request.body.as_bytes(), &request.headers) {
        Ok(()) => Answer::of(202, ""),
        Err(error) => Answer::of(401, error),
    }
}

pub fn settings(receiver: &StandIn) -> String {
    format!("email_dispatcher = 'webhook'\nwebhook_url = '{}/hook'\nwebhook_secret = '{SECRET}'", receiver.url)
}

fn with_a_draft(settings: &str) -> Server {
    let server = serve(settings);
    act(&server, "email Alder Joinery about the £40 delivery");
    server
}

#[test]
fn the_action_arrives_signed_and_other_types_go_their_own_way() {
    let receiver = StandIn::start(contract);
    let server = with_a_draft(&settings(&receiver));
    let action = act(&server, "send it");
    act(&server, "message the team about lunch");
    act(&server, "send it");
    let [request] = &receiver.received()[..] else { panic!("not one request") };
    assert_eq!([&action["state"], &action["id"]], ["dispatched", request.header("webhook-id")]);
    assert_eq!(request.json()["type"], "email.approved");
    assert_eq!(request.json()["data"]["body"], action["body"]);
    assert_eq!(server.sandbox().outbox().len(), 1);
}

#[test]
fn a_wrong_secret_fails_and_two_secrets_both_sign() {
    let settings = settings(&StandIn::start(contract));
    ends(&with_a_draft(&settings.replace(SECRET, OTHER_SECRET)), "yes", "failed", "401");
    ends(&with_a_draft(&settings.replace(SECRET, &format!("{OTHER_SECRET} {SECRET}"))), "yes", "dispatched", "");
}

#[test]
fn only_2xx_succeeds_and_a_retry_has_the_same_id() {
    let elsewhere = StandIn::start(contract);
    let receiver = StandIn::after(&[Answer::Redirect(elsewhere.url.clone()), Answer::of(500, "oops")], contract);
    let server = with_a_draft(&settings(&receiver));
    ends(&server, "yes", "failed", "307");
    ends(&server, "yes", "failed", "500, oops");
    ends(&server, "yes", "dispatched", "");
    let requests = receiver.received();
    assert!(requests.iter().all(|request| request.header("webhook-id") == requests[0].header("webhook-id")));
    assert!(elsewhere.received().is_empty());
}

#[test]
fn an_endpoint_that_is_gone_is_not_called_again() {
    let receiver = StandIn::after(&[Answer::of(410, "")], contract);
    let server = with_a_draft(&settings(&receiver));
    ends(&server, "yes", "failed", "410");
    ends(&server, "yes", "failed", "gone");
    assert_eq!(receiver.received().len(), 1);
}

#[test]
fn a_receiver_that_was_never_reached_is_a_sure_failure() {
    // It hangs up on the TLS handshake, before any of the request is sent.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let server =
        with_a_draft(&format!("email_dispatcher = 'webhook'\nwebhook_url = '{url}'\nwebhook_secret = '{SECRET}'"));
    ends(&server, "yes", "failed", "could not be reached");
}
