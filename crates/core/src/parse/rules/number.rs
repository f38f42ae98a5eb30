//! Figures: "20k", "£20", "2.0 litre", "twenty five", "an hour and a half".

use super::Rule;
use crate::lexicon::Role;
use crate::tag::Context;
use crate::term::{Figure, Quantity, Term};
use crate::value::tidy;

pub(super) const RULES: &[Rule] = &[
    Rule::pair(multiplied).tight(),
    Rule::pair(currency_first).tight(),
    Rule::pair(with_unit).tight(),
    Rule::pair(one_of_something),
    Rule::pair(tens_and_units).tight(),
    Rule::pair(mixed_units).tight(),
    Rule::triple(and_a_half).tight(),
    Rule::triple(rate).tight(),
];

fn figure(figure: Figure) -> Option<Term> {
    Some(Quantity::Figure(figure).into())
}

fn multiplied(terms: &[&Term], _: Context) -> Option<Term> {
    let [number, Term::Multiplier(factor)] = terms else { return None };
    let said = number.figure().filter(|said| said.unit.is_none() && said.multiplier < *factor)?;
    figure(Figure { number: tidy(said.number * factor), multiplier: *factor, ..said })
}

fn currency_first(terms: &[&Term], _: Context) -> Option<Term> {
    let [Term::Unit(currency), number] = terms else { return None };
    let said = number.figure().filter(|said| currency.is_money() && said.unit.is_none())?;
    figure(Figure { unit: Some(currency), ..said })
}

/// A short unit that is also a word ("in", "m", "min") counts only where some field is measured that way.
fn with_unit(terms: &[&Term], context: Context) -> Option<Term> {
    let [number, Term::Unit(unit)] = terms else { return None };
    let is_measured = || context.schema().fields().any(|(_, field)| field.dimension() == Some(&unit.dimension));
    let is_own = || context.schema().fields().any(|(_, field)| field.unit == Some(*unit));
    let is_credible = match unit.name.as_str() {
        "inch" | "watt" => is_own(),
        "metre" | "minute" | "pound_weight" => is_measured(),
        _ => true,
    };
    let said = number.figure().filter(|said| said.unit.is_none() && is_credible)?;
    let is_year = said.year().is_some() && ["inch", "year"].contains(&unit.name.as_str());
    figure(Figure { unit: Some(unit), ..said }).filter(|_| !is_year)
}

fn one_of_something(terms: &[&Term], _: Context) -> Option<Term> {
    match terms {
        [a, Term::Multiplier(factor)] if a.plays(Role::A) => {
            figure(Figure { multiplier: *factor, in_words: true, ..Figure::new(*factor) })
        }
        [a, Term::Unit(unit)] if a.plays(Role::A) => figure(Figure { unit: Some(unit), ..Figure::new(1.0) }),
        _ => None,
    }
}

fn tens_and_units(terms: &[&Term], _: Context) -> Option<Term> {
    let [tens, units] = terms else { return None };
    let (tens, units) = (tens.figure().filter(|tens| tens.in_words)?, units.figure().filter(|units| units.in_words)?);
    let place = if tens.multiplier > 1.0 { tens.multiplier } else { 10.0 };
    let follows = tens.number >= 20.0 && tens.number % place == 0.0 && units.number < place;
    figure(Figure { number: tens.number + units.number, ..units })
        .filter(|_| follows && tens.unit.is_none() && units.unit.is_none())
}

/// "1 hour 30 minutes".
fn mixed_units(terms: &[&Term], _: Context) -> Option<Term> {
    let [large, small] = terms else { return None };
    let (large, small) = (large.figure()?, small.figure()?);
    let (from, to) = large.unit.zip(small.unit).filter(|(from, to)| from.is_time() && to.is_time())?;
    figure(Figure { number: from.convert(large.number, to) + small.number, ..small })
        .filter(|_| from.convert(1.0, to) > 1.0)
}

/// "£90 a night" is a price like any other.
fn rate(terms: &[&Term], _: Context) -> Option<Term> {
    let [sum, per, Term::Unit(period)] = terms else { return None };
    let is_sum = sum.figure().is_some_and(|figure| {
        figure.unit.is_none_or(|unit| unit.is_money() || unit.name == "hour")
            && figure.year().is_none()
            && figure.number >= 1.0
    });
    (is_sum && per.plays_any(&[Role::A, Role::By, Role::Or]) && period.is_time()).then(|| (*sum).clone())
}

fn and_a_half(terms: &[&Term], _: Context) -> Option<Term> {
    let [whole, and, half] = terms else { return None };
    let is_half = and.plays(Role::And) && half.figure().is_some_and(|half| half.number == 0.5 && half.is_plain());
    let whole = whole.figure().filter(|_| is_half)?;
    figure(Figure { number: whole.number + 0.5 * whole.multiplier, ..whole })
}
