//! The constructions of the language. A rule turns two or three neighbouring terms into one. Rules neither call
//! each other nor see the state, and their order does not matter: the ranker chooses among what they make.

mod bound;
mod date;
mod degree;
mod field;
mod figure;
mod logic;
mod name;
mod number;
mod presence;
mod ranked;
mod reference;
mod removal;

use std::sync::LazyLock;

use crate::rank::Feature;
use crate::tag::Context;
use crate::term::Term;

type Compose = fn(&[&Term], Context) -> Option<Term>;

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub arity: usize,
    pub gap: Gap,
    pub bond: Feature,
    pub compose: Compose,
}

/// What may stand between a rule's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    /// Prepositions, auxiliaries and neutral words.
    Glue,
    /// Those, and "the" or "a".
    Articles,
}

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let by_phenomenon = [
        number::RULES,
        date::RULES,
        bound::RULES,
        ranked::RULES,
        field::RULES,
        presence::RULES,
        name::RULES,
        degree::RULES,
        figure::RULES,
        reference::RULES,
        logic::RULES,
        removal::RULES,
    ];
    by_phenomenon.concat()
});

impl Rule {
    const fn pair(compose: Compose) -> Self {
        Self { arity: 2, gap: Gap::None, bond: Feature::UsualBond, compose }
    }

    const fn triple(compose: Compose) -> Self {
        Self { arity: 3, ..Self::pair(compose) }
    }

    const fn across(self, gap: Gap) -> Self {
        Self { gap, ..self }
    }

    const fn firm(self) -> Self {
        Self { bond: Feature::FirmBond, ..self }
    }

    const fn tight(self) -> Self {
        Self { bond: Feature::TightBond, ..self }
    }

    const fn weak(self) -> Self {
        Self { bond: Feature::WeakBond, ..self }
    }
}
