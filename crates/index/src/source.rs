//! What an index is built from, and how that went.

use segue_core::search::Passage;

/// A file, or whatever else gives passages.
pub struct Source {
    pub key: String,
    /// It differs whenever the passages may.
    pub stamp: String,
    pub read: Box<dyn Fn() -> Contents + Send>,
}

#[derive(Default)]
pub struct Contents {
    pub passages: Vec<Passage>,
    /// What could not be read, and why.
    pub skipped: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Those that gave passages.
    pub sources: usize,
    pub passages: usize,
    /// How many sources were read this time, and how many are gone.
    pub read: usize,
    pub removed: usize,
    pub skipped: Vec<String>,
}
