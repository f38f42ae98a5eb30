//! The words that the search of documents knows, from `lexicon/search.toml` and `lexicon/wordings.txt`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::{PhraseSet, Phrases};
use crate::text::stem;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Search {
    pub asking: PhraseSet,
    pub incomplete: Links,
    pub continuing: PhraseSet,
    pub rejections: PhraseSet,
    pub manners: PhraseSet,
    pub sums: PhraseSet,
    pub figures: PhraseSet,
    pub procedures: PhraseSet,
    pub practice: PhraseSet,
    pub situations: BTreeMap<String, PhraseSet>,
}

/// By a word's stem, the preposition that follows it, which may be empty.
#[derive(Deserialize)]
#[serde(from = "Phrases")]
pub(crate) struct Links(pub HashMap<String, String>);

pub(crate) static SEARCH: LazyLock<Search> = LazyLock::new(|| super::read(include_str!("../../lexicon/search.toml")));

impl From<Phrases> for Links {
    fn from(phrases: Phrases) -> Self {
        let parted = phrases.iter().map(|phrase| phrase.split_once(' ').unwrap_or((phrase, "")));
        Self(parted.map(|(word, link)| (stem(word), link.to_owned())).collect())
    }
}

/// The other ways to say a phrase, which is in lower case.
pub(crate) fn other_wordings(phrase: &str) -> Vec<&'static str> {
    static SETS: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
        let mut sets: HashMap<_, Vec<_>> = HashMap::new();
        for set in include_str!("../../lexicon/wordings.txt").lines().filter(|line| !line.starts_with('#')) {
            set.split(", ").for_each(|member| sets.entry(stems(member)).or_default().push(set));
        }
        sets
    });
    let own = stems(phrase);
    let members = SETS.get(&own).into_iter().flatten().flat_map(|set| set.split(", "));
    members.filter(|member| stems(member) != own).collect()
}

fn stems(phrase: &str) -> String {
    phrase.split([' ', '-']).map(stem).collect::<Vec<_>>().join(" ")
}
