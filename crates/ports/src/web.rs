use async_trait::async_trait;

/// A search outside the user's documents.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait WebSearch: Send + Sync {
    /// At most `count` results, the best first.
    async fn search(&self, query: &str, count: usize) -> Result<Vec<WebResult>, WebError>;
}

/// Plain text throughout, and of bounded length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebResult {
    pub title: String,
    /// Its web address or, where a tool gives none, the tool's name.
    pub source: String,
    pub text: String,
}

/// Why there are no results. The message can follow "The external search failed: ", and holds no secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WebError(pub String);
