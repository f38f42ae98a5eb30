//! Bounds and ranges: "under 20k", "2016 or later", "between 3 and 5", "older than 2018".

use super::{Gap, Rule};
use crate::Field;
use crate::lexicon::{Bound, Grade, Role, Trait};
use crate::tag::Context;
use crate::term::{Amount, Criterion, Degree, Figure, Phrasing, Quantity, Relation, Term, Test};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(bound_before).tight().across(Gap::Articles),
    Rule::pair(bound_after).tight(),
    Rule::triple(bound_after_pause).weak(),
    Rule::triple(range).tight(),
    Rule::triple(range_after_between).tight(),
    Rule::pair(range_opener).tight(),
    Rule::triple(alternatives).tight(),
    Rule::triple(beyond_amount).tight().across(Gap::Articles),
    Rule::triple(amount_or_beyond).tight(),
    Rule::triple(amount_at_the_extreme).tight().across(Gap::Articles),
    Rule::pair(by_amount),
];

fn related(said: &Criterion, relation: Relation, quantities: Vec<Quantity>) -> Term {
    Term::Criterion(Criterion { test: Test::Amount(Amount { relation, quantities }), ..said.clone() })
}

/// One quantity, perhaps with its field, and no relation yet. "From" can still be refined: "from 2018 onwards".
fn unrelated(term: &Term) -> Option<(&Criterion, Quantity)> {
    let (said, amount) = term.amount()?;
    let is_open = matches!(amount.relation, Relation::Bare | Relation::Bound(Bound::From));
    (is_open && amount.quantities.len() == 1).then(|| (said, amount.quantities[0]))
}

fn bound_before(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::BoundBefore(bound), amount] = terms else { return None };
    let (said, quantity) =
        unrelated(amount).filter(|(said, _)| said.phrasing != Phrasing::FieldFirst || *bound != Bound::From)?;
    let is_bare = amount.amount()?.1.relation == Relation::Bare;
    // "About order 10248" approximates nothing.
    let is_key = said.fields.likeliest().is_some_and(|id| context.schema().field(id).has(Trait::Identifier));
    (is_bare && !(is_key && *bound == Bound::Around) && !(*bound == Bound::From && amount.is_the_word_one()))
        .then(|| related(said, Relation::Bound(*bound), vec![quantity]))
}

fn bound_after(terms: &[&Term], _: Context) -> Option<Term> {
    let (Some(amount), Some(Term::BoundAfter(bound))) = (terms.first(), terms.last()) else { return None };
    let (said, quantity) = unrelated(amount)?;
    Some(related(said, Relation::Bound(*bound), vec![quantity]))
}

/// "20k, max".
fn bound_after_pause(terms: &[&Term], context: Context) -> Option<Term> {
    terms[1].plays(Role::Comma).then(|| bound_after(terms, context))?
}

/// Two ends, each lending the other its unit, multiplier or year: "between 300 and 400k".
fn ends(first: &Term, second: &Term) -> Option<(Criterion, Vec<Quantity>)> {
    let ((opening, low), (closing, high)) = (unrelated(first)?, unrelated(second)?);
    let quantities = match (low, high) {
        (Quantity::Figure(low), Quantity::Figure(high)) => {
            let scaled = low.number * high.multiplier;
            let number =
                if low.multiplier == 1.0 && !low.grouped && scaled <= high.number { scaled } else { low.number };
            let agree = low.unit.zip(high.unit).is_none_or(|(a, b)| a.dimension == b.dimension);
            let low =
                Figure { number, multiplier: high.multiplier.max(low.multiplier), unit: low.unit.or(high.unit), ..low };
            let high = Figure { unit: high.unit.or(low.unit), ..high };
            let alike = low.year().is_some() == high.year().is_some() || low.number < high.number;
            (agree && alike).then_some([low, high].map(Quantity::Figure))?
        }
        (Quantity::Period(low), Quantity::Period(high)) if !low.has_year && high.has_year => {
            [low.in_year(high.start.year())?, high].map(Quantity::Period)
        }
        (Quantity::Period(_), Quantity::Period(_)) | (Quantity::Clock(_), Quantity::Clock(_)) => [low, high],
        _ => return None,
    };
    let said = match (opening.phrasing, closing.phrasing) {
        (_, Phrasing::Alone) => opening,
        (Phrasing::Alone, Phrasing::FieldLast) => closing,
        (_, Phrasing::FieldLast) if opening.fields.shared(&closing.fields).is_some() => closing,
        _ => return None,
    };
    Some((said.clone(), quantities.to_vec()))
}

fn range(terms: &[&Term], _: Context) -> Option<Term> {
    let (said, quantities) = terms[1].plays(Role::To).then(|| ends(terms[0], terms[2]))??;
    let figures = quantities[0].figure().zip(quantities[1].figure());
    // "From 20k to 15k" changes a bound.
    figures.is_none_or(|(low, high)| low.number < high.number).then(|| related(&said, Relation::Between, quantities))
}

/// "Between 3" is read like "from 3", and waits for its "and".
fn range_opener(terms: &[&Term], _: Context) -> Option<Term> {
    let (said, amount) = terms[1].amount().filter(|_| terms[0].plays(Role::Between))?;
    match amount.relation {
        Relation::Between => Some(terms[1].clone()),
        Relation::Bare => Some(related(said, Relation::Bound(Bound::From), amount.quantities.clone())),
        _ => None,
    }
}

fn range_after_between(terms: &[&Term], _: Context) -> Option<Term> {
    let is_open = terms[0].amount()?.1.relation == Relation::Bound(Bound::From) && terms[1].plays(Role::And);
    let (said, mut quantities) = is_open.then(|| ends(terms[0], terms[2]))??;
    if quantities[0].figure().zip(quantities[1].figure()).is_some_and(|(low, high)| low.number > high.number) {
        quantities.reverse();
    }
    Some(related(&said, Relation::Between, quantities))
}

/// "2 or 3 bedrooms".
fn alternatives(terms: &[&Term], _: Context) -> Option<Term> {
    let (said, amount) = terms[2].amount().filter(|(_, amount)| amount.relation == Relation::Bare)?;
    let is_listing = terms[1].plays(Role::Or) || (terms[1].plays(Role::Comma) && amount.quantities.len() > 1);
    let last = related(said, Relation::Bare, amount.quantities[..1].to_vec());
    let (said, mut quantities) = is_listing.then(|| ends(terms[0], &last))??;
    quantities.extend(&amount.quantities[1..]);
    Some(related(&said, Relation::Bare, quantities))
}

fn beyond(term: &Term, degree: &Degree, inclusive: bool, context: Context) -> Option<Term> {
    let (said, quantity) = unrelated(term).filter(|_| degree.baseline.is_none())?;
    let relation = Relation::Beyond { degree: Box::new(degree.clone()), inclusive };
    let Term::Criterion(bounded) = related(said, relation, vec![quantity]) else { return None };
    match &degree.fields {
        Some(named) => bounded.about(named, Phrasing::FieldFirst, context.schema()).map(Term::Criterion),
        None => Some(Term::Criterion(bounded)),
    }
}

/// "Cheaper than 10k".
fn beyond_amount(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(degree), than, amount] = terms else { return None };
    (degree.grade == Grade::Comparative && than.plays(Role::Than)).then(|| beyond(amount, degree, false, context))?
}

/// "2018 or newer".
fn amount_or_beyond(terms: &[&Term], context: Context) -> Option<Term> {
    let [amount, or, Term::Degree(degree)] = terms else { return None };
    let is_open_end = degree.grade == Grade::Comparative && degree.is_simple() && or.plays_any(&[Role::Or, Role::And]);
    let is_about_it = || {
        let (_, said) = amount.amount()?;
        let graded = |(_, field): (_, &Field)| said.suits(field) && degree.can_grade(field);
        context.schema().fields().any(graded).then_some(())
    };
    is_open_end.then(is_about_it)?.and_then(|()| beyond(amount, degree, true, context))
}

/// "2016 at the oldest" leaves the other way open.
fn amount_at_the_extreme(terms: &[&Term], context: Context) -> Option<Term> {
    let [amount, at, Term::Degree(degree)] = terms else { return None };
    let opposite = Degree { end: degree.end.reversed(), ..degree.clone() };
    (degree.grade == Grade::Superlative && degree.is_simple() && at.plays(Role::In) && !amount.is_the_word_one())
        .then(|| beyond(amount, &opposite, true, context))?
}

fn by_amount(terms: &[&Term], _: Context) -> Option<Term> {
    let quantity = terms[1].quantity().filter(|_| terms[0].plays(Role::By))?;
    Some(related(terms[1].amount()?.0, Relation::By, vec![*quantity]))
}
