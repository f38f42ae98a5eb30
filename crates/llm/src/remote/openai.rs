//! OpenAI's chat completions, which Gemini, Ollama, vLLM and many others also speak.

use segue_ports::{LlmError, Prompt};
use serde_json::{Value, json};

use super::endpoint::Api;

pub const CHAT: Api = Api {
    base_url: "https://api.openai.com/v1",
    route: "/chat/completions",
    key_header: ("authorization", "Bearer "),
    headers: &[],
    longest_reply: 1 << 20,
};

/// OpenAI's reasoning models reject `max_tokens`, while Ollama ignores `max_completion_tokens` without a word.
pub fn wants_newer_field(host: &str) -> bool {
    host.ends_with(".openai.com") || host.ends_with(".openai.azure.com")
}

pub fn request(model: &str, prompt: &Prompt) -> Value {
    let messages = json!([{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}]);
    json!({"model": model, "messages": messages})
}

pub fn content(reply: &Value) -> Result<&Value, LlmError> {
    let choice = &reply["choices"][0];
    let message = &choice["message"];
    match choice["finish_reason"].as_str() {
        _ if message["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) => Err(LlmError::Refused),
        // Gemini adds the filter's name.
        Some(reason) if reason.starts_with("content_filter") => Err(LlmError::Refused),
        Some("length" | "error") => Err(LlmError::Truncated),
        _ if message.is_object() => Ok(&message["content"]),
        _ => Err(LlmError::Malformed("it holds no message".to_owned())),
    }
}
