use async_trait::async_trait;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub system: String,
    pub user: String,
}

/// A language model that answers one prompt at a time, and remembers none.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait Llm: Send + Sync {
    /// The whole answer as plain trimmed text, never empty, without the model's thinking.
    async fn complete(&self, prompt: &Prompt) -> Result<String, LlmError>;
}

/// Why there is no answer. Callers go on without it. Each message can follow "The LLM was not used: ", and holds no
/// secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LlmError {
    #[error("it did not answer in time")]
    Timeout,
    #[error("it could not be reached ({0})")]
    Unreachable(String),
    #[error("it is limiting requests")]
    RateLimited,
    #[error("it answered {status}{}{reason}", if reason.is_empty() { "" } else { ", " })]
    Rejected { status: u16, reason: String },
    #[error("it declined to answer")]
    Refused,
    #[error("its answer was cut off")]
    Truncated,
    #[error("its answer was empty")]
    Empty,
    #[error("its answer could not be read ({0})")]
    Malformed(String),
    #[error("it failed several times in a row, and is left alone for a while")]
    CircuitOpen,
    #[error("it has too much work waiting")]
    Busy,
}
