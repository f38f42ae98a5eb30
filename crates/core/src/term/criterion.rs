//! A filter as it was said, before it is bound to one field.

use super::{Amount, Candidate, Degree, Fields, Relation};
use crate::lexicon::Bound;
use crate::route::Hop;
use crate::schema::FieldId;
use crate::{FieldName, Query, Schema, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Criterion {
    pub test: Test,
    /// The fields that were named with it. None if it stood alone.
    pub fields: Fields,
    pub phrasing: Phrasing,
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phrasing {
    Alone,
    /// "Price under 20k".
    FieldFirst,
    /// "Two bed".
    FieldLast,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    Values(Values),
    Amount(Amount),
    /// A flag is set, or the record has the thing at all.
    Present,
    /// The text occurs in the field.
    Mentions(String),
    /// The field is the same as in the record in focus.
    Same,
    Either(Vec<Criterion>),
    /// What is said of the records at the other end of a relation.
    Related(Box<Branch>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Branch {
    pub hop: Hop,
    pub criteria: Vec<Criterion>,
    /// The records that were pointed at.
    pub anchor: Option<Query>,
    /// "The longest course": only the winner will do.
    pub best: Option<Degree>,
    pub footing: Footing,
    /// It narrows the records that this figure is worked out over, and filters nothing itself.
    pub figure: Option<FieldName>,
}

/// How it is known that a relation is to be followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Footing {
    /// By where its criteria belong.
    #[default]
    Implied,
    /// By a noun or a verb.
    Stated,
    /// The last question followed it, to something that this replaces.
    Slot,
}

/// Words that are values in the data.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Values {
    /// One for each field in which they occur.
    pub options: Vec<Wanted>,
    pub said: String,
    pub plural: bool,
    /// Ordinary words that happen to be, or be in, one of thousands of names.
    pub doubtful: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wanted {
    pub field: FieldId,
    pub fit: f32,
    /// Any of these will do. Empty when too many hold the words, which are then sought as a substring.
    pub values: Vec<Value>,
}

impl Values {
    /// Whether a preposition or a field's name has singled out one of the options.
    pub fn is_marked(&self) -> bool {
        self.options.iter().any(|option| option.fit > 1.0)
    }
}

impl Criterion {
    pub fn new(test: Test) -> Self {
        Self { test, fields: Fields::default(), phrasing: Phrasing::Alone, negated: false }
    }

    pub fn on(test: Test, fields: Fields) -> Self {
        Self { fields, ..Self::new(test) }
    }

    pub fn negate(self) -> Self {
        Self { negated: !self.negated, ..self }
    }

    /// As said of one record: "the one from 1989" is of that year, and "the 20k one" costs just that.
    pub fn exactly(mut self) -> Self {
        if let Test::Amount(amount) = &mut self.test
            && matches!(amount.relation, Relation::Bare | Relation::Bound(Bound::From))
        {
            amount.relation = Relation::Bound(Bound::Exactly);
        }
        self
    }

    pub fn is_one_figure(&self) -> bool {
        matches!(&self.test, Test::Amount(amount) if amount.relation == Relation::Bare && amount.quantities.len() == 1)
    }

    pub fn branch(&self) -> Option<&Branch> {
        if let Test::Related(branch) = &self.test { Some(branch) } else { None }
    }

    pub fn values(&self) -> Option<&Values> {
        if let Test::Values(values) = &self.test { Some(values) } else { None }
    }

    pub fn is_plural(&self) -> bool {
        match &self.test {
            Test::Values(values) => values.plural,
            Test::Either(_) => true,
            _ => false,
        }
    }

    /// Whether it holds a plural noun, as "red or blue" does not.
    pub fn names_plural(&self) -> bool {
        if let Test::Either(parts) = &self.test { parts.iter().any(Self::is_plural) } else { self.is_plural() }
    }

    /// The fields that this may be about, as far as its words show.
    pub fn candidates(&self) -> Fields {
        match &self.test {
            Test::Values(values) => {
                Fields::of(values.options.iter().map(|one| Candidate { field: one.field, fit: one.fit }).collect())
            }
            Test::Either(parts) => {
                let mut each = parts.iter().map(Self::candidates);
                each.next().and_then(|first| each.try_fold(first, |all, next| all.shared(&next))).unwrap_or_default()
            }
            _ => self.fields.clone(),
        }
    }

    /// This criterion as said of one of `named`, if it can be.
    pub fn about(&self, named: &Fields, phrasing: Phrasing, schema: &Schema) -> Option<Self> {
        let (test, fields) = match &self.test {
            Test::Values(values) => {
                let kept = |one: &Wanted| Some(Wanted { fit: one.fit + named.fit(one.field)?, ..one.clone() });
                let options: Vec<_> = values.options.iter().filter_map(kept).collect();
                let values = (!options.is_empty()).then(|| Values { options, doubtful: false, ..values.clone() })?;
                (Test::Values(values), named.clone())
            }
            Test::Amount(amount) => {
                let named =
                    if self.fields.candidates.is_empty() { named.clone() } else { self.fields.shared(named)? };
                (self.test.clone(), named.only(schema, |field| amount.suits(field))?)
            }
            Test::Either(parts) => {
                let parts = parts.iter().map(|part| part.about(named, phrasing, schema));
                (Test::Either(parts.collect::<Option<_>>()?), named.clone())
            }
            Test::Mentions(_) => (self.test.clone(), named.only(schema, |field| field.is_textual())?),
            Test::Related(_) => return None,
            Test::Present | Test::Same => (self.test.clone(), self.fields.shared(named)?),
        };
        Some(Self { test, fields, phrasing, negated: self.negated })
    }
}
