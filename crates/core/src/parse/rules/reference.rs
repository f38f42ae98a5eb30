//! Pointing at records: "that one", "the second to last", "#3", "the first two", "the diesel one".

use super::{Gap, Rule};
use crate::ReferenceKind;
use crate::lexicon::Role;
use crate::tag::Context;
use crate::term::{Description, Phrasing, Position, Referent, Relation, Term, Test};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(with_article),
    Rule::pair(with_head).tight(),
    Rule::pair(numbered).firm(),
    Rule::pair(page_number).tight(),
    Rule::pair(first_few).tight(),
    Rule::pair(from_the_end).tight().across(Gap::Articles),
    Rule::triple(several_positions).across(Gap::Articles),
    Rule::pair(description).weak(),
    Rule::pair(longer_description).weak().across(Gap::Articles),
    Rule::pair(nth_that_fits).weak(),
    Rule::pair(exclusion).across(Gap::Articles),
];

fn referent(referent: Referent) -> Option<Term> {
    Some(Term::Referent(referent))
}

fn at(positions: impl IntoIterator<Item = Position>) -> Option<Term> {
    referent(Referent::Positions(positions.into_iter().collect()))
}

fn with_article(terms: &[&Term], _: Context) -> Option<Term> {
    let is_pointing = terms[0].plays_any(&[Role::The, Role::That, Role::This]);
    match Referent::of(terms[1]).filter(|_| is_pointing)? {
        Referent::Focus(_) | Referent::Set(_) | Referent::Described(Description { position: None, .. }) => None,
        placed => referent(placed),
    }
}

/// Among several classes, the noun says which is meant. A description keeps its noun apart, for it may be no
/// reference at all.
fn with_head(terms: &[&Term], context: Context) -> Option<Term> {
    let pointing = headed(terms[0], terms[1])?;
    match (pointing, terms[1]) {
        (Term::Referent(Referent::Described(_)), Term::Noun(_)) if context.schema().is_graph() => None,
        (Term::Referent(inner), Term::Noun(noun)) if context.schema().is_graph() => {
            referent(Referent::Typed(noun.class, Box::new(inner)))
        }
        (plain, _) => Some(plain),
    }
}

fn headed(pointer: &Term, head: &Term) -> Option<Term> {
    if head.plays(Role::Ones) || matches!(head, Term::Noun(noun) if noun.plural) {
        // Learners say "this ones".
        if pointer.plays(Role::This) && pointer.plays(Role::It) {
            return referent(Referent::Set(ReferenceKind::Demonstrative));
        }
        let is_several =
            |said: &Referent| matches!(said, Referent::Positions(all) if all.len() > 1) || *said == Referent::Pair;
        return referent(Referent::of(pointer).filter(is_several)?);
    }
    match pointer {
        _ if !head.is_singular_head() => None,
        top if top.plays(Role::Top) => at([Position::Nth(1)]),
        next if next.plays(Role::Next) => referent(Referent::Step(1)),
        other if other.plays(Role::Other) => referent(Referent::Other),
        same if same.plays(Role::Same) => referent(Referent::Focus(ReferenceKind::Demonstrative)),
        the if the.plays(Role::The) && head.plays(Role::One) => {
            referent(Referent::Described(Description { headed: true, ..Description::default() }))
        }
        Term::Referent(Referent::Described(said)) if !said.headed => {
            referent(Referent::Described(Description { headed: true, ..said.clone() }))
        }
        other => match Referent::of(other)? {
            Referent::Focus(ReferenceKind::Pronoun)
            | Referent::Typed(..)
            | Referent::Set(_)
            | Referent::Pair
            | Referent::Described(_) => None,
            pointing => referent(pointing),
        },
    }
}

fn numbered(terms: &[&Term], _: Context) -> Option<Term> {
    at([Position::Nth(terms[1].count().filter(|place| terms[0].plays(Role::Number) && *place <= 100)?)])
}

fn page_number(terms: &[&Term], _: Context) -> Option<Term> {
    match terms {
        [page, number] if page.plays(Role::Page) => number.count().map(Term::Page),
        [Term::Ordinal(page), word] if word.plays(Role::Page) => Some(Term::Page(*page)),
        // "The next ten", "ten more".
        [next, count] | [count, next] if next.plays(Role::More) && count.count().is_some_and(|count| count > 1) => {
            Some((*next).clone())
        }
        _ => None,
    }
}

fn first_few(terms: &[&Term], _: Context) -> Option<Term> {
    let count = terms[1].count().filter(|count| (2..=100).contains(count))?;
    match terms[0] {
        all if all.plays(Role::All) => referent(Referent::Set(ReferenceKind::Anaphoric)).filter(|_| count <= 10),
        Term::Ordinal(1) => at((1..=count).map(Position::Nth)),
        last if last.plays(Role::Last) => at((1..=count).rev().map(Position::FromEnd)),
        _ => None,
    }
}

/// "Second to last", "third from the bottom".
fn from_the_end(terms: &[&Term], _: Context) -> Option<Term> {
    match terms {
        [Term::Ordinal(place), last] if last.plays(Role::Last) => at([Position::FromEnd(*place)]),
        [next, last] if next.plays(Role::Next) && last.plays(Role::Last) => at([Position::FromEnd(2)]),
        _ => None,
    }
}

/// "The 2nd and the 4th", "numbers 1, 3 and 5".
fn several_positions(terms: &[&Term], _: Context) -> Option<Term> {
    let positions = |term: &Term| if let Referent::Positions(all) = Referent::of(term)? { Some(all) } else { None };
    let is_listing = terms[1].plays_any(&[Role::And, Role::Or, Role::Comma, Role::With, Role::Compare]);
    let first = is_listing.then(|| positions(terms[0]))??;
    let numbered = || {
        terms[2]
            .count()
            .filter(|place| *place <= 10 && !terms[1].plays(Role::With))
            .map(|place| vec![Position::Nth(place)])
    };
    at([first, positions(terms[2]).or_else(numbered)?].concat())
}

/// Only a name, a flag or a bare amount can follow "the": "the price under 20k" describes no record.
fn description(terms: &[&Term], _: Context) -> Option<Term> {
    let [the, Term::Criterion(said)] = terms else { return None };
    let is_bare = !matches!(&said.test, Test::Amount(amount) if amount.relation != Relation::Bare);
    let describes = is_bare && said.phrasing != Phrasing::FieldFirst && !said.is_plural() && said.test != Test::Same;
    // In "did that ship?", a flag is the verb.
    let is_demonstrative = the.plays(Role::That) || (the.plays(Role::This) && the.plays(Role::It));
    let is_pointing = the.plays(Role::The) || is_demonstrative && said.test != Test::Present;
    referent(Referent::Described(Description { criteria: vec![said.clone()], ..Description::default() }))
        .filter(|_| describes && is_pointing && terms[1].period().is_none())
}

fn longer_description(terms: &[&Term], _: Context) -> Option<Term> {
    const LONGEST: usize = 5;
    let [Term::Referent(Referent::Described(said)), Term::Criterion(more)] = terms else { return None };
    let mut longer = (said.criteria.len() < LONGEST && !more.is_plural()).then(|| said.clone())?;
    longer.criteria.push(more.clone());
    referent(Referent::Described(longer))
}

/// "The first diesel".
fn nth_that_fits(terms: &[&Term], _: Context) -> Option<Term> {
    let [place @ (Term::Ordinal(_) | Term::Word(_)), Term::Criterion(said)] = terms else { return None };
    let position = Referent::of(place)?.position().filter(|_| said.values().is_some() && !said.is_plural())?;
    referent(Referent::Described(Description { criteria: vec![said.clone()], headed: false, position: Some(position) }))
}

fn exclusion(terms: &[&Term], _: Context) -> Option<Term> {
    let excludes = terms[0].plays_any(&[Role::Not, Role::Drop]) && !terms[0].plays_any(&[Role::No, Role::Undo]);
    let Term::Referent(pointed) = terms[1] else { return None };
    let is_one_record = !matches!(pointed, Referent::Described(said) if !said.headed || said.criteria.is_empty());
    (excludes && is_one_record).then(|| Term::Exclusion(pointed.clone()))
}
