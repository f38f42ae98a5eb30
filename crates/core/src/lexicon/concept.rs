//! What columns mean, from `lexicon/concepts.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::phrases::Phrases;
use super::read;
use super::unit::{UNITS, Unit};
use crate::{Direction, FieldKind};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Concept {
    #[serde(skip)]
    pub name: String,
    pub(crate) headers: Phrases,
    /// The headers are different things of one sort, and not names for each other.
    pub(crate) distinct_headers: bool,
    /// No longer header has this meaning: a "sales month" may be one of many dates.
    pub(crate) whole_header: bool,
    pub(crate) words: Phrases,
    pub(crate) asks: Phrases,
    /// Each is one value of such a column, under its several names.
    pub(crate) values: Vec<Phrases>,
    kinds: Option<Phrases>,
    pub(crate) dimension: Option<String>,
    pub(crate) general: bool,
    assumes: Vec<(String, f64)>,
    pub(crate) ceiling: Option<f64>,
    better: Option<End>,
    pub(crate) traits: Vec<Trait>,
}

/// What the code needs to know of a concept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trait {
    /// What a figure with no other clue is about.
    Price,
    /// A bare figure is a ceiling: "20k".
    Budget,
    /// The more the better, so a round figure is rarely meant exactly.
    Goal,
    /// It builds up over records, so the highest of an owner's is the highest total.
    Cumulative,
    /// What a figure is about when several fields share its unit.
    Main,
    Year,
    /// When a record began: its main date.
    Start,
    Count,
    /// Its numbers are said as ordinals: "the third floor".
    Numbered,
    /// Digits that are not a quantity.
    Identifier,
    Name,
    NamePart,
    Brand,
    Model,
    /// A value says what the records are, so a request that names one can stand alone.
    Subject,
    /// A value only qualifies records, even as a noun: "the automatics".
    Attribute,
    Person,
    /// An organisation that a record is by, for or from.
    Party,
    Creator,
    /// A record has many, and asking for another adds to the last.
    Parts,
    Prose,
    Place,
    Origin,
    Destination,
    Address,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum End {
    Low,
    High,
}

pub(crate) static CONCEPTS: LazyLock<Vec<Concept>> = LazyLock::new(|| {
    let concepts: BTreeMap<String, Concept> = read(include_str!("../../lexicon/concepts.toml"));
    concepts.into_iter().map(|(name, concept)| Concept { name, ..concept }).collect()
});

pub(crate) fn concept(name: &str) -> Option<&'static Concept> {
    CONCEPTS.iter().find(|concept| concept.name == name)
}

impl Concept {
    pub(crate) fn fits(&self, kind: FieldKind) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(kind.name()))
    }

    pub(crate) fn better(&self) -> Option<Direction> {
        self.better.map(|end| match end {
            End::Low => Direction::Descending,
            End::High => Direction::Ascending,
        })
    }

    /// The units that bare figures may be in, each with the greatest figure that is usual in it.
    pub(crate) fn usual_units(&self) -> impl Iterator<Item = (&'static Unit, f64)> {
        self.assumes.iter().filter_map(|(name, limit)| Some((UNITS.iter().find(|unit| unit.name == *name)?, *limit)))
    }

    /// The unit of a column that names none, given a high value of it.
    pub(crate) fn assumed_unit(&self, high: f64) -> Option<&'static Unit> {
        self.usual_units().find(|(_, limit)| high <= *limit).map(|(unit, _)| unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexicon::{KINDS, SCALES, THESAURUS};

    #[test]
    fn every_name_in_the_lexicon_is_defined() {
        let measured = SCALES.iter().flat_map(|scale| scale.tiers().flatten().map(|(name, _)| name));
        let signs = KINDS.iter().flat_map(|kind| kind.signs.iter());
        let ranked = THESAURUS.ranking.iter().map(|ranking| ranking.concept.as_str());
        for name in measured.chain(signs).chain(ranked) {
            assert!(concept(name).is_some(), "no concept {name}");
        }
        for (name, _) in CONCEPTS.iter().flat_map(|concept| &concept.assumes) {
            assert!(UNITS.iter().any(|unit| unit.name == *name), "no unit {name}");
        }
    }
}
