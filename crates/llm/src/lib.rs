//! Models behind an HTTP API: an LLM and an embedder. Without the `http` feature there are only their settings.

mod config;
#[cfg(feature = "http")]
mod remote;

use std::sync::Arc;

use segue_ports::{Embedder, Llm};

pub use config::Config;

impl Config {
    /// None unless `llm_model` is set. Nothing is contacted before the first prompt.
    pub fn llm(&self) -> Result<Option<Arc<dyn Llm>>, String> {
        self.chat.model()?.map(|model| remote::llm(self, model)).transpose()
    }

    /// None unless `embedding_name` is set. Nothing is contacted before the first text.
    pub fn embedder(&self) -> Result<Option<Arc<dyn Embedder>>, String> {
        self.embedding.model()?.map(|model| remote::embedder(self, model)).transpose()
    }
}

#[cfg(not(feature = "http"))]
mod remote {
    use super::{Arc, Config, Embedder, Llm};

    pub fn llm(_: &Config, _model: &str) -> Result<Arc<dyn Llm>, String> {
        Err("llm_model is set, but this build has no HTTP client for models".to_owned())
    }

    pub fn embedder(_: &Config, _model: &str) -> Result<Arc<dyn Embedder>, String> {
        Err("embedding_name is set, but this build has no HTTP client for models".to_owned())
    }
}
