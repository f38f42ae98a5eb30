//! The words that the rewriter of free text knows, from `lexicon/prose.toml`.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Prose {
    pub function: PhraseSet,
    pub compounds: PhraseSet,
    pub pronouns: PhraseSet,
    pub persons: PhraseSet,
    pub possessives: PhraseSet,
    pub demonstratives: PhraseSet,
    pub determiners: PhraseSet,
    pub prepositions: PhraseSet,
    pub question_words: PhraseSet,
    pub auxiliaries: PhraseSet,
    pub requests: PhraseSet,
    pub continuations: PhraseSet,
    pub corrections: PhraseSet,
    pub returns: PhraseSet,
    pub definitions: PhraseSet,
    pub turnings: PhraseSet,
    pub asides: PhraseSet,
    pub matters: PhraseSet,
    pub recalls: PhraseSet,
    pub remarks: PhraseSet,
    pub fillers: PhraseSet,
    pub measures: PhraseSet,
    pub closers: PhraseSet,
    pub answer_openers: PhraseSet,
    pub guesses: PhraseSet,
    pub offers: PhraseSet,
    pub items: PhraseSet,
    pub introducers: PhraseSet,
    pub predicates: PhraseSet,
    pub contrasts: PhraseSet,
    pub seasons: PhraseSet,
    pub foreign: PhraseSet,
    pub scales: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(from = "Phrases")]
pub(crate) struct PhraseSet(HashSet<String>);

pub(crate) static PROSE: LazyLock<Prose> = LazyLock::new(|| super::read(include_str!("../../lexicon/prose.toml")));

impl From<Phrases> for PhraseSet {
    fn from(phrases: Phrases) -> Self {
        Self(phrases.iter().map(str::to_owned).collect())
    }
}

impl PhraseSet {
    pub fn has(&self, phrase: &str) -> bool {
        self.0.contains(phrase)
    }
}
