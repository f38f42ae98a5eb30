use async_trait::async_trait;
use segue_core::rewrite::{Tagging, Window};

use crate::ModelError;

/// Says which words of a history a follow-up lacks, and where they go.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait Tagger: Send + Sync {
    async fn tag(&self, window: &Window) -> Result<Tagging, ModelError>;
}
