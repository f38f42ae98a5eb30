//! Servers that are slow, overloaded, down or indiscreet.

use std::sync::mpsc;
use std::task::{Context, Waker};

use segue_ports::LlmError;
use serde_json::json;

use super::adapters::{KEY, PROVIDERS, always, ask, error, llm, prompt, recovering, says};
use crate::harness::{Answer, StandIn};

const AT_ONCE: &[(&str, &str)] = &[("retry-after-ms", "0")];

fn rejected(status: u16, reason: &str) -> Result<String, LlmError> {
    Err(LlmError::Rejected { status, reason: reason.to_owned() })
}

#[tokio::test]
async fn a_passing_fault_is_tried_again() {
    for provider in PROVIDERS {
        let others = [
            Answer::RateLimited("0"),
            Answer::HangUp,
            Answer::Headers(429, &[("retry-after-ms", "1.5"), ("retry-after", "3600")]),
            Answer::Headers(429, &[("retry-after-ms", "-1"), ("retry-after", "soon")]),
            Answer::Headers(403, &[("x-should-retry", "true"), ("retry-after-ms", "0")]),
        ];
        for fault in [408, 409, 500, 529].map(|status| Answer::Headers(status, AT_ONCE)).into_iter().chain(others) {
            let server = recovering(provider, &[fault]);
            assert_eq!(ask(&llm(provider, &server, &[])).await.unwrap(), "Hi");
            assert_eq!(server.received().len(), 2);
        }
    }
}

#[tokio::test]
async fn a_lasting_fault_is_not() {
    let quota = json!({"error": {"message": "You exceeded your quota.", "code": "insufficient_quota"}});
    let gemini = json!([{"error": {"code": 400, "message": "API key not valid."}}]);
    for provider in PROVIDERS {
        for (fault, outcome) in [
            (Answer::of(429, &quota), rejected(429, "You exceeded your quota")),
            (Answer::of(400, &gemini), rejected(400, "API key not valid")),
            (Answer::of(404, json!({"error": "no such model"})), rejected(404, "no such model")),
            (Answer::of(403, "<html>Forbidden"), rejected(403, "")),
            (error(200, "upstream failed"), rejected(200, "upstream failed")),
            (Answer::Headers(503, &[("x-should-retry", "false")]), rejected(503, "")),
            // These waits would end after the deadline.
            (Answer::RateLimited("3600"), Err(LlmError::RateLimited)),
            (Answer::RateLimited("18446744073709551615"), Err(LlmError::RateLimited)),
        ] {
            let server = recovering(provider, &[fault]);
            assert_eq!(ask(&llm(provider, &server, &[])).await, outcome);
            assert_eq!(server.received().len(), 1);
        }
    }
}

#[tokio::test]
async fn a_stall_ends_at_the_deadline() {
    for provider in PROVIDERS {
        let llm = llm(provider, &always(Answer::Silence), &[("llm_deadline", "200ms")]);
        assert_eq!(ask(&llm).await, Err(LlmError::Timeout));
    }
}

#[tokio::test]
async fn a_service_that_keeps_failing_is_left_alone() {
    for provider in PROVIDERS {
        let server = always(Answer::Headers(503, AT_ONCE));
        let llm = llm(provider, &server, &[]);
        for _ in 0..3 {
            assert_eq!(ask(&llm).await, rejected(503, ""));
            assert_eq!(server.received().len(), 3);
        }
        assert_eq!(ask(&llm).await, Err(LlmError::CircuitOpen));
        assert!(server.received().is_empty());
    }
}

#[tokio::test]
async fn a_wrong_key_is_reported_every_time() {
    let llm = llm("openai", &always(error(401, "Incorrect API key provided: sk-hu******6789.")), &[]);
    for _ in 0..5 {
        assert_eq!(ask(&llm).await.unwrap_err().to_string(), "it answered 401, Incorrect API key provided: …");
    }
}

#[tokio::test]
async fn overload_is_refused() {
    let (hold, held) = mpsc::channel::<()>();
    let server = StandIn::start(move |_| {
        _ = held.recv();
        says("openai", "Hi")
    });
    let (llm, prompt) = (llm("openai", &server, &[]), prompt());
    let mut waiting: Vec<_> = (0..16).map(|_| llm.complete(&prompt)).collect();
    for call in &mut waiting {
        assert!(call.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
    }
    assert_eq!(ask(&llm).await, Err(LlmError::Busy));
    drop(hold);
    for call in waiting {
        call.await.unwrap();
    }
    ask(&llm).await.unwrap();
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    for provider in PROVIDERS {
        let elsewhere = recovering(provider, &[]);
        let server = always(Answer::Redirect(elsewhere.url.clone()));
        assert_eq!(ask(&llm(provider, &server, &[])).await, rejected(307, "a redirect, which is not followed"));
        assert!(elsewhere.received().is_empty());
    }
}

#[tokio::test]
async fn echoed_secrets_are_hidden() {
    for provider in PROVIDERS {
        let server = StandIn::start(|request| {
            error(403, &format!("No\u{1b}\n{KEY} at {} for hush-tenant with hush-token", request.path))
        });
        let url = format!("{}/hush-tenant/v1?token=hush-token", server.url);
        assert_eq!(ask(&llm(provider, &server, &[("llm_url", &url)])).await, rejected(403, "No … at …?… for … with …"));
    }
}

#[tokio::test]
async fn a_forgotten_v1_is_pointed_out() {
    let server = always(Answer::of(404, "404 page not found"));
    let outcome = ask(&llm("openai", &server, &[("llm_url", &server.url)])).await;
    assert_eq!(outcome, rejected(404, "404 page not found (the URL may need to end in /v1)"));
}
