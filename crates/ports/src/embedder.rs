use async_trait::async_trait;

/// Turns texts into vectors that are close where their meanings are.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait Embedder: Send + Sync {
    /// One vector of length 1 for each text, in order. A text's vector does not depend on the others.
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, ModelError>;
}

/// Why a local model gave no answer. Callers go on without it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// It is still on its way, or cannot be had. The adapter has said why, once.
    #[error("the model is not available")]
    Unavailable,
    #[error("the model has too much work waiting")]
    Busy,
    #[error("the model failed: {0}")]
    Failed(String),
}
