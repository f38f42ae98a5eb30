//! Turns a time as it was said into a moment, by the user's clock and zone.

use jiff::civil::{Date, Time, Weekday};
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{Span, ToSpan, ZonedDateTime};

use super::Due;

/// A time as it was said. Whatever it leaves out stays as it was.
#[derive(Clone, Debug, Default)]
pub(super) struct When {
    pub day: Option<Day>,
    /// Said beside a date, which may not fall on it.
    pub weekday: Option<Weekday>,
    /// Weeks on from this one.
    pub week: Option<i8>,
    pub time: Option<Time>,
    /// The hour that "morning" or "afternoon" stands for, where no time is given.
    pub part_of_day: Option<i8>,
    /// "From 2 to 3".
    pub minutes: Option<u32>,
    /// "In two weeks".
    pub ahead: Option<Span>,
    pub working_days: Option<i64>,
    /// "An hour later": counted from the time that it had.
    pub shift: Option<Span>,
    pub zone: Option<TimeZone>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Day {
    FromToday(i8),
    Weekday(Weekday),
    Date { year: Option<i16>, month: Option<i8>, day: i8 },
    EndOfMonth,
    NextMonth,
}

/// A meeting on a day with no time is proposed for this one.
const USUAL_TIME: Time = Time::constant(10, 0, 0, 0);

impl When {
    /// For a meeting that was given no time at all.
    pub fn next_working_day() -> Self {
        Self { working_days: Some(1), ..Self::default() }
    }

    /// With what it leaves out taken from words that came before it.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            day: self.day.or(earlier.day),
            week: self.week.or(earlier.week),
            time: self.time.or(earlier.time),
            part_of_day: self.part_of_day.or(earlier.part_of_day),
            ahead: self.ahead.or(earlier.ahead),
            zone: self.zone.or(earlier.zone),
            ..self
        }
    }

    /// The moment, and a remark if it may not be what was meant. None if there is no such date.
    pub fn due(&self, now: &ZonedDateTime, earlier: Option<&Due>, needs_time: bool) -> Option<(Due, Option<String>)> {
        if let Some(shift) = self.shift {
            let from = earlier.cloned().unwrap_or(Due { at: now.start_of_day().ok()?, has_time: false });
            let has_time = from.has_time || is_within_a_day(shift);
            return Some((Due { at: from.at.checked_add(shift).ok()?, has_time }, None));
        }
        let zone = self.zone.as_ref().unwrap_or(earlier.map_or(now, |earlier| &earlier.at).time_zone());
        let now = now.with_time_zone(zone.clone());
        if let Some(ahead) = self.ahead.filter(|ahead| is_within_a_day(*ahead)) {
            let at = now.checked_add(ahead).ok()?.round(jiff::Unit::Minute).ok()?;
            return Some((Due { at, has_time: true }, None));
        }

        let kept = earlier.filter(|earlier| earlier.has_time).map(|earlier| earlier.at.time());
        let time = self.time.or(self.part_of_day.and_then(|hour| Time::new(hour, 0, 0, 0).ok())).or(kept);
        let date = self.date(&now, earlier.map(|earlier| earlier.at.date()), time)?;
        let time = time.or(needs_time.then(|| proposed_time(date, &now)));
        let moment = zone.to_ambiguous_zoned_datetime(date.to_datetime(time.unwrap_or_default()));
        let remark = match moment.offset() {
            AmbiguousOffset::Gap { .. } => Some("The clocks go forward past that time, so I took the hour after it."),
            AmbiguousOffset::Fold { .. } => {
                Some("The clocks go back then, so I took the first time that it comes round.")
            }
            AmbiguousOffset::Unambiguous { .. } => None,
        };
        let mismatch = self.weekday.filter(|said| *said != date.weekday());
        let mismatch = mismatch.map(|said| format!("That date is a {:?}, not a {said:?}.", date.weekday()));
        let at = moment.compatible().ok().filter(|at| at.year() > 0)?;
        Some((Due { at, has_time: time.is_some() }, remark.filter(|_| time.is_some()).map(str::to_owned).or(mismatch)))
    }

    fn date(&self, now: &ZonedDateTime, earlier: Option<Date>, time: Option<Time>) -> Option<Date> {
        let today = now.date();
        let in_week = |week: i8, weekday: Weekday| {
            let days = i64::from(week) * 7 + i64::from(weekday.to_monday_zero_offset());
            today.checked_add((days - i64::from(today.weekday().to_monday_zero_offset())).days()).ok()
        };
        let date = match (self.day, self.week) {
            (Some(Day::Weekday(weekday)), Some(week)) => in_week(week, weekday)?,
            (Some(day), _) => day.date(today, earlier)?,
            (None, Some(0)) => in_week(0, Weekday::Friday)?.max(today),
            (None, Some(week)) => in_week(week, Weekday::Monday)?,
            (None, None) if self.ahead.is_some() || self.working_days.is_some() => today,
            (None, None) if time.is_some_and(|time| time <= now.time()) => earlier.or(today.tomorrow().ok())?,
            (None, None) => earlier.unwrap_or(today),
        };
        let date = date.checked_add(self.ahead.unwrap_or_default()).ok()?;
        let Some(count) = self.working_days else { return Some(date) };
        let is_working = |day: &Date| !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday);
        date.series(1.day()).skip(1).filter(is_working).nth(usize::try_from(count - 1).ok()?)
    }
}

impl Day {
    /// A day of the month that is given alone stays in the month of the `earlier` date, if it is still to come.
    fn date(self, today: Date, earlier: Option<Date>) -> Option<Date> {
        let is_to_come = |date: &Date| *date >= today;
        match self {
            Self::FromToday(days) => today.checked_add(days.days()).ok(),
            Self::Weekday(weekday) => today.nth_weekday(1, weekday).ok(),
            Self::EndOfMonth => Some(today.last_of_month()),
            Self::NextMonth => today.last_of_month().tomorrow().ok(),
            Self::Date { year: Some(year), month, day } => Date::new(year, month?, day).ok(),
            Self::Date { month: Some(month), day, .. } => {
                (0..=4).filter_map(|years| Date::new(today.year() + years, month, day).ok()).find(is_to_come)
            }
            Self::Date { day, .. } => {
                let months = earlier.unwrap_or(today).max(today).first_of_month().series(1.month()).take(3);
                months.filter_map(|first| Date::new(first.year(), first.month(), day).ok()).find(is_to_come)
            }
        }
    }
}

fn is_within_a_day(span: Span) -> bool {
    span.get_hours() != 0 || span.get_minutes() != 0
}

fn proposed_time(date: Date, now: &ZonedDateTime) -> Time {
    let next_hour = Time::new(now.hour() + 1, 0, 0, 0).unwrap_or(now.time());
    if date == now.date() { USUAL_TIME.max(next_hour) } else { USUAL_TIME }
}
