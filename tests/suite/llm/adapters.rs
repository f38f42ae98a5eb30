//! What each provider is asked, and how its answers are read.

use std::sync::Arc;

use segue_llm::Config;
use segue_ports::{Llm, LlmError, Prompt};
use serde_json::{Value, json};

use crate::harness::{Answer, StandIn};

pub const KEY: &str = "sk-hush/0123456789";
pub const PROVIDERS: [&str; 2] = ["openai", "anthropic"];

pub fn config(settings: &[(&str, &str)]) -> Config {
    let mut config = Config::default();
    for (name, text) in settings {
        config.set(name, text).unwrap();
    }
    config
}

/// Its deadline is one that a busy machine does not reach.
pub fn llm(provider: &str, server: &StandIn, more: &[(&str, &str)]) -> Arc<dyn Llm> {
    let url = format!("{}/v1", server.url);
    let usual =
        [("llm_provider", provider), ("llm_url", &url), ("llm_model", "m"), ("llm_key", KEY), ("llm_deadline", "60s")];
    config(&[&usual, more].concat()).llm().unwrap().unwrap()
}

pub fn prompt() -> Prompt {
    Prompt { system: "Be brief.".to_owned(), user: "Hello".to_owned() }
}

pub async fn ask(llm: &Arc<dyn Llm>) -> Result<String, LlmError> {
    llm.complete(&prompt()).await
}

pub fn says(provider: &str, text: &str) -> Answer {
    match provider {
        "openai" => choice(json!({"content": text, "refusal": null}), "stop"),
        _ => blocks(json!([{"type": "text", "text": text}]), "end_turn"),
    }
}

pub fn error(status: u16, message: &str) -> Answer {
    Answer::of(status, json!({"error": {"message": message}}))
}

pub fn always(answer: Answer) -> StandIn {
    StandIn::start(move |_| answer.clone())
}

/// Says "Hi" once these are used up.
pub fn recovering(provider: &'static str, faults: &[Answer]) -> StandIn {
    StandIn::after(faults, move |_| says(provider, "Hi"))
}

fn choice(message: Value, finish_reason: &str) -> Answer {
    Answer::of(200, json!({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}))
}

fn blocks(content: Value, stop_reason: &str) -> Answer {
    Answer::of(200, json!({"type": "message", "content": content, "stop_reason": stop_reason}))
}

async fn reading(provider: &str, answer: Answer) -> Result<String, LlmError> {
    ask(&llm(provider, &always(answer), &[])).await
}

/// Whether each request since the last call had `field`.
fn had(server: &StandIn, field: &str) -> Vec<bool> {
    server.received().iter().map(|request| request.json().get(field).is_some()).collect()
}

#[tokio::test]
async fn openai_gets_a_bearer_key_and_a_system_message() {
    let server = recovering("openai", &[]);
    assert_eq!(ask(&llm("openai", &server, &[])).await.unwrap(), "Hi");
    let request = &server.received()[0];
    assert_eq!(request.path, "/v1/chat/completions");
    assert_eq!(request.header("authorization"), format!("Bearer {KEY}"));
    let messages = json!([{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}]);
    assert_eq!(request.json(), json!({"model": "m", "messages": messages, "max_tokens": 4096, "temperature": 0.1}));
}

#[tokio::test]
async fn anthropic_gets_its_own_headers_and_a_top_level_system() {
    let server = recovering("anthropic", &[]);
    let settings = [("llm_temperature", "off"), ("llm_max_tokens", "99")];
    assert_eq!(ask(&llm("anthropic", &server, &settings)).await.unwrap(), "Hi");
    let request = &server.received()[0];
    assert_eq!(request.path, "/v1/messages");
    let headers = ["x-api-key", "anthropic-version", "authorization"].map(|name| request.header(name));
    assert_eq!(headers, [KEY, "2023-06-01", ""]);
    let messages = json!([{"role": "user", "content": "Hello"}]);
    assert_eq!(request.json(), json!({"model": "m", "system": "Be brief.", "messages": messages, "max_tokens": 99}));
}

#[tokio::test]
async fn the_route_is_added_once_and_nothing_else_is() {
    let server = recovering("openai", &[]);
    for (given, asked) in [
        ("", "/chat/completions"),
        ("/v1beta/openai/", "/v1beta/openai/chat/completions"),
        ("/v1/chat/completions/", "/v1/chat/completions"),
        ("/v1/chat/completions?api-version=2", "/v1/chat/completions?api-version=2"),
    ] {
        let url = format!("{}{given}", server.url);
        ask(&llm("openai", &server, &[("llm_url", &url), ("llm_key", "")])).await.unwrap();
        let request = &server.received()[0];
        assert_eq!((request.path.as_str(), request.header("authorization")), (asked, ""));
    }
}

#[tokio::test]
async fn thinking_and_control_characters_are_removed() {
    for provider in PROVIDERS {
        for (said, read) in [
            ("<think>Hm.</think>\n\nHi\n", Ok("Hi")),
            ("Hm.\n</think> Hi", Ok("Hi")),
            ("<think>a</think>Hi <think>b</think>there", Ok("Hi there")),
            ("H\u{1b}i\r\nthere\u{7}", Ok("Hi\nthere")),
            ("<think>Hm, so", Err(LlmError::Truncated)),
            ("<think>Hm.</think> ", Err(LlmError::Empty)),
        ] {
            assert_eq!(reading(provider, says(provider, said)).await, read.map(str::to_owned), "{said}");
        }
    }
    let content = json!([{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Hi"}]);
    assert_eq!(reading("anthropic", blocks(content, "end_turn")).await.unwrap(), "Hi");
}

#[tokio::test]
async fn an_answer_that_is_none_says_why() {
    let half = json!([{"type": "text", "text": "H"}]);
    for (provider, answer, why) in [
        ("openai", choice(json!({"content": null, "reasoning": "Hm."}), "stop"), LlmError::Empty),
        ("openai", choice(json!({"content": null, "refusal": "No."}), "stop"), LlmError::Refused),
        ("openai", choice(json!({"content": "H"}), "content_filter"), LlmError::Refused),
        ("openai", choice(json!({"content": "H"}), "length"), LlmError::Truncated),
        ("anthropic", blocks(json!([]), "end_turn"), LlmError::Empty),
        ("anthropic", blocks(json!([]), "refusal"), LlmError::Refused),
        ("anthropic", blocks(half.clone(), "max_tokens"), LlmError::Truncated),
        ("anthropic", blocks(half, "model_context_window_exceeded"), LlmError::Truncated),
    ] {
        assert_eq!(reading(provider, answer).await, Err(why), "{provider}");
    }
}

#[tokio::test]
async fn garbage_is_malformed() {
    for provider in PROVIDERS {
        let bodies = ["", "<html>Log in", "null", "[]", "{}", r#"{"choices": [7], "content": 7}"#];
        let too_long = says(provider, &"a".repeat(2 << 20));
        for answer in bodies.map(|body| Answer::of(200, body)).into_iter().chain([too_long]) {
            let outcome = reading(provider, answer).await;
            assert!(matches!(outcome, Err(LlmError::Malformed(_))), "{provider}: {:?}", outcome.err());
        }
    }
}

#[tokio::test]
async fn a_refused_temperature_is_dropped_for_good() {
    for provider in PROVIDERS {
        let server = recovering(provider, &[error(400, "`temperature` is deprecated for this model.")]);
        let llm = llm(provider, &server, &[]);
        assert!(ask(&llm).await.is_ok() && ask(&llm).await.is_ok());
        assert_eq!(had(&server, "temperature"), [true, false, false]);
    }
}

#[tokio::test]
async fn the_token_limit_is_renamed_only_when_its_name_is_at_fault_and_free() {
    let unknown = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    for (field, complaint, newer) in [
        ("auto", unknown, [false, true, true].as_slice()),
        ("auto", "'max_tokens' or 'max_completion_tokens' is too large: 4096", &[false, false]),
        ("max_tokens", unknown, &[false, false]),
        ("max_completion_tokens", "Unknown name \"max_completion_tokens\"", &[true, true]),
    ] {
        let server = recovering("openai", &[error(400, complaint)]);
        let llm = llm("openai", &server, &[("llm_max_tokens_field", field)]);
        _ = ask(&llm).await;
        ask(&llm).await.unwrap();
        assert_eq!(had(&server, "max_completion_tokens"), newer, "{field}: {complaint}");
    }
}
