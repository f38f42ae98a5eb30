//! What a record has or lacks: "with a garage", "with a fee of up to £40", "free parking".

use super::field::attach;
use super::{Gap, Rule};
use crate::lexicon::{Role, Trait};
use crate::tag::Context;
use crate::term::{Criterion, Figure, Phrasing, Quantity, Term, Test};
use crate::{Field, FieldKind};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(having_field).across(Gap::Articles),
    Rule::pair(having_it_so).weak().across(Gap::Glue),
    Rule::triple(having_it_as).weak(),
    Rule::pair(list_then_member).across(Gap::Articles),
    Rule::pair(parts_of_one_flag).across(Gap::Articles),
    Rule::pair(free_of_charge).tight(),
];

/// "With a garage", "no garage", for something that a record may lack.
fn having_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [word, Term::Field(named)] = terms else { return None };
    let is_negative = word.plays(Role::Not) || word.plays(Role::OutOf) && named.is_numeric(context.schema());
    let can_lack = |field: &Field| {
        let is_measure = field.kind == FieldKind::Number && (field.has(Trait::Budget) || field.is_year());
        field.is_optional() && (is_negative || !is_measure)
    };
    let is_having = (is_negative || word.plays_any(&[Role::With, Role::A])) && !named.vague && !named.counted;
    let best = named.likeliest().filter(|_| is_having)?;
    let optional = named.only(context.schema(), can_lack).filter(|optional| optional.fit(best).is_some())?;
    Some(Term::Criterion(Criterion { negated: is_negative, ..Criterion::on(Test::Present, optional) }))
}

/// "With a closing date in May".
fn having_it_so(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(having), Term::Criterion(said)] = terms else { return None };
    let dates = having
        .fields
        .only(context.schema(), |field| field.kind == FieldKind::Date)
        .filter(|_| having.test == Test::Present && !having.negated)?;
    attach(said, &dates, Phrasing::FieldFirst, context).filter(|_| said.phrasing == Phrasing::Alone)
}

/// "With a fee of up to £40".
fn having_it_as(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Criterion(having), of, Term::Criterion(said)] = terms else { return None };
    let is_having = having.test == Test::Present && !having.negated && of.plays(Role::Of);
    is_having.then(|| attach(said, &having.fields, Phrasing::FieldFirst, context))?
}

/// "Comes with a towbar".
fn list_then_member(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(named), Term::Criterion(said)] = terms else { return None };
    let lists = named.only(context.schema(), |field| field.has(Trait::Parts)).filter(|_| !named.counted)?;
    said.values().and_then(|_| attach(said, &lists, Phrasing::FieldFirst, context))
}

/// "Missed the deadline", for a flag that is called `deadline_missed`.
fn parts_of_one_flag(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Criterion(first), Term::Criterion(last)] = terms else { return None };
    let fields =
        first.fields.shared(&last.fields).filter(|_| first.test == Test::Present && last.test == Test::Present)?;
    Some(Term::Criterion(Criterion { fields, negated: first.negated != last.negated, ..first.clone() }))
}

/// "Free parking" has no parking fee.
fn free_of_charge(terms: &[&Term], context: Context) -> Option<Term> {
    let [free, Term::Field(named)] = terms else { return None };
    let is_fee = |field: &Field| field.dimension() == Some("money") && field.is_optional();
    let fees = named.only(context.schema(), is_fee).filter(|_| free.plays(Role::Free))?;
    let nothing = Term::from(Quantity::Figure(Figure::new(0.0)));
    attach(&nothing.criterion()?.clone().exactly(), &fees, Phrasing::FieldLast, context)
}
