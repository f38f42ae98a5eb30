//! Dates that are written as the time since 1970 began in UTC.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use super::cells::Cells;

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
