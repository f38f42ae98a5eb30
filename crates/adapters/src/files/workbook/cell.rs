//! A sheet's cell as text.

use calamine::{Data, ExcelDateTime, ExcelDateTimeType};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use super::number_format::NumberFormat;
use crate::files::canonical;

const DAY_SECONDS: f64 = 86_400.0;
/// The first of January 10000, counted in days.
const END_OF_CALENDAR: f64 = 2_958_466.0;

/// With whether it is a number.
pub fn text(data: &Data, format: &NumberFormat) -> (String, bool) {
    match data {
        Data::Int(number) => format.write(*number as f64),
        Data::Float(number) => format.write(*number),
        Data::Bool(flag) => (if *flag { "TRUE" } else { "FALSE" }.to_owned(), false),
        Data::DateTime(serial) if serial.is_duration() => duration(serial.as_f64() * DAY_SECONDS),
        Data::DateTime(serial) => moment(serial).map_or_else(|| format.write(serial.as_f64()), |text| (text, false)),
        Data::DateTimeIso(text) => (text.parse().map_or_else(|_| text.clone(), canonical::date_time), false),
        Data::DurationIso(text) => (seconds_in(text).and_then(time_of_day).unwrap_or_else(|| text.clone()), false),
        Data::String(_) | Data::Error(_) | Data::Empty => (data.to_string(), false),
    }
}

/// In minutes, since `26:30:00` is no time of day and `01:30:00` would be taken for one.
pub fn duration(seconds: f64) -> (String, bool) {
    (format!("{} min", canonical::number((seconds * 1000.0).round() / 60_000.0)), true)
}

pub fn seconds_in(iso_duration: &str) -> Option<f64> {
    let span: jiff::Span = iso_duration.parse().ok()?;
    span.total((jiff::Unit::Second, jiff::SpanRelativeTo::days_are_24_hours())).ok()
}

pub fn time_of_day(seconds: f64) -> Option<String> {
    let since_midnight =
        (0.0..DAY_SECONDS).contains(&seconds).then(|| SignedDuration::from_secs(seconds.round() as i64))?;
    Some(Time::midnight().wrapping_add(since_midnight).to_string())
}

/// To the second, since a serial number holds little more.
fn moment(serial: &ExcelDateTime) -> Option<String> {
    let days = serial.as_f64();
    if !(1.0..END_OF_CALENDAR).contains(&days) {
        return time_of_day(days * DAY_SECONDS);
    }
    // The day is taken at its start, so that a time which rounds up to midnight is carried into the next.
    let is_1904 = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, true) == *serial;
    let (year, month, day, ..) =
        ExcelDateTime::new(days.floor(), ExcelDateTimeType::DateTime, is_1904).to_ymd_hms_milli();
    let start = DateTime::new(year as i16, month as i8, day as i8, 0, 0, 0, 0).ok()?;
    let elapsed = SignedDuration::from_secs((days.fract() * DAY_SECONDS).round() as i64);
    start.checked_add(elapsed).ok().map(canonical::date_time)
}
