use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{History, Speaker};
use crate::problem::Problem;

/// Sampling parameters, tools and the like are accepted, and have no effect.
#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"model": "segue-rewrite", "messages": [
    {"role": "user", "content": "What is the minimum wage in Spain?"}, {"role": "user", "content": "and in Norway?"},
]}))]
pub struct CompletionRequest {
    /// `segue` or `segue-rewrite`.
    pub model: String,
    /// Only those of the `user` and the `assistant` are read.
    messages: Vec<ChatMessage>,
    pub stream: Option<bool>,
    stream_options: Option<StreamOptions>,
    /// Segue's own: the IANA zone that "Friday at 3pm" is in. The default is UTC.
    pub timezone: Option<String>,
}

#[derive(Deserialize, ToSchema)]
struct StreamOptions {
    include_usage: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
struct ChatMessage {
    role: String,
    content: Option<Content>,
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "text, or a list of parts")]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

/// One with no text, such as an image, is passed over.
#[derive(Deserialize, ToSchema)]
struct Part {
    text: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Completion {
    id: String,
    object: &'static str,
    created: u64,
    model: &'static str,
    choices: [Choice; 1],
    usage: Usage,
}

#[derive(Serialize, ToSchema)]
struct Choice {
    index: usize,
    message: Answer,
    finish_reason: &'static str,
}

#[derive(Serialize, ToSchema)]
struct Answer {
    role: &'static str,
    content: String,
}

/// Always zeros: Segue spends no tokens.
#[derive(Default, Serialize, ToSchema)]
struct Usage {
    prompt_tokens: usize,
    completion_tokens: usize,
    total_tokens: usize,
}

#[derive(Serialize, ToSchema)]
pub struct Models {
    object: &'static str,
    data: Vec<Model>,
}

#[derive(Serialize, ToSchema)]
pub struct Model {
    id: &'static str,
    object: &'static str,
    created: u64,
    owned_by: &'static str,
}

impl CompletionRequest {
    /// The last message of the user's, and what came before it.
    pub(super) fn conversation(&self) -> Result<(History, String), Problem> {
        let mut history: History = self.messages.iter().filter_map(ChatMessage::spoken).collect();
        let last = history.iter().rposition(|(speaker, _)| *speaker == Speaker::User);
        let last = last.ok_or_else(|| Problem::invalid_request("`messages` has none with the role `user`"))?;
        let (_, said) = history.split_off(last).swap_remove(0);
        Ok((history, said))
    }

    pub fn streams_usage(&self) -> bool {
        self.stream_options.as_ref().is_some_and(|options| options.include_usage == Some(true))
    }
}

impl ChatMessage {
    fn spoken(&self) -> Option<(Speaker, String)> {
        let text = match self.content.as_ref()? {
            Content::Text(text) => text.clone(),
            Content::Parts(parts) => {
                parts.iter().filter_map(|part| part.text.as_deref()).collect::<Vec<_>>().join("\n")
            }
        };
        match self.role.as_str() {
            "user" => Some((Speaker::User, text)),
            "assistant" => Some((Speaker::Assistant, text)),
            _ => None,
        }
    }
}

impl Completion {
    pub fn new(model: &'static str, content: String) -> Self {
        Self {
            id: format!("chatcmpl-{}", uuid::Uuid::new_v4().simple()),
            object: "chat.completion",
            created: SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs()),
            model,
            choices: [Choice { index: 0, message: Answer { role: "assistant", content }, finish_reason: "stop" }],
            usage: Usage::default(),
        }
    }

    /// The same as server-sent events. The text is whole before any is sent, so it takes one chunk.
    pub fn events(&self, with_usage: bool) -> String {
        let chunk = |choices: Value, usage: Option<&Usage>| {
            let (id, created, model, object) = (&self.id, self.created, self.model, "chat.completion.chunk");
            json!({"id": id, "object": object, "created": created, "model": model, "choices": choices, "usage": usage})
        };
        let delta =
            |delta: Value, end: Option<&str>| chunk(json!([{"index": 0, "delta": delta, "finish_reason": end}]), None);
        let chunks = [delta(json!(self.choices[0].message), None), delta(json!({}), Some("stop"))];
        let chunks = chunks.into_iter().chain(with_usage.then(|| chunk(json!([]), Some(&self.usage))));
        chunks.map(|chunk| format!("data: {chunk}\n\n")).chain(["data: [DONE]\n\n".to_owned()]).collect()
    }
}

impl Models {
    pub fn of(names: impl IntoIterator<Item = &'static str>) -> Self {
        Self { object: "list", data: names.into_iter().map(Model::named).collect() }
    }
}

impl Model {
    pub fn named(id: &'static str) -> Self {
        Self { id, object: "model", created: 0, owned_by: "segue" }
    }
}

/// A server-sent event.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the stream")]
pub struct Event {
    /// A `chat.completion.chunk` as JSON, or `[DONE]`.
    data: String,
}
