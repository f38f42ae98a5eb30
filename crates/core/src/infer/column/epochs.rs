//! Dates that are written as the time since 1970 began in UTC.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use super::cells::Cells;
use super::doubts::Setting;
use crate::lexicon::{CELLS, Trait};
use crate::{Doubt, FieldKind};

/// In seconds, from 3 to 160 years. Under a thousandfold, so that a count is of this size in one unit at most.
const LIKELY: Range<f64> = 1e8..5e9;
/// In seconds, from 2001 to 2099.
const RECENT: Range<f64> = 1e9..4.1e9;
const DAY_SECONDS: f64 = 86_400.0;
const TICKS: [Tick; 4] = [
    Tick { name: "seconds", per_second: 1.0 },
    Tick { name: "milliseconds", per_second: 1e3 },
    Tick { name: "microseconds", per_second: 1e6 },
    Tick { name: "nanoseconds", per_second: 1e9 },
];

/// What a column counts in.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    pub name: &'static str,
    pub per_second: f64,
}

/// What a column of nothing but counts has in common with dates.
struct Signs {
    tick: Tick,
    /// The header is a word such as "shipped".
    names_event: bool,
    different: usize,
    are_recent: bool,
    are_whole_days: bool,
    /// Only of a finer tick than the second.
    are_whole_seconds: bool,
    /// As large sums and estimates are.
    are_round: bool,
}

impl Signs {
    fn of(cells: &Cells) -> Option<Self> {
        let is_event = |word: &String| (word.len() > 4 && word.ends_with("ed")) || CELLS.event_headers.contains(word);
        let names_event = cells.header.words.last().is_some_and(is_event);
        let is_other = cells.header.unit.is_some() || (cells.is_measure() && !names_event);
        if is_other || cells.header_has_any(&[Trait::Identifier]) {
            return None;
        }
        let counts: Vec<_> = cells.definite().iter().map(|cell| count(cell.text)).collect::<Option<_>>()?;
        // Spares ordinary numbers the search for their middle.
        let tick = counts.iter().any(|count| count.abs() >= LIKELY.start).then(|| Tick::of(cells))??;
        let are_multiples = |seconds: f64| counts.iter().all(|count| count % (seconds * tick.per_second) == 0.0);
        Some(Self {
            tick,
            names_event,
            different: counts.iter().filter(|count| **count != 0.0).count(),
            are_recent: counts.iter().all(|count| RECENT.contains(&(count / tick.per_second))),
            are_whole_days: are_multiples(DAY_SECONDS),
            are_whole_seconds: tick.per_second > 1.0 && are_multiples(1.0),
            are_round: are_multiples(10.0),
        })
    }

    /// One round figure in 27 is a whole number of days, and what was "raised" may be a billion.
    fn are_conclusive(&self) -> bool {
        let is_by_header = self.are_whole_days || (self.are_recent && self.tick.per_second > 1.0);
        let is_by_counts = self.are_whole_days || (self.are_recent && self.are_whole_seconds && !self.are_round);
        (self.names_event && is_by_header) || (self.different >= 3 && is_by_counts)
    }

    fn are_suggestive(&self) -> bool {
        self.are_recent && (self.names_event || self.are_whole_days || self.are_whole_seconds)
    }
}

/// About a column that was read as numbers, and may well be dates.
pub(super) fn suspected(cells: &Cells) -> Option<Doubt> {
    let signs = Signs::of(cells).filter(Signs::are_suggestive)?;
    let claim = format!("Read {{}} as numbers, though they may be {} since 1970", signs.tick.name);
    let doubt = cells.doubt(&claim, cells.definite().iter(), Some(Setting::Kind(FieldKind::Date)));
    doubt.map(|doubt| doubt.ambiguous_if(true))
}

impl Tick {
    /// By the column's middle count, since one from near 1970 is small in any unit.
    pub fn of(cells: &Cells) -> Option<Self> {
        let counted = || cells.definite().iter().filter_map(|cell| Some((cell.text, count(cell.text)?)));
        if counted().all(|(text, _)| is_stamp(text)) {
            return None;
        }
        let mut sizes: Vec<_> = counted().map(|(_, count)| count.abs()).collect();
        sizes.sort_unstable_by(f64::total_cmp);
        Self::placing(*sizes.get(sizes.len() / 2)?, &LIKELY)
    }

    /// For a column whose header does not promise dates, if its counts leave no room for doubt.
    pub fn evident(cells: &Cells) -> Option<Self> {
        Signs::of(cells).filter(Signs::are_conclusive).map(|signs| signs.tick)
    }

    /// To the second.
    pub fn read(self, cell: &str) -> Option<DateTime> {
        let count = count(cell)?;
        // A column may mix units, but a whole number of days is no accident.
        let is_midnight = (count / self.per_second) % DAY_SECONDS == 0.0;
        let tick = Self::placing(count, &RECENT).filter(|_| !is_midnight).unwrap_or(self);
        let millis = (count / tick.per_second * 1e3).round() as i64;
        DateTime::from(date(1970, 1, 1)).checked_add(SignedDuration::from_secs(millis.div_euclid(1000))).ok()
    }

    fn placing(count: f64, seconds: &Range<f64>) -> Option<Self> {
        TICKS.into_iter().find(|tick| seconds.contains(&(count / tick.per_second)))
    }
}

pub(super) fn count(cell: &str) -> Option<f64> {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_plain.then(|| cell.parse().ok())?.filter(|count: &f64| count.is_finite())
}

/// "202403011305" is a date and a time run together.
fn is_stamp(cell: &str) -> bool {
    let is_in = |at: Range<usize>, range: Range<u16>| {
        cell.get(at).and_then(|digits| digits.parse().ok()).is_some_and(|number| range.contains(&number))
    };
    is_in(0..4, 1900..2100) && is_in(4..6, 1..13) && is_in(6..8, 1..32)
}
