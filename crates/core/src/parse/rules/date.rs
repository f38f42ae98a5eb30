//! Dates and times: "3 March 2024", "last month", "the past 30 days", "two years ago", "6pm".

use jiff::civil::{Date, Time};
use jiff::{Span, ToSpan};

use super::{Gap, Rule};
use crate::lexicon::Role;
use crate::tag::Context;
use crate::term::{Period, Quantity, Term};

pub(super) const RULES: &[Rule] = &[
    Rule::pair(day_then_month).tight().across(Gap::Glue),
    Rule::pair(month_then_day).tight(),
    Rule::pair(with_year).tight().across(Gap::Glue),
    Rule::triple(with_comma_and_year).tight(),
    Rule::pair(calendar_unit).tight(),
    Rule::pair(last_occurrence).tight(),
    Rule::pair(rolling_window).tight(),
    Rule::pair(ago).tight(),
    Rule::pair(the_period).tight(),
    Rule::pair(time_of_day).tight(),
];

fn period(period: Period) -> Term {
    Quantity::Period(period).into()
}

fn day_of_month(term: &Term) -> Option<usize> {
    if let Term::Ordinal(day) = term { Some(*day) } else { term.count() }
}

fn day_then_month(terms: &[&Term], _: Context) -> Option<Term> {
    terms[1].period()?.on(day_of_month(terms[0])?).map(period)
}

fn month_then_day(terms: &[&Term], _: Context) -> Option<Term> {
    terms[0].period().filter(|month| !month.has_year)?.on(day_of_month(terms[1])?).map(period)
}

fn with_year(terms: &[&Term], context: Context) -> Option<Term> {
    let open = terms.first()?.period().filter(|open| !open.has_year)?;
    let said = terms.last()?;
    let whole_year = || said.period().filter(|year| Period::years(year.start.year(), 1) == Some(*year));
    let year = said.figure().and_then(|figure| figure.year()).or_else(|| Some(whole_year()?.start.year()));
    open.in_year(year.filter(|year| (year - context.today.year()).abs() < 600)?).map(period)
}

fn with_comma_and_year(terms: &[&Term], context: Context) -> Option<Term> {
    terms[1].plays(Role::Comma).then(|| with_year(terms, context))?
}

/// How many periods from the present one "last", "this" and "next" are.
fn offset(word: &Term) -> Option<i16> {
    let offsets = [(Role::Past, -1), (Role::Current, 0), (Role::Coming, 1)];
    offsets.into_iter().find(|(role, _)| word.plays(*role)).map(|(_, offset)| offset)
}

/// "Last month" is the calendar's, from its first day.
fn calendar_unit(terms: &[&Term], context: Context) -> Option<Term> {
    let [which, Term::Unit(unit)] = terms else { return None };
    let (offset, today) = (offset(which)?, context.today);
    let (start, length): (Date, Span) = match unit.name.as_str() {
        "year" => (today.first_of_year(), 1.year()),
        "month" => (today.first_of_month(), 1.month()),
        "week" => (today.checked_sub(today.weekday().to_monday_zero_offset().days()).ok()?, 1.week()),
        _ => return None,
    };
    Period::starting(start.checked_add(length.checked_mul(offset.into()).ok()?).ok()?, length).map(period)
}

/// "Last March".
fn last_occurrence(terms: &[&Term], context: Context) -> Option<Term> {
    let (offset, today) = (offset(terms[0])?, context.today);
    let this_year = terms[1].period().filter(|open| !open.has_year)?.in_year(today.year())?;
    let is_there = if offset < 0 { this_year.end <= today } else { this_year.start > today };
    this_year.in_year(today.year() + if is_there { 0 } else { offset }).map(period)
}

/// "The last 30 days" runs to today, and "the next 30" from it.
fn rolling_window(terms: &[&Term], context: Context) -> Option<Term> {
    let (offset, length, today) = (offset(terms[0])?, terms[1].figure()?.age()?, context.today);
    let (start, last) = match offset {
        -1 => (today.checked_sub(length).ok()?, today),
        1 => (today, today.checked_add(length).ok()?),
        _ => return None,
    };
    Some(period(Period { start, end: last.tomorrow().ok()?, has_year: true }))
}

/// An amount of time already means "that long ago" on a date, so the word only has to be taken in.
fn ago(terms: &[&Term], _: Context) -> Option<Term> {
    let is_age = terms[0].figure()?.age().is_some() && terms[1].plays(Role::Ago);
    is_age.then(|| terms[0].clone())
}

fn the_period(terms: &[&Term], _: Context) -> Option<Term> {
    terms[1].period().filter(|_| terms[0].plays(Role::The)).map(period)
}

fn time_of_day(terms: &[&Term], _: Context) -> Option<Term> {
    let [time, Term::HalfDay(half)] = terms else { return None };
    let (hour, minute) = match time.quantity()? {
        Quantity::Clock(time) => (time.hour(), time.minute()),
        _ => (time.count().filter(|hour| *hour <= 12)? as i8, 0),
    };
    Some(Quantity::Clock(Time::new(hour % 12 + half, minute, 0, 0).ok()?).into())
}
