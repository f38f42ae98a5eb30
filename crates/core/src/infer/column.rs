//! Decides a column's type from its cells, and converts them.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::cell::{self, Figure};
use super::header::Header;
use super::meaning::header_has;
use crate::lexicon::{Trait, Unit, singular};
use crate::table::RawColumn;
use crate::text::fold;
use crate::{Column, FieldKind, Value};

/// The share of rows that must read as a type. The strays become missing.
const MOSTLY: f64 = 0.95;

pub(super) struct Typed {
    pub kind: FieldKind,
    pub unit: Option<&'static Unit>,
    pub column: Column,
}

/// The different cells of a column that are not missing.
struct Cells<'a> {
    texts: Vec<&'a str>,
    counts: Vec<usize>,
    header: &'a Header,
}

struct Converted {
    kind: FieldKind,
    unit: Option<&'static Unit>,
    /// One for each of the cells' texts.
    values: Vec<Value>,
}

pub(super) fn read(raw: RawColumn, header: &Header, verbatim: bool) -> Typed {
    let mut counts = vec![0; raw.cells.len()];
    raw.codes.iter().for_each(|&code| counts[code as usize] += 1);
    let mut present: Vec<_> = raw
        .cells
        .iter()
        .filter(|(text, _)| if verbatim { !text.is_empty() } else { !cell::is_missing(text) })
        .collect();
    // The commonest spelling of a value is the one that is kept.
    present.sort_unstable_by_key(|(_, code)| (std::cmp::Reverse(counts[**code as usize]), **code));
    let cells = Cells {
        texts: present.iter().map(|(text, _)| &***text).collect(),
        counts: present.iter().map(|(_, code)| counts[**code as usize]).collect(),
        header,
    };
    let typed = || cells.flags().or_else(|| cells.dates()).or_else(|| cells.times()).or_else(|| cells.numbers());
    let converted = if verbatim || cells.texts.is_empty() { None } else { typed().or_else(|| cells.lists()) };
    let Converted { kind, unit, values } = converted.unwrap_or_else(|| cells.texts());

    let blank = if kind == FieldKind::Flag { Value::Bool(false) } else { Value::Null };
    let mut by_code = vec![blank; counts.len()];
    let order: Vec<usize> = present.iter().map(|(_, code)| **code as usize).collect();
    order.iter().zip(values).for_each(|(&code, value)| by_code[code] = value);
    Typed { kind, unit, column: encode(by_code, &counts, &raw.codes) }
}

/// A column with these values, one for each row.
pub(super) fn of_values(values: Vec<Value>) -> Column {
    let codes: Vec<u32> = (0..).take(values.len()).collect();
    encode(values, &vec![1; codes.len()], &codes)
}

/// Sorts the values, merges those that are the same, and renumbers the rows to match.
fn encode(by_code: Vec<Value>, counts: &[usize], codes: &[u32]) -> Column {
    let is_text = |value: &Value| matches!(value, Value::Text(_) | Value::List(_));
    let folded: Vec<_> = by_code.iter().map(|value| is_text(value).then(|| fold(&value.to_string()))).collect();
    let compare = |a: usize, b: usize| match (&folded[a], &folded[b]) {
        (Some(a), Some(b)) => a.cmp(b),
        _ => by_code[a].compare(&by_code[b]).unwrap_or(Ordering::Equal),
    };
    let mut order: Vec<usize> = (0..by_code.len()).filter(|&code| by_code[code] != Value::Null).collect();
    order.sort_by(|&a, &b| compare(a, b).then(counts[b].cmp(&counts[a])));

    let (mut values, mut renumbered) = (Vec::new(), vec![Column::MISSING; by_code.len()]);
    for same in order.chunk_by(|&a, &b| compare(a, b).is_eq()) {
        same.iter().for_each(|&code| renumbered[code] = values.len() as u32);
        values.push(by_code[same[0]].clone());
    }
    Column { values, codes: codes.iter().map(|&code| renumbered[code as usize]).collect() }
}

impl Cells<'_> {
    /// Every cell as `parse` reads it, if nearly all can be read.
    fn mostly<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
        let rows: usize = self.counts.iter().sum();
        let allowed = ((rows as f64 * (1.0 - MOSTLY)) as usize).max(usize::from(rows >= 8));
        let mut strays = 0;
        let read = self.texts.iter().zip(&self.counts).map(|(text, count)| {
            let parsed = parse(text);
            strays += if parsed.is_none() { *count } else { 0 };
            (strays <= allowed).then_some(parsed)
        });
        read.collect()
    }

    fn converted<T>(kind: FieldKind, parsed: Vec<Option<T>>, value: impl Fn(T) -> Value) -> Converted {
        let values = parsed.into_iter().map(|cell| cell.map_or(Value::Null, &value)).collect();
        Converted { kind, unit: None, values }
    }

    fn flags(&self) -> Option<Converted> {
        let flags: Vec<bool> = self.texts.iter().map(|text| cell::parse_flag(text)).collect::<Option<_>>()?;
        let in_digits = self.texts.iter().all(|text| ["0", "1"].contains(text));
        let is_plural = |word: &String| singular(word) != *word;
        let counts = matches!(&self.header.words[..], [first, .., last] if !is_plural(first) && is_plural(last));
        let is_quantity =
            counts || self.header.unit.is_some() || header_has(self.header, Trait::Count) || self.texts.len() < 2;
        let lone_letter = self.texts.len() == 1 && ["f", "t", "n"].contains(&fold(self.texts[0]).as_str());
        let is_flag = self.header.asks_yes_or_no || !(lone_letter || in_digits && is_quantity);
        is_flag.then(|| Self::converted(FieldKind::Flag, flags.into_iter().map(Some).collect(), Value::Bool))
    }

    /// Day-first or month-first, whichever reads more cells; day-first when both read all.
    fn dates(&self) -> Option<Converted> {
        let readings = [false, true].map(|day_first| self.mostly(|text| cell::parse_date(text, day_first)));
        let best = readings.into_iter().flatten().max_by_key(|dates| dates.iter().flatten().count())?;
        Some(Self::converted(FieldKind::Date, best, Value::Date))
    }

    fn times(&self) -> Option<Converted> {
        Some(Self::converted(FieldKind::Time, self.mostly(cell::parse_time)?, Value::Time))
    }

    /// Sums of money do not have three decimals, so "12.500" among its like is twelve thousand.
    fn has_thousands_points(&self) -> bool {
        let is_money = self.header.unit.is_some_and(|unit| unit.is_money()) || header_has(self.header, Trait::Price);
        let decimals = self.texts.iter().filter_map(|text| text.split_once('.')).filter(|(whole, _)| *whole != "0");
        let lengths: Vec<_> = decimals.map(|(_, rest)| rest.chars().take_while(char::is_ascii_digit).count()).collect();
        let has_short = self.texts.iter().any(|text| text.starts_with("0."));
        is_money
            && !has_short
            && !lengths.is_empty()
            && lengths.iter().all(|length| *length == 3)
            && self.texts.iter().any(|text| text.contains('.') && text.ends_with('0'))
    }

    fn numbers(&self) -> Option<Converted> {
        let read = |decimal_comma| self.mostly(|text| cell::parse_figure(text, decimal_comma));
        let count = |figures: &Vec<Option<Figure>>| figures.iter().flatten().count();
        let with_points = read(false);
        let reads_all = with_points.as_ref().is_some_and(|figures| count(figures) == figures.len());
        let with_commas = if reads_all && !self.has_thousands_points() { None } else { read(true) };
        let with_points = with_points.filter(|_| !reads_all || with_commas.is_none());
        let figures = [with_commas, with_points].into_iter().flatten().max_by_key(count)?;

        let exact = |figure: &Figure| figure.number.abs() < 1e15 && figure.unit.is_none();
        let all_exact = || figures.iter().all(|figure| figure.as_ref().is_some_and(exact));
        // "4 Doors" counts doors, but "3 Series" is a name.
        let named = |noun: &String| self.header.words.iter().any(|word| singular(word) == singular(noun));
        let has_names = figures.iter().flatten().any(|figure| figure.noun.as_ref().is_some_and(|noun| !named(noun)));
        let is_name = [Trait::Name, Trait::Model].iter().any(|&name| header_has(self.header, name));
        if has_names && (is_name || figures.iter().flatten().all(|figure| figure.noun.is_some())) {
            return None;
        }
        if header_has(self.header, Trait::Identifier) && !all_exact() && self.header.words.len() < 3 {
            return None;
        }

        let mut units: Vec<&'static Unit> = figures.iter().flatten().filter_map(|figure| figure.unit).collect();
        let dimension = units.first().map(|unit| &unit.dimension);
        if units.iter().any(|unit| Some(&unit.dimension) != dimension) {
            return None;
        }
        // Mixed units meet in the header's, else the smallest, so that whole figures stay whole.
        units.sort_by(|a, b| a.convert(1.0, b).total_cmp(&1.0));
        let in_header = self.header.unit.filter(|unit| dimension.is_none_or(|dimension| unit.dimension == *dimension));
        let unit = in_header.or(units.first().copied());
        let value = |figure: Figure| match figure.unit.zip(unit) {
            Some((own, common)) => Value::Number(own.convert(figure.number, common)),
            None => Value::Number(figure.number),
        };
        Some(Converted { unit, ..Self::converted(FieldKind::Number, figures, value) })
    }

    fn lists(&self) -> Option<Converted> {
        // A slash with no spaces is part of a name.
        let is_spaced = |separator: char| {
            separator != '/' || self.texts.iter().all(|text| text.matches('/').count() == text.matches(" / ").count())
        };
        let separator =
            ['|', ';', ',', '/'].into_iter().find(|&separator| is_spaced(separator) && self.is_list(separator))?;
        let mut spellings: HashMap<String, Value> = HashMap::new();
        let mut list = |text: &str| {
            let member = |member| spellings.entry(fold(member)).or_insert_with(|| Value::text(member)).clone();
            Some(cell::members(text, separator).map(member).collect::<Vec<_>>()).filter(|all| !all.is_empty())
        };
        Some(Self::converted(FieldKind::List, self.texts.iter().map(|text| list(text)).collect(), Value::List))
    }

    /// Commas also occur in titles, addresses and "Surname, Name", so a list must show that its members recur.
    fn is_list(&self, separator: char) -> bool {
        let split: Vec<_> = self.texts.iter().filter(|text| text.contains(separator)).collect();
        let not_lists = [Trait::Name, Trait::Prose, Trait::Address, Trait::Place, Trait::Party];
        if split.is_empty() || not_lists.iter().any(|&kind| header_has(self.header, kind)) {
            return false;
        }
        let members: Vec<_> = split.iter().flat_map(|text| cell::members(text, separator)).collect();
        let is_short = members.iter().map(|member| member.len()).sum::<usize>() < members.len() * 30;
        let whole: HashSet<_> = self.texts.iter().copied().collect();
        let stand_alone = members.iter().filter(|member| whole.contains(**member)).count();
        let lengths: HashSet<_> = self.texts.iter().map(|text| text.matches(separator).count()).collect();
        let recur = members.iter().collect::<HashSet<_>>().len() * 2 < members.len() && lengths.len() > 1;
        let says_so = separator == '|' || header_has(self.header, Trait::Parts);
        let common = split.len() * 20 >= self.texts.len();
        is_short && (says_so || (common && (recur || stand_alone * 10 >= members.len())))
    }

    fn texts(&self) -> Converted {
        let opaque = |text: &&&str| {
            text.starts_with(['/', '\\']) || text.contains("://") || (text.len() > 40 && !text.contains(' '))
        };
        let is_opaque = self.texts.iter().filter(opaque).count() * 2 > self.texts.len();
        let kind = if is_opaque { FieldKind::Opaque } else { FieldKind::Text };
        Converted { kind, unit: None, values: self.texts.iter().map(|text| Value::text(text)).collect() }
    }
}
