//! The settings of the remote models, by name.

use std::fmt;
use std::time::Duration;

const NAMES: [&str; 12] = [
    "llm_provider",
    "llm_url",
    "llm_model",
    "llm_key",
    "llm_deadline",
    "llm_temperature",
    "llm_max_tokens",
    "llm_max_tokens_field",
    "embedding_url",
    "embedding_name",
    "embedding_key",
    "embedding_prefix",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub(crate) provider: Provider,
    pub(crate) chat: Connection,
    /// For one prompt, with all its retries.
    pub(crate) deadline: Duration,
    pub(crate) temperature: Option<f64>,
    pub(crate) max_tokens: u32,
    /// None leaves it to the host, and then to what the server says.
    pub(crate) max_tokens_field: Option<TokenField>,
    pub(crate) embedding: Connection,
    pub(crate) embedding_prefix: String,
}

// The temperature is never NaN.
impl Eq for Config {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provider {
    OpenAi,
    Anthropic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenField {
    MaxTokens,
    MaxCompletionTokens,
}

/// Which model, and how it is reached. A URL may hold a secret, so it is shown no more than the key is.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Connection {
    /// What the names of its settings start with.
    pub prefix: &'static str,
    model_setting: &'static str,
    model: Option<String>,
    pub url: Option<String>,
    pub key: Option<String>,
}

impl Default for Config {
    fn default() -> Self {
        let connection =
            |prefix, model_setting| Connection { prefix, model_setting, model: None, url: None, key: None };
        Self {
            provider: Provider::OpenAi,
            chat: connection("llm", "llm_model"),
            deadline: Duration::from_secs(5),
            temperature: Some(0.1),
            // A reasoning model's thinking counts against it.
            max_tokens: 4096,
            max_tokens_field: None,
            embedding: connection("embedding", "embedding_name"),
            embedding_prefix: String::new(),
        }
    }
}

impl Config {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter()
    }

    /// What tells the embedding model's vectors from another's.
    pub fn embedding_identity(&self) -> String {
        format!("{:?} {:?} {:?}", self.embedding.url, self.embedding.model, self.embedding_prefix)
    }

    /// `name` is one of [`names`](Self::names). An empty text unsets a model, a URL or a key.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let must_be = |wanted: &str| format!("{name} must be {wanted}, not \"{text}\"");
        // A secret that is pasted or read from a file often ends in a line break.
        let trimmed = || Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        match (name, text) {
            ("llm_provider", "openai") => self.provider = Provider::OpenAi,
            ("llm_provider", "anthropic") => self.provider = Provider::Anthropic,
            ("llm_provider", _) => return Err(must_be("openai (for any compatible server) or anthropic")),
            ("llm_url", _) => self.chat.url = trimmed(),
            ("llm_model", _) => self.chat.model = trimmed(),
            ("llm_key", _) => self.chat.key = trimmed(),
            ("llm_deadline", _) => {
                let deadline = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text)).ok();
                let deadline = deadline.filter(|deadline| !deadline.is_zero() && deadline.as_secs() <= 600);
                self.deadline = deadline.ok_or_else(|| must_be("a duration such as 5s, up to 10m"))?;
            }
            ("llm_temperature", "off") => self.temperature = None,
            ("llm_temperature", _) => {
                let temperature = text.parse().ok().filter(|temperature| (0.0..=2.0).contains(temperature));
                self.temperature = Some(temperature.ok_or_else(|| must_be("a number from 0 to 2, or off"))?);
            }
            ("llm_max_tokens", _) => {
                let tokens = text.parse().ok().filter(|tokens| *tokens > 0);
                self.max_tokens = tokens.ok_or_else(|| must_be("a whole number above 0"))?;
            }
            ("llm_max_tokens_field", "auto") => self.max_tokens_field = None,
            ("llm_max_tokens_field", _) => {
                let field = TokenField::ALL.into_iter().find(|field| field.name() == text);
                self.max_tokens_field =
                    Some(field.ok_or_else(|| must_be("auto, max_tokens or max_completion_tokens"))?);
            }
            ("embedding_url", _) => self.embedding.url = trimmed(),
            ("embedding_name", _) => self.embedding.model = trimmed(),
            ("embedding_key", _) => self.embedding.key = trimmed(),
            // The space at its end matters.
            ("embedding_prefix", _) => self.embedding_prefix = text.to_owned(),
            _ => return Err(format!("there is no setting called {name}")),
        }
        Ok(())
    }
}

impl TokenField {
    const ALL: [Self; 2] = [Self::MaxTokens, Self::MaxCompletionTokens];

    pub fn name(self) -> &'static str {
        match self {
            Self::MaxTokens => "max_tokens",
            Self::MaxCompletionTokens => "max_completion_tokens",
        }
    }
}

impl Connection {
    /// Whoever gave a URL or a key meant to use a model, and should hear that none is.
    pub fn model(&self) -> Result<Option<&str>, String> {
        let stray = match (&self.model, &self.url, &self.key) {
            (None, Some(_), _) => "url",
            (None, _, Some(_)) => "key",
            _ => return Ok(self.model.as_deref()),
        };
        Err(format!("{}_{stray} is set, but {} is not", self.prefix, self.model_setting))
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection").field("model", &self.model).finish_non_exhaustive()
    }
}
