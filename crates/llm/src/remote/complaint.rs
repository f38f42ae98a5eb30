//! What a server says is wrong, out of the many shapes that it comes in.

use serde_json::Value;

/// OpenAI, Anthropic and Gemini; Ollama; vLLM; FastAPI.
const MESSAGES: [&str; 4] = ["/error/message", "/error", "/message", "/detail"];

pub struct Complaint {
    /// It may echo a secret.
    pub message: String,
    /// It comes as a 429, but no wait mends it.
    pub is_out_of_quota: bool,
}

impl Complaint {
    pub fn read(body: &[u8]) -> Self {
        let Ok(json) = serde_json::from_slice::<Value>(body) else {
            // Markup and broken JSON tell the user nothing, and may spell a secret with escapes.
            let text = String::from_utf8_lossy(body);
            let message = if text.trim_start().starts_with(['<', '{', '[']) { String::new() } else { text.into() };
            return Self { message, is_out_of_quota: false };
        };
        // Gemini wraps its error in an array.
        let json = json.get(0).unwrap_or(&json);
        let text = |pointer: &str| json.pointer(pointer).and_then(Value::as_str);
        Self {
            message: MESSAGES.into_iter().find_map(text).unwrap_or_default().to_owned(),
            is_out_of_quota: [text("/error/code"), text("/error/type")].contains(&Some("insufficient_quota")),
        }
    }
}
