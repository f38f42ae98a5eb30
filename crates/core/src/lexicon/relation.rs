//! Words for relations, from `lexicon/relations.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Role;
use super::phrases::Phrases;
use crate::text::stem;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RelationEntry {
    pub nouns: Phrases,
    pub verbs: Phrases,
    pub converse: Phrases,
    pub inverse: Phrases,
    pub subjects: Phrases,
    pub objects: Phrases,
    pub marker: Option<Role>,
    pub event: bool,
    pub person: bool,
    pub own: bool,
    pub mutual: bool,
}

static RELATIONS: LazyLock<Vec<RelationEntry>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        relation: Vec<RelationEntry>,
    }
    super::read::<File>(include_str!("../../lexicon/relations.toml")).relation
});

impl RelationEntry {
    /// The entries for a name, or failing that for its last word: a "project manager" is a manager, and "directed by" a director.
    pub fn called(name: &str) -> Vec<&'static Self> {
        let listing = |name: &str| RELATIONS.iter().filter(|entry| entry.nouns.contains(name)).collect::<Vec<_>>();
        let whole = listing(name);
        match name.strip_suffix(" by").map(stem) {
            _ if !whole.is_empty() => whole,
            Some(done) => RELATIONS
                .iter()
                .filter(|entry| !entry.event && entry.verbs.iter().next().map(stem).as_ref() == Some(&done))
                .collect(),
            None => listing(name.rsplit(' ').next().unwrap_or(name)),
        }
    }
}

/// Whether a relation's name reads as a verb: "reports to", "made by".
pub(crate) fn is_verbal(name: &str) -> bool {
    let prepositions = ["by", "to", "of", "via", "in", "on", "at", "for", "with", "from"];
    name.rsplit(' ').next().is_some_and(|last| prepositions.contains(&last))
}
