//! From the content of a message to the answer alone.

use segue_ports::LlmError;
use serde_json::Value;

const THINKING: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<thought>", "</thought>")];

/// `content` is a text, null, or a list of typed blocks.
pub fn plain(content: &Value) -> Result<String, LlmError> {
    let mut text = match content {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(blocks) => {
            blocks.iter().filter(|block| block["type"] == "text").filter_map(|block| block["text"].as_str()).collect()
        }
        _ => return Err(LlmError::Malformed("its content is no text".to_owned())),
    };
    // It may end up on a terminal.
    text.retain(|c| !c.is_control() || c == '\n' || c == '\t');
    for (opening, closing) in THINKING {
        text = without(&text, opening, closing).ok_or(LlmError::Truncated)?;
    }
    Some(text.trim().to_owned()).filter(|text| !text.is_empty()).ok_or(LlmError::Empty)
}

/// None if a block is never closed.
fn without(mut text: &str, opening: &str, closing: &str) -> Option<String> {
    let mut kept = String::new();
    while let Some((before, after)) = text.split_once(closing) {
        match before.split_once(opening) {
            Some((answer, _)) => kept.push_str(answer),
            // Some chat templates put the opening tag in the prompt, so all so far was thinking.
            None => kept.clear(),
        }
        text = after;
    }
    (!text.contains(opening)).then(|| kept + text)
}
