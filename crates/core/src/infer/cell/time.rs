//! Times of day.

use jiff::civil::Time;

use super::split_while;
use crate::lexicon::CELLS;

/// Fractions of a second and any zone are dropped: times are compared as written.
pub(crate) fn parse_time(cell: &str) -> Option<Time> {
    let (hour, rest) = split_while(cell, |c| c.is_ascii_digit());
    let hour: i8 = hour.parse().ok().filter(|_| hour.len() <= 2)?;
    let (minute, rest) = sixtieths(rest).map_or((None, rest), |(minute, rest)| (Some(minute), rest));
    let (second, rest) = sixtieths(rest).map_or((0, rest), |(second, rest)| (second, without_fraction(rest)));
    if rest.is_empty() {
        return Time::new(hour, minute?, second, 0).ok();
    }

    let rest = rest.trim_start().to_ascii_lowercase();
    let halves = [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)];
    let (hour, zone) = match halves.iter().find_map(|(half, start)| Some((start, rest.strip_prefix(half)?))) {
        Some((start, zone)) if hour <= 12 || (*start == 12 && hour < 24) => (hour % 12 + start, zone),
        _ => (minute.and(Some(hour))?, rest.as_str()),
    };
    Time::new(hour, minute.unwrap_or(0), second, 0).ok().filter(|_| is_zone(zone.trim_start()))
}

/// A colon and two digits.
fn sixtieths(text: &str) -> Option<(i8, &str)> {
    let (digits, rest) = split_while(text.strip_prefix(':')?, |c| c.is_ascii_digit());
    Some((digits.parse().ok().filter(|_| digits.len() == 2)?, rest))
}

fn without_fraction(text: &str) -> &str {
    text.strip_prefix('.').map_or(text, |fraction| split_while(fraction, |c| c.is_ascii_digit()).1)
}

fn is_zone(text: &str) -> bool {
    let (name, offset) = split_while(text, |c| c.is_ascii_alphabetic());
    let is_offset = |digits: &str| {
        (1..=5).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b':')
    };
    (name.is_empty() || CELLS.zones.contains(name))
        && (offset.is_empty() || offset.strip_prefix(['+', '-']).is_some_and(is_offset))
}
