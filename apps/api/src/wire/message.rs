//! A caller's own history.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};
use utoipa::ToSchema;

use super::filter::Filter;
use crate::problem::Problem;

#[derive(Deserialize, ToSchema)]
pub struct AppendRequest {
    messages: Vec<Message>,
}

#[derive(Deserialize, ToSchema)]
pub struct Message {
    role: Role,
    content: Option<String>,
    /// What you showed, in order.
    #[schema(max_items = 200)]
    results: Option<Vec<Shown>>,
    /// How many records matched, where only some were shown.
    total: Option<usize>,
    /// All the filters that you applied.
    filters: Option<Vec<Filter>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Role {
    #[serde(alias = "human")]
    User,
    #[serde(alias = "ai")]
    Assistant,
    #[serde(alias = "developer")]
    System,
    Tool,
}

#[derive(Deserialize, ToSchema)]
struct Shown {
    id: ShownId,
    label: Option<String>,
    #[schema(value_type = Option<Object>)]
    fields: Option<Map<String, Value>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "an id must be a string or a number")]
enum ShownId {
    Text(String),
    #[schema(value_type = i64)]
    Number(Number),
}

impl AppendRequest {
    /// The messages of a body that is `{messages}`, the bare list, or one message.
    pub fn read(body: Value) -> Result<Vec<segue::Message>, Problem> {
        let messages: Vec<Message> = match &body {
            Value::Array(_) => decode(body)?,
            _ if body.get("role").is_some() => vec![decode(body)?],
            _ => decode::<Self>(body)?.messages,
        };
        Ok(messages.iter().map(Message::parse).collect::<Result<_, _>>()?)
    }
}

impl Message {
    pub fn parse(&self) -> Result<segue::Message, segue::Error> {
        let content = self.content.as_deref().unwrap_or_default();
        let mut message = match self.role {
            Role::User => segue::Message::user(content),
            Role::Assistant => segue::Message::assistant(content),
            Role::System | Role::Tool => segue::Message::system(content),
        };
        if let Some(results) = &self.results {
            message = message.results(results.iter().map(segue::Shown::from));
        }
        if let Some(total) = self.total {
            message = message.total(total);
        }
        if let Some(filters) = &self.filters {
            message = message.filters(Filter::parse_all(filters)?);
        }
        Ok(message)
    }
}

impl From<&Shown> for segue::Shown {
    fn from(Shown { id, label, fields }: &Shown) -> Self {
        let mut shown = match id {
            ShownId::Text(text) => Self::new(text),
            ShownId::Number(number) => Self::new(number.to_string()),
        };
        if let Some(label) = label {
            shown = shown.label(label);
        }
        fields.iter().flatten().fold(shown, |shown, (name, value)| shown.field(name, value.clone()))
    }
}

fn decode<T: DeserializeOwned>(body: Value) -> Result<T, Problem> {
    serde_path_to_error::deserialize(body).map_err(Problem::invalid_request)
}
