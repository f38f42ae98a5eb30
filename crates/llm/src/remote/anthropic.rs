//! Anthropic's Messages API.

use segue_ports::{LlmError, Prompt};
use serde_json::{Value, json};

use super::endpoint::Api;

pub const MESSAGES: Api = Api {
    base_url: "https://api.anthropic.com/v1",
    route: "/messages",
    key_header: ("x-api-key", ""),
    headers: &[("anthropic-version", "2023-06-01")],
    longest_reply: 1 << 20,
};

pub fn request(model: &str, prompt: &Prompt) -> Value {
    json!({"model": model, "system": prompt.system, "messages": [{"role": "user", "content": prompt.user}]})
}

pub fn content(reply: &Value) -> Result<&Value, LlmError> {
    match reply["stop_reason"].as_str() {
        Some("refusal") => Err(LlmError::Refused),
        Some("max_tokens" | "model_context_window_exceeded") => Err(LlmError::Truncated),
        _ => reply.get("content").ok_or_else(|| LlmError::Malformed("it holds no message".to_owned())),
    }
}
