//! Days, times, zones and lengths of time: "on Friday at 3pm", "in two weeks", "for half an hour".

use jiff::Span;
use jiff::civil::{Time, Weekday};
use jiff::tz::TimeZone;

use super::Run;
use crate::action::schedule::{Day, When};
use crate::infer::parse_date;
use crate::lexicon::{Cue, Entry, zone_called};
use crate::text::TokenKind;

const MORNING: i8 = 9;
const AFTERNOON: i8 = 14;
const EVENING: i8 = 18;
/// With no "am" or "pm", an hour before this is in the afternoon.
const FIRST_HOUR_OF_WORK: i8 = 8;

/// What the words before make of a bare number.
#[derive(Clone, Copy, Default)]
struct Lead {
    is_day: bool,
    is_hour: bool,
}

impl<'a> Run<'a> {
    /// A time made of any number of pieces. Where it is `expected`, a bare "4" or "the third" is one too.
    pub(in crate::action) fn when(self, expected: bool) -> Option<(When, Self)> {
        let (mut when, mut rest) = (When::default(), self);
        let mut lead = Lead { is_day: expected, is_hour: expected };
        let mut at = self;
        loop {
            if let Some(next) = at.piece(&mut when, lead, expected) {
                (rest, at, lead) = (next, next, Lead::default());
            } else if let Some(next) = at.after_any(&[Cue::On, Cue::At]) {
                let is_hour = !["for", "on", "in", "about"].contains(&at.word());
                lead = Lead { is_day: at.starts(Cue::On) || lead.is_day, is_hour };
                at = next;
            } else if let Some(next) = at.after_word(&[",", "of"]).filter(|_| rest.len() < self.len()) {
                at = next;
            } else {
                break;
            }
        }
        if let Some((time, part)) = when.time.zip(when.part_of_day) {
            when.time = Some(time.with().hour(time.hour() % 12 + if part == MORNING { 0 } else { 12 }).build().ok()?);
        }
        (rest.len() < self.len()).then_some((when, rest))
    }

    fn piece(self, when: &mut When, lead: Lead, expected: bool) -> Option<Self> {
        let has_begun = when.time.is_some() || when.day.is_some();
        None.or_else(|| self.offset(when, expected))
            .or_else(|| self.week(when))
            .or_else(|| self.day(when, lead))
            .or_else(|| self.clock(when, lead))
            .or_else(|| self.part_of_day(when))
            .or_else(|| self.after(Cue::SameTime).filter(|_| has_begun || expected))
            .or_else(|| self.zone(when))
    }

    fn week(self, when: &mut When) -> Option<Self> {
        let weeks = [(Cue::EndOfNextWeek, 1), (Cue::WeekAfterNext, 2), (Cue::NextWeek, 1), (Cue::ThisWeek, 0)];
        let (cue, week, rest) = weeks.into_iter().find_map(|(cue, week)| Some((cue, week, self.after(cue)?)))?;
        when.week = Some(week);
        when.day = when.day.or((cue == Cue::EndOfNextWeek).then_some(Day::Weekday(Weekday::Friday)));
        Some(rest)
    }

    fn day(self, when: &mut When, lead: Lead) -> Option<Self> {
        let named = [
            (Cue::Overmorrow, Day::FromToday(2)),
            (Cue::Tomorrow, Day::FromToday(1)),
            (Cue::Today, Day::FromToday(0)),
            (Cue::EndOfMonth, Day::EndOfMonth),
            (Cue::NextMonth, Day::NextMonth),
            (Cue::Weekend, Day::Weekday(Weekday::Saturday)),
        ];
        let from_today =
            |entry: &Entry| if let Entry::DaysFromToday(days) = entry { Some(Day::FromToday(*days)) } else { None };
        let lead = Lead { is_day: lead.is_day || matches!(when.day, Some(Day::Weekday(_))), ..lead };
        let (day, rest) = (named.into_iter().find_map(|(cue, day)| Some((day, self.after(cue)?))))
            .or_else(|| self.entry(from_today))
            .or_else(|| self.after(Cue::Coming).unwrap_or(self).weekday())
            .or_else(|| self.date(lead))?;
        if let (Some(Day::Weekday(weekday)), Day::Date { .. }) | (Some(Day::Date { .. }), Day::Weekday(weekday)) =
            (when.day, day)
        {
            when.weekday = Some(weekday);
        }
        when.day = match (when.day, day) {
            // "Friday the 13th", and "by the end of the day on Friday".
            (None, _) | (Some(Day::Weekday(_)), Day::Date { .. }) => Some(day),
            (Some(Day::FromToday(0)), _) => Some(day),
            (Some(_), Day::FromToday(0)) | (Some(Day::Date { .. }), Day::Weekday(_)) => when.day,
            _ => return None,
        };
        Some(rest)
    }

    fn weekday(self) -> Option<(Day, Self)> {
        const SHORT: [&str; 5] = ["mon", "tue", "wed", "thu", "fri"];
        let short = || {
            (1..)
                .zip(SHORT)
                .find(|(_, day)| self.word().starts_with(day))
                .map(|(place, _)| place)
                .zip(self.after(Cue::ShortWeekday))
        };
        let (place, rest) =
            self.entry(|entry| if let Entry::Weekday(place) = entry { Some(*place) } else { None }).or_else(short)?;
        Some((Day::Weekday(Weekday::from_monday_one_offset(place).ok()?), rest))
    }

    fn date(self, lead: Lead) -> Option<(Day, Self)> {
        let token = self.token()?;
        if token.kind == TokenKind::Date {
            let date = parse_date(&token.text, true).or_else(|| parse_date(&token.text, false));
            // No month has a day 0, so a date that does not exist is reported and not skipped.
            let (year, month, day) = date.map_or((1, 1, 0), |date| (date.year(), date.month(), date.day()));
            return Some((Day::Date { year: Some(year), month: Some(month), day }, self.skip(1)));
        }
        let month = |at: Self| at.entry(|entry| if let Entry::Month(month) = entry { Some(*month) } else { None });
        let dated = |month: i8, day: i8, rest: Self| {
            let at = rest.after_word(&[","]).unwrap_or(rest);
            let year = at.word().parse().ok().filter(|year| (2000..2200).contains(year));
            (Day::Date { year, month: Some(month), day }, if year.is_some() { at.skip(1) } else { rest })
        };
        if let Some((month, rest)) = month(self) {
            return rest.day_of_month().map(|(day, _, rest)| dated(month, day, rest));
        }
        let (day, is_ordinal, rest) = self.day_of_month()?;
        if let Some((month, rest)) = month(rest.after_word(&["of"]).unwrap_or(rest)) {
            return Some(dated(month, day, rest));
        }
        if let Some(at) = rest.after_word(&["/"]).filter(|_| lead.is_day) {
            let other: i8 = at.word().parse().ok()?;
            return Some(if other > 12 { dated(day, other, at.skip(1)) } else { dated(other, day, at.skip(1)) });
        }
        let is_position = rest.starts(Cue::One)
            || rest.noun().is_some()
            || rest.word() == "of" && !rest.skip(1).starts(Cue::NextMonth);
        let is_in_digits = self.word() == "the" && self.skip(1).is_number();
        (is_ordinal && !is_position && (lead.is_day || is_in_digits))
            .then_some((Day::Date { year: None, month: None, day }, rest))
    }

    /// With whether it is an ordinal.
    fn day_of_month(self) -> Option<(i8, bool, Self)> {
        let at = self.after_word(&["the"]).unwrap_or(self);
        if let Ok(day @ 1..=31) = at.word().parse::<i8>() {
            let suffix = at.skip(1).after_word(&["st", "nd", "rd", "th"]);
            return Some((day, suffix.is_some(), suffix.unwrap_or(at.skip(1))));
        }
        let tens =
            [("twenty", 20), ("thirty", 30)].into_iter().find_map(|(word, tens)| Some((tens, at.after_word(&[word])?)));
        let (tens, at) = tens.unwrap_or((0, at));
        let (units, rest) =
            at.entry(|entry| if let Entry::Ordinal(place) = entry { Some(*place as i8) } else { None })?;
        Some((tens + units, true, rest))
    }

    fn clock(self, when: &mut When, lead: Lead) -> Option<Self> {
        when.time.is_none().then_some(())?;
        let first = self.dial()?;
        let last = first.rest.after_word(&["to", "-", "until", "till", "and"]).and_then(Self::dial);
        let last = last.filter(|last| last.is_marked || lead.is_hour || first.is_marked);
        let rest = last.as_ref().map_or(first.rest, |last| last.rest);
        let counts_something = rest.length().is_some()
            || rest.unit().is_some()
            || rest.after_header().is_some() && rest.when(false).is_none();
        let follows_day = when.day.is_some() && rest.past(&[Cue::Courtesy]).is_empty();
        (first.is_marked || last.is_some() || (lead.is_hour || follows_day) && !counts_something).then_some(())?;

        let end = last.as_ref().and_then(|last| last.time(None));
        // In "2 to 3pm" the start borrows the "pm", and in "11 to 1pm" it cannot.
        let borrowed =
            first.time(last.and_then(|last| last.half_day)).filter(|start| end.is_none_or(|end| *start < end));
        let start = borrowed.or_else(|| first.time(None))?;
        when.minutes =
            end.and_then(|end| u32::try_from(start.duration_until(end).as_mins()).ok()).filter(|minutes| *minutes > 0);
        when.time = Some(start);
        Some(rest)
    }

    fn dial(self) -> Option<Dial<'a>> {
        if let Some((hour, rest)) = self.entry(|entry| if let Entry::Hour(hour) = entry { Some(*hour) } else { None }) {
            return Some(Dial { hour, minutes: 0, half_day: Some(hour), is_marked: true, rest });
        }
        let fractions = [(Cue::HalfPast, 30), (Cue::QuarterPast, 15), (Cue::QuarterTo, -15)];
        let fraction = fractions.into_iter().find_map(|(cue, minutes)| Some((minutes, self.after(cue)?)));
        let (minutes, at) = fraction.unwrap_or((0, self));
        let (hour, minutes, rest) = match at.word().split_once([':', '.']) {
            Some((hour, minutes)) if minutes.len() == 2 => {
                (hour.parse().ok()?, minutes.parse().ok().filter(|minutes| *minutes < 60)?, at.skip(1))
            }
            _ => at
                .count()
                .filter(|(hour, _)| hour.fract() == 0.0 && !at.starts(Cue::Indefinite) || at.word() == "one")
                .map(|(hour, rest)| (hour as i8, minutes, rest))?,
        };
        let o_clock = rest.after(Cue::OClock);
        let rest = o_clock.unwrap_or(rest);
        let half_day = rest.entry(|entry| if let Entry::HalfDay(hours) = entry { Some(*hours) } else { None });
        let is_marked = half_day.is_some() || o_clock.is_some() || fraction.is_some() || at.word().contains(':');
        let rest = half_day.map_or(rest, |(_, rest)| rest.after_word(&["noon"]).unwrap_or(rest));
        let half_day = half_day.map(|(hours, _)| hours).or(at.word().starts_with('0').then_some(0));
        (0..24).contains(&hour).then_some(Dial { hour, minutes, half_day, is_marked, rest })
    }

    fn part_of_day(self, when: &mut When) -> Option<Self> {
        let parts = [(Cue::Morning, MORNING), (Cue::Afternoon, AFTERNOON), (Cue::Evening, EVENING)];
        let (hour, rest) = parts.into_iter().find_map(|(cue, hour)| Some((hour, self.after(cue)?)))?;
        when.part_of_day = Some(hour);
        when.day = when.day.or(["this", "tonight"].contains(&self.word()).then_some(Day::FromToday(0)));
        Some(rest)
    }

    /// "CET", "New York time", "Asia/Tokyo".
    fn zone(self, when: &mut When) -> Option<Self> {
        const REGIONS: [&str; 7] = ["Europe", "America", "Asia", "Australia", "Africa", "Pacific", "Atlantic"];
        when.time?;
        let (zone, rest) = (1..=4).rev().filter(|length| *length <= self.len()).find_map(|length| {
            let said = self.take(length).said().to_lowercase();
            let city = |city: &str| {
                REGIONS.iter().find_map(|region| TimeZone::get(&format!("{region}/{}", city.replace(' ', "_"))).ok())
            };
            let zone = match zone_called(&said).or(said.contains('/').then_some(&said)) {
                Some(name) => TimeZone::get(name).ok(),
                None => said.strip_suffix(" time").and_then(city),
            };
            Some((zone?, self.skip(length)))
        })?;
        when.zone = Some(zone);
        Some(rest)
    }

    /// "In two weeks", "three days from now", "an hour later", "back by a day".
    fn offset(self, when: &mut When, expected: bool) -> Option<Self> {
        let direction =
            |at: Self| at.after(Cue::Later).map(|rest| (1, rest)).or(at.after(Cue::Earlier).map(|rest| (-1, rest)));
        let before = direction(self).filter(|_| expected);
        let by = before.map_or(self, |(_, rest)| rest).after_word(&["by"]).filter(|_| expected);
        let within = self.after(Cue::Within);
        let at = within.or(by).or(before.map(|(_, rest)| rest)).unwrap_or(self);
        let (count, rest) = at.count()?;
        if let Some(rest) = rest.after(Cue::WorkingDays).filter(|_| within.is_some()) {
            when.working_days = Some(count.min(1000.0) as i64);
            return Some(rest);
        }
        let (span, rest) = at.length()?;
        match direction(rest).or(before.map(|(sign, _)| (sign, rest))).or(by.map(|_| (1, rest))) {
            Some((sign, rest)) if within.is_none() => {
                when.shift = span.checked_mul(sign).ok();
                Some(rest)
            }
            _ => {
                let hence = rest.after(Cue::Hence).filter(|after| {
                    rest.word() != "on" && rest.word() != "from"
                        || rest.len() - after.len() > 1
                        || after.weekday().is_some()
                        || after.word() == "tomorrow"
                });
                let rest = hence.or(within.map(|_| rest))?;
                when.ahead = Some(span);
                Some(rest)
            }
        }
    }

    /// "For 45 minutes", "an hour long".
    pub(in crate::action) fn minutes(self) -> Option<(u32, Self)> {
        let (span, rest) = self.after(Cue::Lasting).unwrap_or(self).length()?;
        let minutes = u32::try_from(span.get_minutes()).ok().filter(|minutes| (1..=24 * 60).contains(minutes))?;
        Some((minutes, rest.after_word(&["long"]).unwrap_or(rest)))
    }

    fn length(self) -> Option<(Span, Self)> {
        let (count, rest) = self.count().or((self.word() == "hour").then_some((1.0, self)))?;
        let (cue, rest) = rest.unit()?;
        let half = rest.after_word(&["and"]).and_then(Self::count).filter(|(more, _)| *more == 0.5);
        let (count, rest) = half.map_or((count, rest), |(more, rest)| (count + more, rest));
        let times = |factor: f64| (count * factor).round() as i64;
        let span = match cue {
            Cue::Minutes => Span::new().try_minutes(times(1.0)),
            Cue::Hours => Span::new().try_minutes(times(60.0)),
            Cue::Days => Span::new().try_days(times(1.0)),
            Cue::Weeks => Span::new().try_days(times(7.0)),
            Cue::Fortnights => Span::new().try_days(times(14.0)),
            _ => Span::new().try_months(times(1.0)),
        };
        Some((span.ok()?, rest))
    }

    fn unit(self) -> Option<(Cue, Self)> {
        let units = [Cue::Minutes, Cue::Hours, Cue::Days, Cue::Weeks, Cue::Fortnights, Cue::Months];
        units.into_iter().find_map(|cue| Some((cue, self.after(cue)?)))
    }

    fn count(self) -> Option<(f64, Self)> {
        let in_words =
            |at: Self| at.entry(|entry| if let Entry::Cardinal(count) = entry { Some(*count) } else { None });
        let with_units = |(tens, rest): (f64, Self)| match in_words(rest) {
            Some((units, rest)) if tens >= 20.0 && units < 10.0 => (tens + units, rest),
            _ => (tens, rest),
        };
        (self.word().parse().ok().filter(|_| self.is_number()).map(|count| (count, self.skip(1))))
            .or_else(|| in_words(self).map(with_units))
            .or_else(|| self.after(Cue::AFew).map(|rest| (2.0, rest)))
            .or_else(|| self.after_word(&["a", "an"]).map(|rest| (1.0, rest)))
    }
}

/// A time of day before it is known which half of the day is meant.
struct Dial<'a> {
    hour: i8,
    minutes: i64,
    /// The hours that its "am" or "pm" adds.
    half_day: Option<i8>,
    /// It can be nothing but a time.
    is_marked: bool,
    rest: Run<'a>,
}

impl Dial<'_> {
    fn time(&self, half_day: Option<i8>) -> Option<Time> {
        let hour = match self.half_day.or(half_day) {
            _ if self.hour > 12 => self.hour,
            Some(added) => self.hour % 12 + added,
            None if (1..FIRST_HOUR_OF_WORK).contains(&self.hour) => self.hour + 12,
            None => self.hour,
        };
        Some(Time::new(hour, 0, 0, 0).ok()?.wrapping_add(Span::new().minutes(self.minutes)))
    }
}
