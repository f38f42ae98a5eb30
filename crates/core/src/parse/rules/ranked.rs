//! Bounds on words that have an order: "at least silver", "medium or larger", "between S and L".

use std::ops::Range;

use super::{Gap, Rule};
use crate::lexicon::{Bound, Grade, Role};
use crate::tag::Context;
use crate::term::{Criterion, Degree, Term, Test, Values, Wanted};
use crate::{Direction, Field};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(bound_before).firm().across(Gap::Articles),
    Rule::pair(bound_after).firm(),
    Rule::triple(beyond_word).firm().across(Gap::Articles),
    Rule::triple(word_or_beyond).firm(),
    Rule::pair(between_words).firm(),
];

/// A criterion that names values of a ranked field.
struct Ranked<'a> {
    said: &'a Criterion,
    wanted: &'a Wanted,
    field: &'a Field,
    /// From the least of them to the greatest.
    places: Range<usize>,
}

impl<'a> Ranked<'a> {
    fn of(term: &'a Term, context: Context<'a>) -> Option<Self> {
        Self::named_by(term.criterion()?, context)
    }

    fn named_by(said: &'a Criterion, context: Context<'a>) -> Option<Self> {
        said.values().filter(|_| !said.negated)?.options.iter().find_map(|wanted| {
            let field = context.schema().field(wanted.field);
            let places = wanted.values.iter().map(|value| field.ranking.iter().position(|own| own == value));
            let places = places.collect::<Option<Vec<_>>>()?;
            Some(Self { said, wanted, field, places: *places.iter().min()?..places.iter().max()? + 1 })
        })
    }

    fn onwards(&self, direction: Direction, inclusive: bool) -> Option<Term> {
        let (Range { start, end }, all) = (self.places.clone(), self.field.ranking.len());
        self.within(match direction {
            Direction::Ascending => (if inclusive { start } else { end })..all,
            Direction::Descending => 0..if inclusive { end } else { start },
        })
    }

    fn bounded(&self, bound: Bound) -> Option<Term> {
        match bound {
            Bound::AtLeast | Bound::More => self.onwards(Direction::Ascending, bound == Bound::AtLeast),
            Bound::AtMost | Bound::Less => self.onwards(Direction::Descending, bound == Bound::AtMost),
            _ => None,
        }
    }

    fn graded(&self, degree: &Degree, inclusive: bool) -> Option<Term> {
        let is_named = degree.fields.as_ref().is_none_or(|named| named.fit(self.wanted.field).is_some());
        let applies = degree.grade == Grade::Comparative && degree.baseline.is_none() && degree.can_grade(self.field);
        (applies && is_named).then(|| self.onwards(degree.direction(self.field), inclusive))?
    }

    /// Past the end of the order there is no value, which is to have none of them.
    fn within(&self, places: Range<usize>) -> Option<Term> {
        let negated = places.is_empty();
        let values = if negated { self.field.ranking.clone() } else { self.field.ranking[places].to_vec() };
        let options = vec![Wanted { values, ..self.wanted.clone() }];
        let test = Test::Values(Values { options, doubtful: false, ..self.said.values()?.clone() });
        Some(Term::Criterion(Criterion { test, negated, ..self.said.clone() }))
    }
}

fn bound_before(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::BoundBefore(bound), word] = terms else { return None };
    Ranked::of(word, context)?.bounded(*bound)
}

fn bound_after(terms: &[&Term], context: Context) -> Option<Term> {
    let [word, Term::BoundAfter(bound)] = terms else { return None };
    Ranked::of(word, context)?.bounded(*bound)
}

/// "Larger than medium".
fn beyond_word(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(degree), than, word] = terms else { return None };
    // "Than the estate" is one record.
    let is_kind = than.plays(Role::Than) && matches!(word, Term::Criterion(_));
    Ranked::of(word, context).filter(|_| is_kind)?.graded(degree, false)
}

fn word_or_beyond(terms: &[&Term], context: Context) -> Option<Term> {
    let [word, or, Term::Degree(degree)] = terms else { return None };
    Ranked::of(word, context).filter(|_| or.plays(Role::Or) && degree.is_simple())?.graded(degree, true)
}

/// "Silver and platinum" has by now become a choice of two.
fn between_words(terms: &[&Term], context: Context) -> Option<Term> {
    let Test::Either(ends) = &terms[1].criterion().filter(|_| terms[0].plays(Role::Between))?.test else { return None };
    let [one, other] = &ends[..] else { return None };
    let (one, other) = (Ranked::named_by(one, context)?, Ranked::named_by(other, context)?);
    let places = one.places.start.min(other.places.start)..one.places.end.max(other.places.end);
    (one.wanted.field == other.wanted.field).then(|| one.within(places))?
}
