//! What a store keeps of a source and of a passage.

use std::collections::{BTreeMap, BTreeSet};

use segue_core::search::{IndexTerms, Passage};
use serde::{Deserialize, Serialize};
use tantivy::fieldnorm::FieldNormReader;
use tantivy::query::Bm25Weight;

use crate::digest;

/// The usual number of terms in a passage. Stored weights assume it, and so need no change as a collection grows.
const USUAL_LENGTH: f32 = 80.0;

/// A digest that is never negative, so that it is both a `BIGINT` and one of Qdrant's ids.
pub type Key = i64;

/// What a source gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    pub passages: usize,
    pub terms: usize,
    pub skipped: Vec<String>,
}

pub struct Entry {
    pub key: Key,
    pub source: Key,
    pub record: Record,
    pub spellings: BTreeSet<String>,
}

/// What a search reads back.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub passage: StoredPassage,
    /// With repeats.
    pub terms: Vec<String>,
}

/// It mirrors the domain's type, so that a refactor of the core cannot change stored data.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredPassage {
    /// Its place in its source.
    pub number: usize,
    pub id: String,
    pub document: String,
    title: String,
    headings: Vec<String>,
    text: String,
}

pub fn key_of(content: &str) -> Key {
    (digest(content.as_bytes()) >> 65) as Key
}

impl Entry {
    pub fn new(source: Key, number: usize, passage: Passage) -> Self {
        let IndexTerms { terms, spellings } = IndexTerms::of(&passage);
        let Passage { id, document, title, headings, text } = passage;
        let passage = StoredPassage { number, id, document, title, headings, text };
        Self {
            key: key_of(&format!("{source} {number}")),
            source,
            record: Record { passage, terms: terms.split_ascii_whitespace().map(str::to_owned).collect() },
            spellings: spellings.split_ascii_whitespace().map(str::to_owned).collect(),
        }
    }

    /// Each term's BM25 score, but for its rarity.
    pub fn weights(&self) -> BTreeMap<&str, f32> {
        let mut counts = BTreeMap::new();
        self.record.terms.iter().for_each(|term| *counts.entry(term.as_str()).or_default() += 1);
        let (scale, length) = (Bm25Weight::for_one_term(1, 1, USUAL_LENGTH), self.record.length());
        counts.into_iter().map(|(term, count)| (term, scale.score(length, count))).collect()
    }
}

impl Record {
    /// Rounded as tantivy does it.
    pub(super) fn length(&self) -> u8 {
        FieldNormReader::fieldnorm_to_id(self.terms.len().try_into().unwrap_or(u32::MAX))
    }
}

impl From<StoredPassage> for Passage {
    fn from(StoredPassage { id, document, title, headings, text, .. }: StoredPassage) -> Self {
        Self { id, document, title, headings, text }
    }
}
