//! Segue's search of documents: embedded, with tantivy and vectors that are cached on disk, or in a [`remote`] store.
//!
//! Opening an index brings its keywords up to date, and it serves from then on. [`Embeddable::embed`] adds the vectors.

mod cache;
mod digest;
mod embed;
mod fields;
pub mod remote;
mod search;
mod source;
mod spelling;
mod update;

use std::sync::{Arc, OnceLock};

pub use self::cache::VectorCache;
pub use self::digest::{digest, digest_of_file};
pub use self::embed::{Embeddable, Embedding};
pub use self::source::{Contents, Source, Summary};
pub use self::spelling::Misspelling;

/// It hears how much is done, of how much.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// The embedded index. Clones share it.
#[derive(Clone)]
pub struct Index(Arc<Shared>);

struct Shared {
    /// It has one segment and no deleted passage, so a passage's number is its row among the vectors.
    searcher: tantivy::Searcher,
    fields: fields::Fields,
    vectors: OnceLock<Vec<Vec<f32>>>,
}
