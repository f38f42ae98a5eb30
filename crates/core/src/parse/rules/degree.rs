//! Comparatives, superlatives and orders: "less expensive", "lower mileage", "the 3 newest", "cheapest first".

use super::{Gap, Rule};
use crate::lexicon::{Bound, Grade, Role, SCALES};
use crate::tag::Context;
use crate::term::{Baseline, Degree, Fields, Referent, Term};
use crate::{Direction, Statistic};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(more_or_most).firm(),
    Rule::pair(too_much).tight(),
    Rule::triple(not_too_much).tight(),
    Rule::pair(negated_degree).across(Gap::Articles),
    Rule::pair(denied_degree).weak().across(Gap::Articles),
    Rule::pair(degree_then_field).tight(),
    Rule::triple(degree_of_statistic).tight(),
    Rule::triple(degree_in_field).across(Gap::Articles),
    Rule::pair(field_then_degree).across(Gap::Articles),
    Rule::triple(than_baseline).tight().across(Gap::Articles),
    Rule::pair(above_average).tight().across(Gap::Articles),
    Rule::pair(above_that),
    Rule::pair(nth_best).tight(),
    Rule::pair(done_first),
    Rule::pair(best_few),
    Rule::triple(few_with_best).tight().across(Gap::Articles),
    Rule::pair(top_few).tight(),
    Rule::pair(have_more).weak(),
    Rule::pair(best_first).tight().across(Gap::Glue),
    Rule::triple(first_the_best).tight(),
    Rule::triple(best_ones_first).tight(),
    Rule::triple(end_to_end).tight().across(Gap::Articles),
];

fn degree(degree: Degree) -> Option<Term> {
    Some(Term::Degree(degree))
}

fn plain<'a>(term: &&'a Term) -> Option<&'a Degree> {
    if let Term::Degree(found) = term { Some(found).filter(|found| found.grade == Grade::Plain) } else { None }
}

fn reversed(adjective: &Degree, grade: Grade) -> Degree {
    Degree { end: adjective.end.reversed(), grade, ..adjective.clone() }
}

fn more_or_most(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Degree(more), adjective] = terms else { return None };
    let adjective =
        plain(adjective).filter(|_| more.scale.is_bare() && more.is_simple() && more.grade != Grade::Plain)?;
    match more.end {
        Direction::Ascending => degree(Degree { grade: more.grade, ..adjective.clone() }),
        Direction::Descending => degree(reversed(adjective, more.grade)),
    }
}

/// "Too expensive" asks for cheaper.
fn too_much(terms: &[&Term], _: Context) -> Option<Term> {
    degree(reversed(plain(&terms[1]).filter(|_| terms[0].plays(Role::Too))?, Grade::Comparative))
}

fn not_too_much(terms: &[&Term], _: Context) -> Option<Term> {
    degree(reversed(plain(&terms[2]).filter(|_| terms[0].plays(Role::Not) && terms[1].plays(Role::Too))?, Grade::Plain))
}

/// "Not so old" asks for newer; "no older than it" only rules out.
fn negated_degree(terms: &[&Term], _: Context) -> Option<Term> {
    let [not, Term::Degree(said)] = terms else { return None };
    match said.grade {
        _ if !not.plays(Role::Not) || said.is_idle() => None,
        Grade::Plain => degree(reversed(said, Grade::Comparative)),
        Grade::Comparative if said.baseline.is_some() => degree(Degree { negated: true, ..said.clone() }),
        _ => None,
    }
}

/// With nothing to compare with, "not heavy" is all but the heavy ones.
fn denied_degree(terms: &[&Term], _: Context) -> Option<Term> {
    let said = plain(&terms[1]).filter(|said| terms[0].plays(Role::Not) && !said.is_idle() && !said.negated)?;
    degree(Degree { negated: true, ..said.clone() })
}

fn graded(said: &Degree, named: &Fields, context: Context) -> Option<Term> {
    let fields = named
        .only(context.schema(), |field| said.can_grade(field))
        .filter(|_| !named.vague && said.fields.is_none())?;
    degree(Degree { fields: Some(fields), ..said.clone() })
}

fn degree_then_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(said), Term::Field(named)] = terms else { return None };
    graded(said, named, context).filter(|_| !said.sorts)
}

/// "The highest total salary".
fn degree_of_statistic(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(said), Term::Statistic(statistic), Term::Field(named)] = terms else { return None };
    graded(&Degree { statistic: Some(*statistic), ..said.clone() }, named, context)
        .filter(|_| said.grade != Grade::Plain)
}

/// "Largest by area", "bigger in square feet".
fn degree_in_field(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Degree(said), by, Term::Field(named)] = terms else { return None };
    by.plays_any(&[Role::By, Role::In, Role::To, Role::For]).then(|| graded(said, named, context))?
}

/// "Rated higher", "costs the least". An adjective that has a field of its own needs none from before it.
fn field_then_degree(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(named), Term::Degree(said)] = terms else { return None };
    let stands_alone = said.grade == Grade::Superlative && !said.sorts && !said.scale.is_bare() && !said.scale.judges;
    graded(said, named, context).filter(|_| {
        !stands_alone && !named.counted && !said.is_idle() || said.is_idle() && said.scale.is_bare() && !named.counted
    })
}

fn than_baseline(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Degree(said), than, baseline] = terms else { return None };
    if said.grade != Grade::Comparative || said.baseline.is_some() || !than.plays(Role::Than) {
        return None;
    }
    let baseline = match baseline {
        Term::Statistic(statistic) => Baseline::Statistic(*statistic),
        other => Baseline::Record(Referent::as_baseline(other)?),
    };
    degree(Degree { baseline: Some(baseline), ..said.clone() })
}

fn beyond(bound: &Term, baseline: Baseline) -> Option<Term> {
    let end = match bound {
        Term::BoundBefore(Bound::More | Bound::Later) => Direction::Ascending,
        Term::BoundBefore(Bound::Less | Bound::AtMost | Bound::Earlier) => Direction::Descending,
        _ => return None,
    };
    let bare = SCALES.iter().find(|scale| scale.is_bare())?;
    degree(Degree { baseline: Some(baseline), ..Degree::new(bare, end, Grade::Comparative) })
}

fn above_average(terms: &[&Term], _: Context) -> Option<Term> {
    let [bound, Term::Statistic(statistic)] = terms else { return None };
    beyond(bound, Baseline::Statistic(*statistic)).filter(|_| *statistic != Statistic::Sum)
}

/// "Above that", "published after it".
fn above_that(terms: &[&Term], _: Context) -> Option<Term> {
    let Term::BoundBefore(_) = terms[0] else { return None };
    let is_named = matches!(terms[0], Term::BoundBefore(Bound::Earlier | Bound::Later));
    let referent = if is_named { Referent::as_baseline(terms[1]) } else { Referent::of(terms[1]) };
    let is_figure = |referent: &Referent| match referent {
        Referent::Described(said) => said.criteria.iter().any(|one| one.values().is_none()),
        other => matches!(other, Referent::Set(_) | Referent::Best(_)),
    };
    beyond(terms[0], Baseline::Record(referent.filter(|referent| !is_figure(referent))?))
}

fn best<'a>(term: &&'a Term) -> Option<&'a Degree> {
    let is_open =
        |found: &&Degree| found.grade == Grade::Superlative && found.rank == 0 && found.count.is_none() && !found.sorts;
    if let Term::Degree(found) = term { Some(found).filter(is_open) } else { None }
}

/// "Hired first", "shipped last".
fn done_first(terms: &[&Term], context: Context) -> Option<Term> {
    let [Term::Field(named), place @ (Term::Word(_) | Term::Ordinal(1))] = terms else { return None };
    graded(&Degree::in_time(Referent::of(place)?.position()?)?, named, context)
}

fn nth_best(terms: &[&Term], _: Context) -> Option<Term> {
    let rank = match terms[0] {
        Term::Ordinal(place) => place.checked_sub(1)?,
        next if next.plays(Role::Next) => 1,
        _ => return None,
    };
    degree(Degree { rank, ..best(&terms[1])?.clone() })
}

/// "The 3 cheapest", "the cheapest 3", "the top 3 cheapest".
fn best_few(terms: &[&Term], _: Context) -> Option<Term> {
    let count = |term: &Term| if let Term::Top(count) = term { Some(*count) } else { term.count() };
    let (said, count) = match (best(&terms[0]), best(&terms[1])) {
        (Some(said), _) => (said, terms[1].count().filter(|count| *count > 1)?),
        (_, said) => (said?, count(terms[0]).filter(|count| *count > 1)?),
    };
    degree(Degree { count: Some(count), ..said.clone() })
}

/// "The five with the best rating".
fn few_with_best(terms: &[&Term], _: Context) -> Option<Term> {
    let [the_few @ Term::Referent(_), with, most] = terms else { return None };
    let count = Term::Criterion(the_few.criterion()?.clone()).count().filter(|count| (2..=100).contains(count))?;
    with.plays(Role::With).then(|| degree(Degree { count: Some(count), ..best(most)?.clone() }))?
}

fn top_few(terms: &[&Term], _: Context) -> Option<Term> {
    terms[1].count().filter(|count| terms[0].plays(Role::Top) && *count > 1).map(Term::Top)
}

/// "Which have more?" compares, where "more" alone turns the page.
fn have_more(terms: &[&Term], _: Context) -> Option<Term> {
    let [have, Term::Degree(more)] = terms else { return None };
    let is_verb = have.plays(Role::With);
    degree(more.clone())
        .filter(|_| is_verb && more.grade == Grade::Comparative && more.scale.is_bare() && more.is_simple())
}

fn best_first(terms: &[&Term], _: Context) -> Option<Term> {
    let (Some(Term::Degree(said)), Some(place)) = (terms.first(), terms.last()) else { return None };
    let end = match place {
        _ if said.sorts || said.baseline.is_some() => return None,
        first if first.plays(Role::First) => said.end,
        last if last.plays(Role::Last) => said.end.reversed(),
        _ => return None,
    };
    degree(Degree { sorts: true, end, ..said.clone() })
}

/// Learners say "first the cheapest".
fn first_the_best(terms: &[&Term], context: Context) -> Option<Term> {
    let [first, the, most @ Term::Degree(Degree { grade: Grade::Comparative | Grade::Superlative, .. })] = terms else {
        return None;
    };
    (first.plays(Role::First) && the.plays(Role::The)).then(|| best_first(&[most, first], context))?
}

fn best_ones_first(terms: &[&Term], context: Context) -> Option<Term> {
    (terms[1].plays_any(&[Role::Ones, Role::One]) || matches!(terms[1], Term::Noun(_)))
        .then(|| best_first(terms, context))?
}

/// "Low to high", "newest to oldest".
fn end_to_end(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Degree(from), to, Term::Degree(until)] = terms else { return None };
    // In "most to least expensive", the first end borrows its adjective from the second.
    let borrows =
        from.scale.is_bare() && from.is_simple() && !until.scale.is_bare() && until.grade == Grade::Superlative;
    let from = &if borrows { reversed(until, until.grade) } else { from.clone() };
    let are_opposite = from.end != until.end && (from.scale == until.scale || until.scale.is_bare());
    let fields = from.fields.clone().or_else(|| until.fields.clone());
    degree(Degree { sorts: true, fields, ..from.clone() }).filter(|_| are_opposite && to.plays(Role::To))
}
