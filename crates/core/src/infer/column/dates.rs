//! Columns of dates, each with one order of day and month, and columns of times.

use super::cells::{Cell, Cells, mostly, rows, those};
use super::doubts::{Setting, order_name};
use super::epochs::{self, Tick};
use super::{Evidence, Reading};
use crate::DateOrder::{DayFirst, MonthFirst};
use crate::infer::cell::{Calendar, WrittenDate, parse_time, serial};
use crate::lexicon::{CELLS, Trait};
use crate::table::RawColumn;
use crate::{DateOrder, Doubt, FieldKind, Value};

/// Births are in the past, so their century turns sooner.
const BIRTH_PIVOT: i16 = 30;

pub(super) fn read(cells: &Cells) -> Option<Reading> {
    let calendar = calendar(cells);
    // A stated order is not overruled by a cell.
    let fits = |date: &WrittenDate| cells.hint.dates.is_none_or(|order| date.under(order).is_some());
    let allowed = cells.allowed_strays(calendar.is_expected);
    let tick = if calendar.is_expected { Tick::of(cells) } else { Tick::evident(cells) };
    let parse = |text: &str| calendar.read(text).or_else(|| tick?.read(text).map(WrittenDate::plain));
    let mut dates = mostly(cells.definite(), allowed, parse)?;
    if !calendar.is_expected && are_other_things(cells) {
        return None;
    }
    dates.iter_mut().for_each(|date| *date = date.filter(fits));

    let (order, evidence, doubt) = settle_order(cells, &dates);
    let value = |date: &Option<WrittenDate>| date.and_then(|date| date.under(order).or(date.under(other(order))));
    let values = dates.iter().map(|date| value(date).map_or(Value::Null, Value::Date)).collect();
    let counted = tick.and_then(|tick| counts(cells, &dates, tick));
    let doubts = [doubt, serials(cells, &dates), counted, cells.strays(FieldKind::Date, &dates)];
    let doubts = doubts.into_iter().flatten().collect();
    Some(Reading { doubts, evidence, ..Reading::new(FieldKind::Date, values) })
}

pub(super) fn times(cells: &Cells) -> Option<Reading> {
    let times = mostly(cells.definite(), cells.allowed_strays(false), parse_time)?;
    let values = times.iter().map(|time| time.map_or(Value::Null, Value::Time)).collect();
    let doubts = cells.strays(FieldKind::Time, &times).into_iter().collect();
    Some(Reading { doubts, ..Reading::new(FieldKind::Time, values) })
}

pub(super) fn nearly(cells: &Cells) -> Option<Doubt> {
    let calendar = calendar(cells);
    cells.nearly(FieldKind::Date, |text| calendar.read(text).is_some()).filter(|_| !are_other_things(cells))
}

fn calendar(cells: &Cells) -> Calendar {
    let words: Vec<_> = cells.header.words.iter().map(String::as_str).collect();
    let says_date = match words[..] {
        // "Sales to date".
        [.., "to", "date"] if words.len() > 2 => false,
        [_, .., last] if CELLS.date_endings.contains(last) => cells.header.unit.is_none(),
        [first, "of", ..] | [first, _] | [first] if CELLS.date_headers.contains(first) => true,
        [.., last] => CELLS.date_headers.contains(last),
        [] => false,
    };
    let is_other = cells.is_measure() || cells.header_has_any(&[Trait::Identifier]);
    let is_birth = cells.concepts.iter().any(|concept| concept.name == "birth");
    Calendar {
        is_expected: cells.is_forced() || cells.hint.dates.is_some() || (says_date && !is_other),
        pivot: if is_birth { BIRTH_PIVOT } else { Calendar::default().pivot },
    }
}

/// Nothing but the header tells a spreadsheet's dates from other numbers, and "sold at" may be a price.
fn serials(cells: &Cells, dates: &[Option<WrittenDate>]) -> Option<Doubt> {
    let read = those(cells.definite(), dates, |_| true).filter(|cell| serial(cell.text).is_some());
    let doubt = cells.doubt("Read {} as a spreadsheet's count of days", read, Some(Setting::Kind(FieldKind::Number)));
    doubt.filter(|_| !cells.is_forced()).map(|doubt| doubt.ambiguous_if(!has_date_word(cells)))
}

/// As with serials, but no price is as large as a count of milliseconds.
fn counts(cells: &Cells, dates: &[Option<WrittenDate>], tick: Tick) -> Option<Doubt> {
    let read = those(cells.definite(), dates, |_| true).filter(|cell| epochs::count(cell.text).is_some());
    let claim = format!("Read {{}} as {} since 1970, in UTC", tick.name);
    let doubt = cells.doubt(&claim, read, Some(Setting::Kind(FieldKind::Number))).filter(|_| !cells.is_forced());
    doubt.map(|doubt| doubt.ambiguous_if(!has_date_word(cells) && tick.per_second == 1.0))
}

fn has_date_word(cells: &Cells) -> bool {
    cells.header.words.iter().any(|word| CELLS.date_headers.contains(word))
}

/// Whether a column starts with dates such as "01.03.2024".
pub(super) fn are_dotted(raw: &RawColumn) -> bool {
    let is_dotted = |text: &str| text.split('.').take(2).map(str::len).eq([2, 2]);
    let mut first = (0..raw.cells.len().min(3) as u32).map(|code| raw.cells.get(code));
    first.any(|text| is_dotted(text) && Calendar::default().read(text).is_some())
}

/// Seasons ("2010-11") and references ("2024-01") are spelt as months are.
fn are_other_things(cells: &Cells) -> bool {
    let pair = |cell: &Cell| {
        let (year, rest) = cell.text.split_once(['-', '/'])?;
        year.parse::<u16>().ok().zip(rest.parse::<u16>().ok())
    };
    let is_reference = cells.header_has_any(&[Trait::Identifier]);
    cells
        .definite()
        .iter()
        .all(|cell| pair(cell).is_some_and(|(year, next)| is_reference || (year % 100 + 1) % 100 == next))
}

fn settle_order(cells: &Cells, dates: &[Option<WrittenDate>]) -> (DateOrder, Evidence, Option<Doubt>) {
    if let Some(order) = cells.hint.dates {
        return (order, Evidence::Dates(order), None);
    }
    let proving = |order| those(cells.definite(), dates, move |date: &WrittenDate| date.proves() == Some(order));
    let open = those(cells.definite(), dates, WrittenDate::reads_both_ways);
    let (by_day, by_month) = (rows(proving(DayFirst)), rows(proving(MonthFirst)));
    let order = if by_month > by_day { MonthFirst } else { DayFirst };
    if by_day > 0 && by_month > 0 {
        let claim = format!("Read as {}, although it has {{}} in the other order", order_name(order));
        let doubt = cells.doubt(&claim, proving(other(order)), Some(Setting::Dates(order)));
        return (order, Evidence::Silent, doubt.map(|doubt| doubt.ambiguous_if(rows(open) > 0)));
    }
    if by_day + by_month > 0 {
        return (order, Evidence::Dates(order), None);
    }
    // Those who write the month first do not use points.
    if open.clone().all(|cell| cell.text.split([' ', 'T']).next().is_some_and(|day| day.contains('.'))) {
        return (DayFirst, Evidence::Silent, None);
    }
    let agreed = cells.conventions.agreed([DayFirst, MonthFirst], Evidence::Dates);
    let order = agreed.unwrap_or(DayFirst);
    let reason = if agreed.is_some() { "like the table's other dates" } else { "though no day over 12 proves it" };
    let claim = format!("Read {{}} as {}, {reason}", order_name(order));
    let doubt = cells.doubt(&claim, open, Some(Setting::Dates(other(order))));
    (order, Evidence::Wanting, doubt.map(|doubt| doubt.ambiguous_if(agreed.is_none())))
}

fn other(order: DateOrder) -> DateOrder {
    if order == DayFirst { MonthFirst } else { DayFirst }
}
