//! The ways of pointing at records.

use super::{Criterion, Degree, Term};
use crate::ReferenceKind;
use crate::lexicon::{Grade, Role};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Referent {
    /// "It", "that one".
    Focus(ReferenceKind),
    /// "Them", "these".
    Set(ReferenceKind),
    /// "Both", "the two".
    Pair,
    Positions(Vec<Position>),
    /// So many places on from the record in focus.
    Step(isize),
    Previous,
    Other,
    Described(Description),
    /// "The cheapest one", as a baseline.
    Best(Box<Degree>),
    /// "That customer": the noun says which class is meant.
    Typed(usize, Box<Referent>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    /// Counted from 1.
    Nth(usize),
    /// 1 is the last.
    FromEnd(usize),
    Middle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Description {
    pub criteria: Vec<Criterion>,
    /// It has "one" or a singular noun, so it surely means one record.
    pub headed: bool,
    /// "The first diesel".
    pub position: Option<Position>,
}

impl Referent {
    /// What a term points at, if it can point.
    pub fn of(term: &Term) -> Option<Self> {
        let kind = |demonstrative| if demonstrative { ReferenceKind::Demonstrative } else { ReferenceKind::Pronoun };
        let at = |position| Self::Positions(vec![position]);
        Some(match term {
            Term::Referent(referent) => referent.clone(),
            Term::Ordinal(place) => at(Position::Nth(*place)),
            Term::Word(word) if word.has(Role::It) => Self::Focus(kind(word.has(Role::This))),
            Term::Word(word) if word.has(Role::They) => Self::Set(kind(word.has(Role::This))),
            Term::Word(word) if word.has(Role::That) => Self::Focus(kind(true)),
            Term::Word(word) if word.has(Role::Both) => Self::Pair,
            Term::Word(word) if word.has(Role::Last) => at(Position::FromEnd(1)),
            Term::Word(word) if word.has(Role::Middle) => at(Position::Middle),
            Term::Word(word) if word.has(Role::Previous) => Self::Previous,
            Term::Word(word) if word.has(Role::StepAfter) => Self::Step(1),
            Term::Word(word) if word.has(Role::StepBefore) => Self::Step(-1),
            _ => return None,
        })
    }

    /// After "than", a name or a superlative points at a record too.
    pub fn as_baseline(term: &Term) -> Option<Self> {
        match term {
            Term::Criterion(named) if named.values().is_some() && !named.negated => {
                Some(Self::Described(Description { criteria: vec![named.clone()], ..Description::default() }))
            }
            Term::Degree(best) if best.grade == Grade::Superlative => Some(Self::Best(Box::new(best.clone()))),
            other => Self::of(other),
        }
    }

    pub fn kind(&self) -> ReferenceKind {
        match self {
            Self::Focus(kind) | Self::Set(kind) => *kind,
            Self::Typed(_, inner) => inner.kind(),
            _ => ReferenceKind::Anaphoric,
        }
    }

    pub fn position(&self) -> Option<Position> {
        match self {
            Self::Positions(positions) => positions.first().copied().filter(|_| positions.len() == 1),
            Self::Typed(_, inner) => inner.position(),
            _ => None,
        }
    }
}

impl Position {
    /// The index in a list of this length, if it has one.
    pub fn index(self, length: usize) -> Option<usize> {
        let index = match self {
            Self::Nth(place) => place.checked_sub(1),
            Self::FromEnd(place) => length.checked_sub(place),
            Self::Middle => (length % 2 == 1).then_some(length / 2),
        };
        index.filter(|index| *index < length)
    }
}
