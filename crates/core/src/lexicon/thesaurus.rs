//! Other names for values and for kinds of record, from `lexicon/synonyms.toml` and `lexicon/nouns.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;
use super::read;
use crate::text::{squash, tokenize};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Thesaurus {
    same: Vec<Phrases>,
    pub headers: HashMap<String, String>,
    pub abbreviations: HashMap<String, String>,
    pub opposites: Vec<Phrases>,
    pub company_endings: Phrases,
    pub denominators: Phrases,
    pub ranking: Vec<Ranking>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ranking {
    pub concept: String,
    pub order: Vec<Phrases>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Kind {
    pub nouns: Phrases,
    pub signs: Phrases,
    pub works: bool,
    pub agent: bool,
    pub person: bool,
}

pub(crate) static THESAURUS: LazyLock<Thesaurus> = LazyLock::new(|| read(include_str!("../../lexicon/synonyms.toml")));

pub(crate) static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        kind: Vec<Kind>,
    }
    super::read::<File>(include_str!("../../lexicon/nouns.toml")).kind
});

impl Thesaurus {
    /// The other names of the thing whose squashed name is `key`.
    pub fn synonyms(&self, key: &str) -> &'static [&'static str] {
        static BY_KEY: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
            let mut by_key: HashMap<String, Vec<&str>> = HashMap::new();
            for group in &THESAURUS.same {
                for name in group.iter() {
                    let others = group.iter().filter(|other| *other != name);
                    by_key.entry(squash(&tokenize(name))).or_default().extend(others);
                }
            }
            by_key
        });
        BY_KEY.get(key).map_or(&[], Vec::as_slice)
    }
}

impl Kind {
    /// The kind that a singular noun names: the one that it heads, else the first that lists it.
    pub fn named(noun: &str) -> Option<&'static Self> {
        let headed = KINDS.iter().find(|kind| kind.nouns.iter().next() == Some(noun));
        headed.or_else(|| KINDS.iter().find(|kind| kind.nouns.contains(noun)))
    }
}
