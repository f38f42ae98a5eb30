//! The adapters. [`chat`] and [`embeddings`] say what to ask; [`service`] sees the asking through.

mod anthropic;
mod breaker;
mod chat;
mod complaint;
mod embeddings;
mod endpoint;
mod openai;
mod retry;
mod service;
mod text;

use std::sync::Arc;

use segue_ports::{Embedder, Llm};

use crate::Config;

pub fn llm(config: &Config, model: &str) -> Result<Arc<dyn Llm>, String> {
    Ok(Arc::new(chat::Chat::new(config, model)?))
}

pub fn embedder(config: &Config, model: &str) -> Result<Arc<dyn Embedder>, String> {
    Ok(Arc::new(embeddings::Embeddings::new(config, model)?))
}
