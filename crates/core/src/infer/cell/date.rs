//! Dates, with or without a time.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time, date};

use super::{is_digits, parse_time, split_while};
use crate::DateOrder;
use crate::lexicon::CELLS;
use crate::text::fold;

const LONGEST: usize = 64;
/// Other years are not believed of the spellings that codes have too.
const LIKELY_YEARS: std::ops::Range<i16> = 1800..2200;
/// A spreadsheet's days from 1927 to 2119. Smaller numbers may be years.
const SERIALS: std::ops::Range<f64> = 10_000.0..80_000.0;

/// What a column's header says of its dates.
#[derive(Clone, Copy, Debug)]
pub(in crate::infer) struct Calendar {
    /// They are surely dates, so spellings that could be other things are read too.
    pub is_expected: bool,
    /// A year of two digits from this one up is in the 1900s.
    pub pivot: i16,
}

/// A date under each order of day and month. The two are the same where the spelling leaves no choice.
#[derive(Clone, Copy, Debug)]
pub(in crate::infer) struct WrittenDate {
    pub day_first: Option<DateTime>,
    pub month_first: Option<DateTime>,
}

#[derive(Clone, Copy)]
enum Part {
    /// A value, and how many digits it has.
    Digits(i16, usize),
    Month(i8),
}

impl Default for Calendar {
    fn default() -> Self {
        Self { is_expected: false, pivot: 50 }
    }
}

/// `day_first` settles 01/02/2024.
pub(crate) fn parse_date(cell: &str, day_first: bool) -> Option<DateTime> {
    Calendar::default().read(cell)?.under(if day_first { DateOrder::DayFirst } else { DateOrder::MonthFirst })
}

impl WrittenDate {
    pub fn plain(moment: DateTime) -> Self {
        Self { day_first: Some(moment), month_first: Some(moment) }
    }

    pub fn under(&self, order: DateOrder) -> Option<DateTime> {
        match order {
            DateOrder::DayFirst => self.day_first,
            DateOrder::MonthFirst => self.month_first,
        }
    }

    /// The only order in which it is a date.
    pub fn proves(&self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    pub fn reads_both_ways(&self) -> bool {
        self.proves().is_none() && self.day_first != self.month_first
    }
}

impl Calendar {
    pub fn read(self, cell: &str) -> Option<WrittenDate> {
        if cell.len() > LONGEST {
            return None;
        }
        let bare = || compact(cell).or_else(|| serial(cell)).map(WrittenDate::plain);
        let spelt = if cell.is_ascii() { self.spelt(cell) } else { self.spelt(&fold(cell)) };
        spelt.or_else(|| self.is_expected.then(bare)?)
    }

    fn spelt(self, cell: &str) -> Option<WrittenDate> {
        use Part::{Digits, Month};
        let (first, rest) = part(without_weekday(cell))?;
        let is_dotted = rest.starts_with('.');
        let (second, rest) = part(rest)?;
        if rest.is_empty() {
            return self.whole_month(first, second, cell).map(|first_day| WrittenDate::plain(first_day.into()));
        }
        let (third, rest) = part(rest)?;
        let time = match rest.strip_prefix(['T', 't', ' ', ',']) {
            Some(time) => parse_time(time.trim_start_matches([' ', ',']).trim_start_matches("at "))?,
            None => rest.is_empty().then_some(Time::midnight())?,
        };
        let on = |year, month: i16, day: i16| {
            Some(Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?.to_datetime(time))
        };
        let plain = match (first, second, third) {
            (Digits(year, 4), Digits(month, ..=2), Digits(day, ..=2)) => on(year, month, day),
            (Digits(year, 4), Month(month), Digits(day, ..=2)) => on(year, month.into(), day),
            (Digits(day, ..=2), Month(month), year) | (Month(month), Digits(day, ..=2), year) => {
                on(self.year(year)?, month.into(), day)
            }
            (Digits(a, a_length @ ..=2), Digits(b, b_length @ ..=2), year) => {
                let is_like_version = is_dotted && a_length + b_length < 4 && matches!(year, Digits(_, 2));
                let year = self.year(year).filter(|_| self.is_expected || !is_like_version)?;
                let written = WrittenDate { day_first: on(year, b, a), month_first: on(year, a, b) };
                return written.day_first.or(written.month_first).and(Some(written));
            }
            _ => None,
        };
        plain.map(WrittenDate::plain)
    }

    /// "2024-03", "03/2024", "Mar 2024", and a spreadsheet's "Mar-24".
    fn whole_month(self, first: Part, second: Part, cell: &str) -> Option<Date> {
        use Part::{Digits, Month};
        let (year, month) = match (first, second) {
            (Month(month), Digits(year, 4)) | (Digits(year, 4), Month(month)) => (year, month),
            (Month(month), year) if self.is_expected && cell.contains('-') => (self.year(year)?, month),
            (Digits(year, 4), Digits(month, 2)) | (Digits(month, 2), Digits(year, 4)) if cell.contains(['-', '/']) => {
                (year, month.try_into().ok()?)
            }
            _ => return None,
        };
        Date::new(year, month, 1).ok().filter(|_| LIKELY_YEARS.contains(&year))
    }

    fn year(self, part: Part) -> Option<i16> {
        match part {
            Part::Digits(year, 4) => Some(year),
            Part::Digits(year, 2) => Some(year + if year < self.pivot { 2000 } else { 1900 }),
            _ => None,
        }
    }
}

/// The next number or month, past any punctuation and words such as "of".
fn part(text: &str) -> Option<(Part, &str)> {
    let text = text.trim_start_matches(['-', '/', '.', ',', ' ']);
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    if !digits.is_empty() {
        return Some((Part::Digits(digits.parse().ok()?, digits.len()), rest));
    }
    let (word, rest) = split_while(text, |c| c.is_ascii_alphabetic());
    let word = word.to_ascii_lowercase();
    if CELLS.date_fillers.contains(&word) { part(rest) } else { Some((Part::Month(CELLS.month(&word)?), rest)) }
}

/// Nothing is left of a cell that starts with punctuation, since no date does.
fn without_weekday(cell: &str) -> &str {
    match split_while(cell, |c| c.is_ascii_alphabetic()) {
        ("", _) if !cell.starts_with(|c: char| c.is_ascii_digit()) => "",
        (word, rest) if !word.is_empty() && CELLS.weekdays.contains(&word.to_ascii_lowercase()) => rest,
        _ => cell,
    }
}

/// "20240301".
fn compact(cell: &str) -> Option<DateTime> {
    let digits = Some(cell).filter(|cell| cell.len() == 8 && is_digits(cell))?;
    let day = Date::new(digits[..4].parse().ok()?, digits[4..6].parse().ok()?, digits[6..].parse().ok()?).ok()?;
    (LIKELY_YEARS.contains(&day.year()) || day.year() == 9999).then(|| day.into())
}

/// A spreadsheet's count of days, in which a fraction is the time.
pub(in crate::infer) fn serial(cell: &str) -> Option<DateTime> {
    let is_days = cell.get(..5).is_some_and(is_digits);
    let days = is_days.then(|| cell.replace(',', "."))?.parse().ok().filter(|days: &f64| SERIALS.contains(days))?;
    DateTime::from(date(1899, 12, 30)).checked_add(SignedDuration::from_secs((days * 86_400.0).round() as i64)).ok()
}
