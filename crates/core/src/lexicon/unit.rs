//! Units of measure, from `lexicon/units.toml`.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;
use super::read;
use crate::value::tidy;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    #[serde(skip)]
    pub name: String,
    pub(crate) dimension: String,
    size: Option<f64>,
    pub(crate) words: Phrases,
    show: String,
}

pub(crate) static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let units: BTreeMap<String, Unit> = read(include_str!("../../lexicon/units.toml"));
    units.into_iter().map(|(name, unit)| Unit { name, ..unit }).collect()
});

/// The unit with this word. Where two share it ("pounds"), money wins.
pub(crate) fn unit(word: &str) -> Option<&'static Unit> {
    static BY_WORD: LazyLock<HashMap<&str, &Unit>> = LazyLock::new(|| {
        let (money, others): (Vec<_>, Vec<_>) = UNITS.iter().partition(|unit| unit.is_money());
        others.into_iter().chain(money).flat_map(|unit| unit.words.iter().map(move |word| (word, unit))).collect()
    });
    BY_WORD.get(word).copied()
}

impl Unit {
    pub(crate) fn is_money(&self) -> bool {
        self.dimension == "money"
    }

    pub(crate) fn is_time(&self) -> bool {
        self.dimension == "time"
    }

    /// A figure in this unit, in another of the same dimension. Money is left as it is.
    pub(crate) fn convert(&self, figure: f64, to: &Self) -> f64 {
        match (self.size, to.size) {
            (Some(from), Some(to)) if from != to => tidy(figure * from / to),
            _ => figure,
        }
    }

    pub(crate) fn in_base(&self, figure: f64) -> f64 {
        figure * self.size.unwrap_or(1.0)
    }

    /// The word by which a profile names it.
    pub(crate) fn symbol(&self) -> &str {
        self.words.iter().next().unwrap_or(&self.name)
    }

    pub(crate) fn write(&self, figure: &str) -> String {
        self.show.replace("{}", figure)
    }
}

impl PartialEq for Unit {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
