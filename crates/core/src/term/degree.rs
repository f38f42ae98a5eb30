//! Gradable adjectives: "cheap", "lower mileage", "the second newest", "biggest first".

use super::{Candidate, Fields, Position, Referent};
use crate::lexicon::{Grade, SCALES, ScaleEntry};
use crate::{Direction, Field, FieldKind, Schema, Statistic};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Degree {
    pub scale: &'static ScaleEntry,
    /// The end of the scale that it points to.
    pub end: Direction,
    pub grade: Grade,
    /// The field, where one was named.
    pub fields: Option<Fields>,
    pub baseline: Option<Baseline>,
    /// 1 for "the second cheapest".
    pub rank: usize,
    /// 3 for "the three cheapest".
    pub count: Option<usize>,
    /// It gives an order: "cheapest first".
    pub sorts: bool,
    pub negated: bool,
    /// It stands as a noun, so it may ask for the value: "the highest price".
    pub is_noun: bool,
    /// The class whose records it counts: "the most orders".
    pub counts: Option<usize>,
    /// "The highest average price".
    pub statistic: Option<Statistic>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Baseline {
    Record(Referent),
    Statistic(Statistic),
}

impl Degree {
    /// How much less each later tier of a scale fits.
    const TIER: f32 = 0.25;

    pub fn new(scale: &'static ScaleEntry, end: Direction, grade: Grade) -> Self {
        Self {
            scale,
            end,
            grade,
            fields: None,
            baseline: None,
            rank: 0,
            count: None,
            sorts: false,
            negated: false,
            is_noun: false,
            counts: None,
            statistic: None,
        }
    }

    /// "The first" or "the last", as the earliest or the latest.
    pub fn in_time(position: Position) -> Option<Self> {
        let (end, place) = match position {
            Position::Nth(place) => (Direction::Descending, place),
            Position::FromEnd(place) => (Direction::Ascending, place),
            Position::Middle => return None,
        };
        let scale = SCALES.iter().find(|scale| scale.adjectives().any(|(word, ..)| word == "latest"))?;
        Some(Self { rank: place.checked_sub(1)?, ..Self::new(scale, end, Grade::Superlative) })
    }

    /// The adjective alone, with nothing attached yet.
    pub fn is_simple(&self) -> bool {
        *self == Self::new(self.scale, self.end, self.grade)
    }

    /// "Much", "low" or "good" with no field: a word that is only of use to another.
    pub fn is_idle(&self) -> bool {
        self.grade == Grade::Plain && self.is_simple() && (self.scale.is_bare() || self.scale.judges)
    }

    /// Whether what it is compared with can only be known from the conversation.
    pub fn has_anaphoric_baseline(&self) -> bool {
        match &self.baseline {
            Some(Baseline::Record(Referent::Described(said))) => said.headed || said.position.is_some(),
            Some(Baseline::Record(_)) => true,
            Some(Baseline::Statistic(_)) | None => false,
        }
    }

    /// "Cheap", where nothing has a price.
    pub fn measures_nothing(&self, schema: &Schema) -> bool {
        !self.scale.is_bare() && !schema.classes.is_empty() && self.candidates(schema).candidates.is_empty()
    }

    /// The fields that it may be about: those named, else those that its scale measures.
    pub fn candidates(&self, schema: &Schema) -> Fields {
        self.fields.clone().unwrap_or_else(|| {
            let measured = |(id, field)| Some(Candidate { field: id, fit: self.measures(field)?.0 });
            Fields::of(schema.fields().filter_map(measured).collect())
        })
    }

    pub fn can_grade(&self, field: &Field) -> bool {
        field.is_ordered()
            && !(self.scale.counts && field.kind == FieldKind::Date)
            && (self.scale.open || self.measures(field).is_some())
    }

    /// The way that the field's values go as this gets more so.
    pub fn direction(&self, field: &Field) -> Direction {
        let judged = || field.better().filter(|_| self.scale.judges);
        let rising = self.measures(field).map(|(_, way)| way).or_else(judged).unwrap_or(Direction::Ascending);
        if self.end == Direction::Ascending { rising } else { rising.reversed() }
    }

    fn measures(&self, field: &Field) -> Option<(f32, Direction)> {
        let tiers = self.scale.tiers().enumerate().flat_map(|(tier, concepts)| concepts.map(move |one| (tier, one)));
        let fits = tiers.filter(|_| field.is_ordered()).filter_map(|(tier, (name, way))| {
            let sense = field.concepts.iter().find(|sense| sense.concept.name == name)?;
            Some((0.6 + 0.4 * sense.fit - Self::TIER * tier as f32, way))
        });
        fits.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
