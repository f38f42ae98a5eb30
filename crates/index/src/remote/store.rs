//! What a server must do to hold an index.

use std::collections::HashMap;

use async_trait::async_trait;
use segue_ports::SearchError;

use super::{Entry, Key, Record, Tally};
use crate::Misspelling;

/// One collection of documents. Any write may be repeated, or made by several replicas at once.
#[async_trait]
pub trait Store: Send + Sync {
    fn collection(&self) -> &str;

    async fn ping(&self) -> Result<(), SearchError>;

    /// A source has no tally while only some of its passages may be there.
    async fn sources(&self) -> Result<HashMap<Key, Option<Tally>>, SearchError>;

    async fn note_sources(&self, sources: &[(Key, Option<Tally>)]) -> Result<(), SearchError>;

    /// With their passages.
    async fn remove_sources(&self, sources: &[Key]) -> Result<(), SearchError>;

    async fn count_passages(&self) -> Result<usize, SearchError>;

    async fn add_passages(&self, entries: &[Entry]) -> Result<(), SearchError>;

    /// Makes room for the space's vectors, and gives the passages that have none.
    async fn open_space(&self, space: Space) -> Result<Vec<Key>, SearchError>;

    async fn add_vectors(&self, space: Space, vectors: &[(Key, Vec<f32>)]) -> Result<(), SearchError>;

    /// In how many passages each term is.
    async fn frequencies(&self, terms: &[String]) -> Result<HashMap<String, usize>, SearchError>;

    /// At least the words that are near enough, each with the number of its passages.
    async fn spellings(&self, word: &Misspelling<'_>) -> Result<Vec<(String, usize)>, SearchError>;

    /// The passages whose [weights](Entry::weights) have the greatest dot product with these.
    async fn by_keywords(&self, weights: &[(&str, f32)], count: usize) -> Result<Vec<Key>, SearchError>;

    /// About the nearest.
    async fn by_vector(&self, space: Space, vector: &[f32], count: usize) -> Result<Vec<Key>, SearchError>;

    /// Those of them that are there, in any order.
    async fn records(&self, passages: &[Key]) -> Result<Vec<(Key, Record)>, SearchError>;

    async fn vectors(&self, space: Space, passages: &[Key]) -> Result<HashMap<Key, Vec<f32>>, SearchError>;
}

/// The vectors of one collection by one model.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub key: Key,
    pub width: usize,
}
