//! Taking filters away: "any price", "forget the mileage", "the pool isn't essential", "instead of diesel".

use super::{Gap, Rule};
use crate::lexicon::{Grade, Role, Trait};
use crate::tag::Context;
use crate::term::{Removal, Term, Test};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(any_value).tight(),
    Rule::pair(waived_before).tight().across(Gap::Articles),
    Rule::pair(waived_after).tight().across(Gap::Glue),
    Rule::triple(no_limit).tight().across(Gap::Articles),
    Rule::pair(no_budget).tight(),
    Rule::pair(named_filter).tight(),
    Rule::triple(filter_on).across(Gap::Articles),
    Rule::triple(several_removals).across(Gap::Articles),
    Rule::pair(replaced).across(Gap::Articles),
    Rule::triple(swapped).tight().across(Gap::Articles),
];

/// What a term names, as something to remove.
fn target(term: &Term, context: Context) -> Option<Removal> {
    let none = Removal::default();
    match term {
        Term::Field(named) => Some(Removal { fields: vec![named.clone()], ..none }).filter(|_| !named.counted),
        Term::Degree(degree) if !degree.sorts && degree.grade != Grade::Superlative => {
            let measured =
                Some(degree.candidates(context.schema())).filter(|measured| !measured.candidates.is_empty())?;
            Some(Removal { fields: vec![measured], ..none })
        }
        Term::Noun(noun) if context.schema().is_graph() && !noun.plural => {
            Some(Removal { classes: vec![noun.class], ..none })
        }
        Term::Word(word) if word.has(Role::Sort) => Some(Removal { order: true, ..none }),
        other => Some(Removal { criteria: vec![other.criterion()?.clone()], ..none }),
    }
}

fn any_value(terms: &[&Term], context: Context) -> Option<Term> {
    let is_field = matches!(terms[1], Term::Field(named) if !(named.vague || named.plural && terms[0].plays(Role::All) && named.is_numeric(context.schema())))
        || matches!(terms[1], Term::Noun(_)) && !terms[0].plays(Role::All);
    (terms[0].plays(Role::Any) && is_field).then(|| target(terms[1], context))?.map(Term::Removal)
}

fn waived_before(terms: &[&Term], context: Context) -> Option<Term> {
    let removal = terms[0].plays_any(&[Role::Drop, Role::Waive]).then(|| target(terms[1], context))??;
    Some(Term::Removal(Removal { excludes: !terms[0].plays(Role::Waive), ..removal }))
}

fn waived_after(terms: &[&Term], context: Context) -> Option<Term> {
    terms[1].plays(Role::Irrelevant).then(|| target(terms[0], context))?.map(Term::Removal)
}

/// "No price limit", "no limit on price".
fn no_limit(terms: &[&Term], context: Context) -> Option<Term> {
    let [no, limit, named] = terms else { return None };
    let (limit, named) = if limit.plays(Role::Limit) { (limit, named) } else { (named, limit) };
    (no.plays(Role::Not) && limit.plays(Role::Limit)).then(|| target(named, context))?.map(Term::Removal)
}

/// Every record has a price, so "no budget" cannot ask for those without one.
fn no_budget(terms: &[&Term], context: Context) -> Option<Term> {
    let [no, Term::Field(named)] = terms else { return None };
    named
        .only(context.schema(), |field| field.has(Trait::Price) && !field.is_optional())
        .filter(|_| no.plays(Role::No))?;
    target(terms[1], context).map(Term::Removal)
}

/// "The price cap".
fn named_filter(terms: &[&Term], _: Context) -> Option<Term> {
    (matches!(terms[0], Term::Field(_) | Term::Removal(_)) && terms[1].plays(Role::Limit)).then(|| terms[0].clone())
}

/// "The condition on the total".
fn filter_on(terms: &[&Term], _: Context) -> Option<Term> {
    let [limit, on, field @ Term::Field(_)] = terms else { return None };
    (limit.plays(Role::Limit) && on.plays_any(&[Role::In, Role::For])).then(|| (*field).clone())
}

fn several_removals(terms: &[&Term], context: Context) -> Option<Term> {
    let (removal, more) = match terms {
        [Term::Removal(removal), and, more] if and.plays_any(&[Role::And, Role::Or]) => (removal, more),
        [more @ Term::Field(_), and, Term::Removal(removal)] if and.plays(Role::And) => (removal, more),
        _ => return None,
    };
    // In "drop the diesels and add petrol", only a field is surely removed as well.
    let more = target(more, context).filter(|more| {
        let is_flag = more.criteria.iter().all(|said| said.test == Test::Present);
        more.criteria.is_empty() || (is_flag && !removal.criteria.is_empty())
    })?;
    let (fields, criteria) =
        ([removal.fields.clone(), more.fields].concat(), [removal.criteria.clone(), more.criteria].concat());
    Some(Term::Removal(Removal { fields, criteria, ..removal.clone() }))
}

fn replaced(terms: &[&Term], context: Context) -> Option<Term> {
    (terms[0].plays(Role::InsteadOf) && terms[1].criterion().is_some())
        .then(|| target(terms[1], context))?
        .map(Term::Removal)
}

/// The first half of "swap the red for blue".
fn swapped(terms: &[&Term], context: Context) -> Option<Term> {
    let [swap, old, link] = terms else { return None };
    let is_swap =
        swap.plays(Role::Swap) && link.plays_any(&[Role::For, Role::To, Role::With]) && old.criterion().is_some();
    is_swap.then(|| target(old, context))?.map(Term::Removal)
}
