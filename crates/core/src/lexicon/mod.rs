//! General English, read once from the data files in `lexicon/`. It knows nothing of any data set.

mod cells;
mod concept;
mod cue;
mod dictionary;
mod grammar;
mod phrases;
mod prose;
mod relation;
mod role;
mod scale;
mod search;
mod thesaurus;
mod unit;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

pub(crate) use cells::{CELLS, Currency, FlagWords};
pub use concept::Concept;
pub(crate) use concept::{CONCEPTS, Trait, concept};
pub(crate) use cue::{CUES, Cue, zone_called};
pub(crate) use dictionary::{is_english, singular};
pub(crate) use grammar::{Bound, Entry, GRAMMAR};
pub(crate) use phrases::Phrases;
pub(crate) use prose::{PROSE, PhraseSet};
pub(crate) use relation::{RelationEntry, is_verbal};
pub(crate) use role::{Role, Roles};
pub(crate) use scale::{Grade, SCALES, ScaleEntry};
pub(crate) use search::{SEARCH, other_wordings};
pub(crate) use thesaurus::{KINDS, Kind, THESAURUS};
pub use unit::Unit;
pub(crate) use unit::{UNITS, unit};

/// The files are compiled in and read by every test, so a fault in one cannot reach a user.
fn read<T: DeserializeOwned>(file: &str) -> T {
    toml::from_str(file).unwrap_or_else(|error| panic!("a lexicon file is malformed: {error}"))
}

/// The words that a token such as "whats" stands for.
pub(crate) fn spelt_out(token: &str) -> Option<&'static str> {
    static SPELLINGS: LazyLock<HashMap<String, String>> =
        LazyLock::new(|| read(include_str!("../../lexicon/spellings.toml")));
    SPELLINGS.get(token).map(String::as_str)
}
