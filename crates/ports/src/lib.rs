//! The traits through which the engine reaches the outside world. They speak domain types only.
//!
//! The `mock` feature adds a mockall mock of each.

mod clock;
mod dispatcher;
mod documents;
mod embedder;
mod ledger;
mod llm;
mod monitor;
mod records;
mod sessions;
mod tagger;
mod web;

pub use clock::*;
pub use dispatcher::*;
pub use documents::*;
pub use embedder::*;
pub use ledger::*;
pub use llm::*;
pub use monitor::*;
pub use records::*;
pub use sessions::*;
pub use tagger::*;
pub use web::*;
