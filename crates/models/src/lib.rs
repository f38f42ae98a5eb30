//! Segue's small local models: built in or fetched from a model hub, and run on the CPU.
//!
//! A [`Source`] finds a model's files, an [`Encoder`] runs them, and a [`Worker`] keeps that off the async threads.
//! [`LocalEmbedder`] is the three together behind the `Embedder` port. [`LocalTagger`] is compiled in.

mod embedder;
mod encoder;
mod error;
mod hub;
mod source;
mod tagger;
mod worker;

pub use embedder::{LocalEmbedder, MINI_LM};
pub use encoder::{Encoder, ModelFiles};
pub use error::LoadError;
pub use hub::{Hub, HubFile, HubModel};
pub use source::{Download, ModelEvent, Report, Source};
pub use tagger::LocalTagger;
pub use worker::Worker;
