//! What a cell may say, from `lexicon/cells.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;
use super::{UNITS, Unit, read, unit};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cells {
    pub missing: Phrases,
    pub vague: Phrases,
    pub roughly_before: Phrases,
    pub counters: Phrases,
    pub debits: Phrases,
    pub credits: Phrases,
    pub free: Phrases,
    currencies: Vec<Phrases>,
    pub whole_concepts: Phrases,
    pub open_headers: Phrases,
    pub plural_headers: Phrases,
    pub date_headers: Phrases,
    pub date_endings: Phrases,
    pub event_headers: Phrases,
    pub date_fillers: Phrases,
    pub weekdays: Phrases,
    months: Vec<Phrases>,
    pub zones: Phrases,
    pub placeholder_dates: Phrases,
    /// English comes first.
    pub flags: Vec<FlagWords>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FlagWords {
    pub yes: Phrases,
    pub no: Phrases,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Currency {
    pub unit: &'static Unit,
    /// Which of those that share the unit, if the spelling says: "CAD" does, and "$" does not.
    pub variety: Option<u8>,
}

pub(crate) static CELLS: LazyLock<Cells> = LazyLock::new(|| read(include_str!("../../lexicon/cells.toml")));

impl Cells {
    pub fn currency(&self, word: &str) -> Option<Currency> {
        static BY_WORD: LazyLock<HashMap<&str, Currency>> = LazyLock::new(|| {
            let mut by_word = HashMap::new();
            for unit in UNITS.iter().filter(|unit| unit.is_money()) {
                by_word.extend(unit.words.iter().map(|word| (word, Currency { unit, variety: None })));
            }
            for (variety, spellings) in (0..).zip(&CELLS.currencies) {
                let Some(unit) = spellings.iter().next().and_then(unit) else { continue };
                by_word.extend(spellings.iter().map(|word| (word, Currency { unit, variety: Some(variety) })));
            }
            by_word
        });
        BY_WORD.get(word).copied()
    }

    pub fn month(&self, word: &str) -> Option<i8> {
        static BY_WORD: LazyLock<HashMap<&str, i8>> = LazyLock::new(|| {
            (1..).zip(&CELLS.months).flat_map(|(month, names)| names.iter().map(move |name| (name, month))).collect()
        });
        BY_WORD.get(word).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_currency_has_a_unit_and_every_concept_is_defined() {
        for spelling in CELLS.currencies.iter().flat_map(Phrases::iter) {
            assert!(CELLS.currency(spelling).is_some_and(|currency| currency.variety.is_some()), "{spelling}");
        }
        assert!(CELLS.whole_concepts.iter().all(|name| crate::lexicon::concept(name).is_some()));
        assert!(UNITS.iter().all(|own| unit(own.symbol()) == Some(own)));
    }
}
