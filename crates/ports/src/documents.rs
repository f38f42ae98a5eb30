use async_trait::async_trait;
use segue_core::search::{Findings, Frequencies, Probe};

/// Searches the user's documents by keyword and by meaning at once.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait DocumentIndex: Send + Sync {
    /// Hits have vectors only if the probe has one, and every passage does.
    async fn search(&self, probe: &Probe) -> Result<Findings, SearchError>;

    async fn frequencies(&self, terms: &[String]) -> Result<Frequencies, SearchError>;

    /// The word of the documents that this one is most likely a slip for.
    async fn spelling(&self, word: &str) -> Result<Option<String>, SearchError>;

    /// False without a model, and while the vectors are still being built.
    fn has_vectors(&self) -> bool;

    /// Whether a search could be answered now. An index in this process always could.
    async fn ping(&self) -> Result<(), SearchError> {
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the documents cannot be searched: {0}")]
pub struct SearchError(pub String);
