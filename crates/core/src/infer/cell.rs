//! Reads one cell as a figure, a date, a time, a flag or a list.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex::Regex;

use crate::lexicon::{CELLS, Entry, GRAMMAR, Unit, unit};
use crate::text::fold;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Figure {
    pub number: f64,
    pub unit: Option<&'static Unit>,
    /// A trailing word that is no unit: the "doors" of "4 Doors".
    pub noun: Option<String>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the cell patterns are valid")
}

pub(super) fn is_missing(cell: &str) -> bool {
    cell.is_empty() || (cell.len() <= 8 && CELLS.missing.iter().any(|word| word.eq_ignore_ascii_case(cell)))
}

pub(super) fn parse_flag(cell: &str) -> Option<bool> {
    let cell = fold(cell);
    let yes = CELLS.yes.contains(&cell) || cell == "1";
    (yes || CELLS.no.contains(&cell) || cell == "0").then_some(yes)
}

/// With `decimal_comma`, "1.234,5" is read as the continent writes it.
pub(super) fn parse_figure(cell: &str, decimal_comma: bool) -> Option<Figure> {
    static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^([-+]?)\s*([^\s0-9.,+-]{0,3})\s*(-?[0-9.][0-9.,' ]*(?:e[-+]?[0-9]+)?)\+?\s*([^0-9]*[23]?)$")
    });
    if let Some(number) = plain_number(cell).filter(|_| !decimal_comma) {
        return Some(Figure { number, unit: None, noun: None });
    }
    let cell = fold(cell);
    let Some(parts) = FIGURE.captures(&cell) else { return hours_and_minutes(&cell) };
    let (sign, prefix, suffix) = (&parts[1], &parts[2], parts[4].trim().trim_end_matches('.'));
    let mut number = grouped_number(parts[3].trim(), decimal_comma)? * if sign == "-" { -1.0 } else { 1.0 };
    let currency = if prefix.is_empty() { None } else { Some(unit(prefix).filter(|unit| unit.is_money())?) };
    let multiplier = GRAMMAR.entries(suffix).iter().find_map(|entry| match entry {
        Entry::Multiplier(factor) if currency.is_some() || unit(suffix).is_none() && suffix != "b" => Some(*factor),
        _ => None,
    });
    number *= multiplier.unwrap_or(1.0);
    let unit = currency.or_else(|| unit(suffix)).or_else(|| unit(suffix.split(['/', ' ']).next()?));
    let noun = (unit.is_none() && multiplier.is_none() && !suffix.is_empty()).then(|| suffix.to_owned());
    number.is_finite().then_some(Figure { number, unit, noun })
}

/// A code such as "007" is not a number: its zeros matter.
fn plain_number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let is_code = digits.len() > 1 && digits[0] == b'0' && digits[1].is_ascii_digit();
    let starts_well = digits.first().is_some_and(|first| first.is_ascii_digit() || *first == b'.');
    // Adding zero turns -0 into 0.
    text.parse().ok().filter(|number: &f64| starts_well && !is_code && number.is_finite()).map(|number| number + 0.0)
}

fn grouped_number(text: &str, decimal_comma: bool) -> Option<f64> {
    let (point, separators) = if decimal_comma { (',', ['.', ' ', '\'']) } else { ('.', [',', ' ', '\'']) };
    let (whole, fraction) = text.split_once(point).unwrap_or((text, "0"));
    let groups: Vec<_> = whole.split(separators).collect();
    let in_threes = groups.len() == 1 || (groups[0].len() <= 4 && groups[1..].iter().all(|group| group.len() == 3));
    let joined = if whole.contains('e') { groups.concat() } else { format!("{}.{fraction}", groups.concat()) };
    plain_number(&joined).filter(|_| in_threes)
}

fn hours_and_minutes(cell: &str) -> Option<Figure> {
    static SPAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([0-9]{1,4}) ?h[a-z]* ?([0-9]{1,2}) ?(?:m[a-z]*)?$"));
    let parts = SPAN.captures(cell)?;
    let number = parts[1].parse::<f64>().ok()? * 60.0 + parts[2].parse::<f64>().ok()?;
    Some(Figure { number, unit: unit("min"), noun: None })
}

pub(crate) fn parse_time(cell: &str) -> Option<Time> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+)?)? ?(am|pm)? ?(?:z|utc|[-+][0-9:]{2,5})?$")
    });
    let parts = CLOCK.captures(cell)?;
    let figure = |index| parts.get(index).map_or(Some(0), |found| found.as_str().parse::<i8>().ok());
    let hour = match parts.get(4) {
        Some(half) => figure(1)? % 12 + if half.as_str().eq_ignore_ascii_case("pm") { 12 } else { 0 },
        None => figure(1)?,
    };
    Time::new(hour, figure(2)?, figure(3)?, 0).ok()
}

/// `day_first` settles 01/02/2024. An offset after the time is dropped: dates are compared as written.
pub(crate) fn parse_date(cell: &str, day_first: bool) -> Option<DateTime> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^([0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/. ]+([0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+([0-9]{1,4})(?:[T ,]+(.+))?$",
        )
    });
    let parts = DATE.captures(cell)?;
    let (first, second, third) = (&parts[1], &parts[2], &parts[3]);
    let (year, month, day) = if first.len() == 4 && month_named(first).is_none() {
        (first, second, third)
    } else if month_named(second).is_some() || (day_first && month_named(first).is_none()) {
        (third, second, first)
    } else {
        (third, first, second)
    };
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (4, year) => year,
        (2, year) if !cell.contains('.') => year + if year < 50 { 2000 } else { 1900 },
        _ => return None,
    };
    let date = Date::new(year, month_named(month).or_else(|| month.parse().ok())?, day.parse().ok()?).ok()?;
    Some(date.to_datetime(parts.get(4).map_or(Some(Time::midnight()), |time| parse_time(time.as_str()))?))
}

fn month_named(word: &str) -> Option<i8> {
    let month = |entry: &Entry| if let Entry::Month(month) = entry { Some(*month) } else { None };
    GRAMMAR.entries(&word.to_ascii_lowercase()).iter().find_map(month)
}

/// The members of a cell, without the brackets and quotes of a programming language's list.
pub(super) fn members(cell: &str, separator: char) -> impl Iterator<Item = &str> {
    let inner = cell.strip_prefix(['[', '{']).and_then(|rest| rest.strip_suffix([']', '}'])).unwrap_or(cell);
    inner.split(separator).map(|member| member.trim().trim_matches(['"', '\''])).filter(|member| !member.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_figures_as_people_write_them() {
        let read = |cell| parse_figure(cell, false).map(|f| (f.number, f.unit.map_or("", |unit| unit.name.as_str())));
        assert_eq!(read("£8,000"), Some((8000.0, "pound")));
        assert_eq!(read("1.37kg"), Some((1.37, "kilogram")));
        assert_eq!(read("3.00E+05"), Some((300_000.0, "")));
        assert_eq!(read("$1.5M"), Some((1_500_000.0, "dollar")));
        assert_eq!(read("4+"), Some((4.0, "")));
        assert_eq!(read("2h 30m"), Some((150.0, "minute")));
        assert_eq!(read("85 m²"), Some((85.0, "square_metre")));
        assert_eq!(["007", "A1", "inf", "1,2", "1e999"].map(read), [None; 5]);
        assert_eq!(parse_figure("1.234,5", true).map(|figure| figure.number), Some(1234.5));
    }

    #[test]
    fn reads_dates_in_common_spellings() {
        for cell in ["2024-03-01", "01/03/2024", "1 March 2024", "Mar 1st, 2024", "01-Mar-24", "2024-03-01T00:00:00Z"] {
            assert_eq!(parse_date(cell, true), Some(jiff::civil::date(2024, 3, 1).into()), "{cell}");
        }
        assert_eq!(parse_date("1.2.10", true), None);
        assert_eq!(parse_time("1:05 pm"), Some(jiff::civil::time(13, 5, 0, 0)));
    }
}
