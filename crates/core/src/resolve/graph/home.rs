//! The classes that a criterion could be about.

use crate::lexicon::{Trait, concept};
use crate::rank::Feature;
use crate::resolve::Attempt;
use crate::schema::FieldId;
use crate::term::{Amount, Candidate, Criterion, Quantity, Relation, Test};
use crate::{Field, FieldKind};

#[derive(Clone, Copy, Debug)]
pub(super) struct Home {
    pub field: FieldId,
    /// In relations: how much further away this is than it looks.
    pub cost: f32,
    /// The criterion is the name of a record there.
    pub names: bool,
}

impl Attempt<'_> {
    pub(super) fn homes(&self, said: &Criterion) -> Vec<Home> {
        let candidates = said.candidates().candidates;
        match &said.test {
            Test::Amount(amount) if candidates.is_empty() => {
                let fitting = self.schema.fields().filter(|(_, field)| could_be_about(amount, field));
                let plain = fitting.map(|(field, _)| Home { field, cost: 0.0, names: false });
                plain.chain(self.active_homes(amount)).collect()
            }
            Test::Either(parts) if candidates.is_empty() => {
                parts.first().map(|first| self.homes(first)).unwrap_or_default()
            }
            test => {
                let best = candidates.iter().map(|one| one.fit).fold(0.0, f32::max);
                let is_name = matches!(test, Test::Values(_) | Test::Either(_));
                let home = |one: &Candidate| {
                    let (class, field) = (&self.schema.classes[one.field.class], self.schema.field(one.field));
                    let names = class.is_named_by(&field.name) && (is_name || said.is_one_figure());
                    let is_copy = is_name && !names && field.has(Trait::Name) && said.fields.candidates.is_empty();
                    // An artist's own record is meant before a credit that has the same name.
                    let has_record = |other: &Candidate| {
                        self.schema.classes[other.field.class].is_agent()
                            && self.schema.classes[other.field.class].is_named_by(&self.schema.field(other.field).name)
                            && other.fit >= one.fit - 0.01
                    };
                    let is_credit = field.has(Trait::Creator)
                        && !names
                        && said.fields.candidates.is_empty()
                        && candidates.iter().any(has_record);
                    let cost = 2.0 * (best - one.fit)
                        + Feature::CopiedName.when(is_credit) * 1.6
                        + Feature::CopiedName.when(is_copy)
                        + Feature::OwnName.when(names);
                    Home { field: one.field, cost, names }
                };
                candidates.iter().map(home).collect()
            }
        }
    }

    /// The figures and keys that the last question gave a value, which a bare number may replace.
    fn active_homes(&self, amount: &Amount) -> Vec<Home> {
        let figure = amount.quantities.last().and_then(Quantity::figure).filter(|figure| figure.unit.is_none());
        let (Some(topic), Some(figure)) = (self.state.topic(), figure) else { return Vec::new() };
        let mut homes = Vec::new();
        for slot in self.slots(&topic.query) {
            let class = &self.schema.classes[slot.class];
            for (column, field) in class.fields.iter().chain(&class.figures).enumerate() {
                let names = class.key == Some(column)
                    && amount.relation == Relation::Bare
                    && field.spread.range.is_some_and(|[least, .., most]| (least..=most).contains(&figure.number));

                if (names || field.formula.is_some() && figure.year().is_none()) && slot.has(&field.name) {
                    homes.push(Home { field: FieldId { class: slot.class, column }, cost: 0.0, names });
                }
            }
        }
        homes
    }

    /// The classes that have a record of this name, where that is the likeliest thing for it to be.
    pub(super) fn named_classes(&self, said: &Criterion) -> Vec<usize> {
        let homes = self.homes(said);
        let least = homes.iter().map(|home| home.cost).fold(f32::MAX, f32::min);
        homes.iter().filter(|home| home.names && home.cost < least + 0.1).map(|home| home.field.class).collect()
    }

    /// Its records are the kinds of another class's, so to name one is to ask for those.
    pub(super) fn is_classifier(&self, class: usize) -> bool {
        let class = &self.schema.classes[class];
        let last = class.singular.rsplit(' ').next().unwrap_or_default();
        concept("category").is_some_and(|kinds| kinds.headers.contains(last)) && class.fields.len() <= 4
    }
}

/// A figure with no field named belongs where its unit does.
fn could_be_about(amount: &Amount, field: &Field) -> bool {
    let is_graded = match &amount.relation {
        Relation::Beyond { degree, .. } => degree.can_grade(field),
        _ => true,
    };
    let fits = match amount.quantities.last().and_then(Quantity::figure) {
        Some(figure) if figure.year().is_some() && figure.number % 100.0 != 0.0 => field.is_temporal(),
        Some(figure) if figure.unit.is_some() => field.dimension().is_some() || field.kind == FieldKind::Date,
        Some(figure) => field.is_measure() || field.is_temporal() && figure.year().is_some(),
        None => true,
    };
    is_graded && fits && amount.suits(field) && !field.has(Trait::Identifier) && !field.is("birth")
}
