//! Negation and alternatives: "not diesel", "nut-free", "red or blue".

use super::{Gap, Rule};
use crate::FieldKind;
use crate::lexicon::{Role, Roles};
use crate::tag::Context;
use crate::term::{Criterion, Term, Test};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(no_such),
    Rule::pair(negation).across(Gap::Articles),
    Rule::pair(negation_after),
    Rule::triple(left_out).across(Gap::Articles),
    Rule::triple(alternatives).across(Gap::Articles),
    Rule::triple(both_of).across(Gap::Articles),
    Rule::triple(small_talk_run).weak(),
];

fn negated(term: &Term) -> Option<Term> {
    let said = term.criterion().filter(|said| !said.negated || said.test == Test::Present)?;
    Some(Term::Criterion(said.clone().negate()))
}

/// "No" must touch its object, since "no I want diesel" wants diesel.
fn no_such(terms: &[&Term], _: Context) -> Option<Term> {
    let is_described = matches!(terms[1], Term::Referent(_));
    (terms[0].plays(Role::Not) && terms[0].plays(Role::No) && !is_described).then(|| negated(terms[1]))?
}

fn negation(terms: &[&Term], _: Context) -> Option<Term> {
    (terms[0].plays(Role::Not) && !terms[0].plays(Role::No)).then(|| negated(terms[1]))?
}

fn negation_after(terms: &[&Term], _: Context) -> Option<Term> {
    terms[1].plays_any(&[Role::Unwanted, Role::Free]).then(|| negated(terms[0]))?
}

/// "Leave the diesels out".
fn left_out(terms: &[&Term], _: Context) -> Option<Term> {
    (terms[0].plays(Role::Leave) && terms[2].plays(Role::Out)).then(|| negated(terms[1]))?
}

/// "Or" joins any two criteria. "And" and a comma are the same as "or" where no record can be both.
fn alternatives(terms: &[&Term], context: Context) -> Option<Term> {
    const MOST: usize = 12;
    let [Term::Criterion(first), joint, Term::Criterion(second)] = terms else { return None };
    if !joint.plays_any(&[Role::Or, Role::And, Role::Comma]) || first.negated || second.negated {
        return None;
    }
    let is_names = |said: &Criterion| matches!(said.test, Test::Values(_) | Test::Either(_));
    let shared = first.candidates().shared(&second.candidates()).filter(|_| is_names(first) && is_names(second));
    let is_exclusive = shared.and_then(|shared| shared.likeliest()).is_some_and(|id| {
        let is_list_of_alternatives = joint.plays(Role::Comma) && matches!(second.test, Test::Either(_));
        context.schema().field(id).kind != FieldKind::List || is_list_of_alternatives
    });
    let parts =
        |said: &Criterion| if let Test::Either(parts) = &said.test { parts.clone() } else { vec![said.clone()] };
    // Nesting only to the right gives a list one parse.
    let is_list = (joint.plays(Role::Or) || is_exclusive) && !matches!(first.test, Test::Either(_));
    let all = is_list.then(|| [parts(first), parts(second)].concat()).filter(|all| all.len() <= MOST)?;
    Some(Term::Criterion(Criterion::new(Test::Either(all))))
}

/// The "both" of "both red and blue" points at nothing. It goes with the first half.
fn both_of(terms: &[&Term], _: Context) -> Option<Term> {
    let [both, first @ Term::Criterion(_), and] = terms else { return None };
    (both.plays(Role::Both) && and.plays(Role::And)).then(|| (*first).clone())
}

/// In "good, thanks", the first word is not a value even where the data has it.
fn small_talk_run(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Word(first), pause, Term::Word(second)] = terms else { return None };
    let is_run = pause.plays(Role::Stop) && [first, second].iter().all(|word| word.has_any(&Roles::SMALL_TALK));
    is_run.then_some(Term::Word(first.and(*second)))
}
