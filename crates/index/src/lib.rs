//! Segue's embedded search of documents: tantivy for keywords, and vectors that are cached on disk.
//!
//! [`Index::open`] brings the keyword index up to date, and it serves from then on. [`Index::embed`] adds the vectors.

mod cache;
mod embed;
mod fields;
mod search;
mod update;

use std::sync::{Arc, OnceLock};

pub use self::cache::VectorCache;
pub use self::embed::Embedding;
pub use self::update::{Contents, Source, Summary};

/// Clones share it.
#[derive(Clone)]
pub struct Index(Arc<Shared>);

struct Shared {
    /// It has one segment and no deleted passage, so a passage's number is its row among the vectors.
    searcher: tantivy::Searcher,
    fields: fields::Fields,
    vectors: OnceLock<Vec<Vec<f32>>>,
}

/// A short name for some content.
pub fn digest(content: &[u8]) -> u128 {
    use sha2::Digest;
    sha2::Sha256::digest(content).iter().take(16).fold(0, |digest, &byte| digest << 8 | u128::from(byte))
}
