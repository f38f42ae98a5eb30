//! The traits through which the engine reaches the outside world. They speak domain types only.
//!
//! The `mock` feature adds a mockall mock of each.

mod clock;
mod embedder;
mod records;
mod sessions;

pub use clock::*;
pub use embedder::*;
pub use records::*;
pub use sessions::*;
