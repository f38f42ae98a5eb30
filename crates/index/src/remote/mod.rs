//! An index that a server keeps, and that replicas share.
//!
//! A [`Store`] only keeps entries and proposes candidates. Scoring them is done here, as the embedded index does it.
//! Everything is keyed by its content, so replicas that index together write the same things, and need no leader.

mod embed;
mod entry;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "qdrant")]
mod qdrant;
mod search;
mod store;
mod update;

use std::sync::OnceLock;

pub use self::entry::{Entry, Key, Record, Tally};
#[cfg(feature = "postgres")]
pub use self::postgres::PostgresStore;
#[cfg(feature = "qdrant")]
pub use self::qdrant::QdrantStore;
pub use self::store::{Space, Store};

/// How many passages or vectors go in one request.
const BATCH: usize = 128;

pub struct RemoteIndex {
    store: Box<dyn Store>,
    /// As they were when it was opened.
    passages: usize,
    mean_length: f32,
    /// Set once every passage has a vector.
    space: OnceLock<Space>,
}
