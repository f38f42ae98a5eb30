//! The typed pieces of an utterance. The tagger finds the small ones, and rules compose them into larger ones.
//! They know the schema and not the state: whatever refers to the conversation is left as a hole.

mod criterion;
mod degree;
mod link;
mod quantity;
mod referent;

pub(crate) use criterion::{Branch, Criterion, Footing, Phrasing, Test, Values, Wanted};
pub(crate) use degree::{Baseline, Degree};
pub(crate) use link::{Activity, Link};
pub(crate) use quantity::{Amount, Figure, Period, Quantity, Relation};
pub(crate) use referent::{Description, Position, Referent};

use crate::lexicon::{Bound, Role, Roles, Trait, Unit};
use crate::rank::Feature;
use crate::schema::FieldId;
use crate::{Field, FieldKind, FieldName, Formula, Schema, Statistic};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Word(Roles),
    BoundBefore(Bound),
    BoundAfter(Bound),
    Unit(&'static Unit),
    Multiplier(f64),
    Ordinal(usize),
    /// The "am" or "pm" of a time, as the hours that it adds.
    HalfDay(i8),
    Statistic(Statistic),
    /// A statistic with what it is of.
    Measure(Statistic, Fields),
    Noun(Noun),
    Link(Link),
    Field(Fields),
    /// "Their due date", as something to compare another column with.
    OwnField(Fields),
    /// "By price": what to sort, rank or group by.
    By(Fields),
    Criterion(Criterion),
    Degree(Degree),
    Referent(Referent),
    /// "Not that one".
    Exclusion(Referent),
    Removal(Removal),
    /// The best so many.
    Top(usize),

    Page(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Noun {
    pub class: usize,
    pub plural: bool,
    /// It is the table's own name, and not another word for it.
    pub is_own: bool,
    /// "With no orders".
    pub negated: bool,
}

/// The fields that some words may mean.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fields {
    pub candidates: Vec<Candidate>,
    /// A question word such as "when", which gives way to a field that is named.
    pub vague: bool,
    /// A question word asks for it: "when ... expire".
    pub focal: bool,
    /// Said after "how many".
    pub counted: bool,
    /// What is taken of it over related records: "by total amount".
    pub statistic: Option<Statistic>,
    /// The same word is also what the records are called.
    pub names_class: bool,
    pub plural: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub field: FieldId,
    /// About 1 for the column's own name, and less for looser words.
    pub fit: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Removal {
    pub fields: Vec<Fields>,
    pub criteria: Vec<Criterion>,
    /// Whatever was said of related records of these classes.
    pub classes: Vec<usize>,
    pub order: bool,
    /// A value that is not among the filters is to be excluded.
    pub excludes: bool,
}

impl Term {
    pub fn plays(&self, role: Role) -> bool {
        matches!(self, Self::Word(roles) if roles.has(role))
    }

    pub fn plays_any(&self, wanted: &[Role]) -> bool {
        matches!(self, Self::Word(roles) if roles.has_any(wanted))
    }

    /// "One", or a noun such as "car".
    pub fn is_singular_head(&self) -> bool {
        self.plays(Role::One) || matches!(self, Self::Noun(Noun { plural: false, .. }))
    }

    /// "Ones", or a plural such as "cars" or "diesels".
    pub fn is_plural_head(&self) -> bool {
        match self {
            Self::Noun(noun) => noun.plural,
            Self::Criterion(criterion) => criterion.is_plural(),
            other => other.plays(Role::Ones),
        }
    }

    /// An amount that is not negated.
    pub fn amount(&self) -> Option<(&Criterion, &Amount)> {
        match self {
            Self::Criterion(whole @ Criterion { test: Test::Amount(amount), negated: false, .. }) => {
                Some((whole, amount))
            }
            _ => None,
        }
    }

    /// One quantity with nothing said about it yet.
    pub fn quantity(&self) -> Option<&Quantity> {
        let (whole, amount) = self.amount()?;
        let is_bare = whole.phrasing == Phrasing::Alone && amount.relation == Relation::Bare;
        if let [only] = &amount.quantities[..] { Some(only).filter(|_| is_bare) } else { None }
    }

    pub fn figure(&self) -> Option<Figure> {
        self.quantity()?.figure()
    }

    /// It is more often a pronoun than a figure.
    pub fn is_the_word_one(&self) -> bool {
        self.figure().is_some_and(|figure| figure.in_words && figure.is_plain() && figure.number == 1.0)
    }

    /// A plain whole number that could count records.
    pub fn count(&self) -> Option<usize> {
        let figure = self.figure().filter(|figure| figure.is_plain() && figure.number.fract() == 0.0)?;
        (1.0..=1000.0).contains(&figure.number).then_some(figure.number as usize)
    }

    pub fn period(&self) -> Option<Period> {
        if let Quantity::Period(period) = self.quantity()? { Some(*period) } else { None }
    }

    /// The criterion, also where "the" has made it look like a description.
    pub fn criterion(&self) -> Option<&Criterion> {
        match self {
            Self::Criterion(criterion) => Some(criterion),
            Self::Referent(Referent::Described(Description { criteria, headed: false, position: None })) => {
                criteria.first().filter(|_| criteria.len() == 1)
            }
            _ => None,
        }
    }
}

impl From<Quantity> for Term {
    fn from(quantity: Quantity) -> Self {
        Self::Criterion(Criterion::new(Test::Amount(Amount { relation: Relation::Bare, quantities: vec![quantity] })))
    }
}

impl Fields {
    pub fn of(candidates: Vec<Candidate>) -> Self {
        Self { candidates, ..Self::default() }
    }

    pub fn fit(&self, field: FieldId) -> Option<f32> {
        self.candidates.iter().find(|candidate| candidate.field == field).map(|candidate| candidate.fit)
    }

    /// Those that pass, if any do.
    pub fn only(&self, schema: &Schema, passes: impl Fn(&Field) -> bool) -> Option<Self> {
        let kept = self.candidates.iter().filter(|candidate| passes(schema.field(candidate.field)));
        Some(Self { candidates: kept.copied().collect(), ..*self }).filter(|kept| !kept.candidates.is_empty())
    }

    /// What both may mean, if anything.
    pub fn shared(&self, other: &Self) -> Option<Self> {
        let both = |own: &Candidate| Some(Candidate { fit: (own.fit + other.fit(own.field)?) / 2.0, ..*own });
        let candidates: Vec<_> = self.candidates.iter().filter_map(both).collect();
        let (vague, counted) = (self.vague && other.vague, self.counted || other.counted);
        (!candidates.is_empty()).then_some(Self {
            candidates,
            vague,
            counted,
            focal: self.vague != other.vague || self.focal || other.focal,
            ..*self
        })
    }

    /// For each class, the figure whose formula fits best. Of equals, the first goes the plainest way.
    pub fn figures(schema: &Schema, fit: impl Fn(FieldId, &Formula) -> Option<f32>) -> Option<Self> {
        let mut found: Vec<Candidate> = Vec::new();
        for new in schema.figures().filter_map(|(field, formula)| Some(Candidate { field, fit: fit(field, formula)? }))
        {
            match found.last_mut().filter(|last| last.field.class == new.field.class) {
                Some(last) if new.fit > last.fit => *last = new,
                Some(_) => {}
                None => found.push(new),
            }
        }
        (!found.is_empty()).then(|| Self::of(found))
    }

    /// How well a class's column of this name fits.
    pub fn fit_of(&self, schema: &Schema, class: usize, name: &FieldName) -> Option<f32> {
        self.fit(FieldId { class, column: schema.classes[class].column(name)? })
    }

    pub fn has_class(&self, class: usize) -> bool {
        self.candidates.iter().any(|candidate| candidate.field.class == class)
    }

    pub fn is_numeric(&self, schema: &Schema) -> bool {
        self.likeliest().is_some_and(|id| schema.field(id).kind == FieldKind::Number)
    }

    /// As said after "how many": "how many ratings" is a count, where "the rating" is a score.
    pub fn as_counted(&self, schema: &Schema) -> Self {
        let as_count = |one: &Candidate| {
            let field = schema.field(one.field);
            Candidate {
                fit: one.fit + Feature::Marked.when(field.spread.whole_numbers && !field.has(Trait::Identifier)),
                ..*one
            }
        };
        Self { candidates: self.candidates.iter().map(as_count).collect(), vague: false, counted: true, ..*self }
    }

    pub fn likeliest(&self) -> Option<FieldId> {
        self.candidates.iter().rev().max_by(|a, b| a.fit.total_cmp(&b.fit)).map(|candidate| candidate.field)
    }
}
