//! Reads the kinds of value that several settings take.

use std::time::Duration;

pub(crate) fn must_be(name: &str, wanted: &str, text: &str) -> String {
    format!("{name} must be {wanted}, not \"{text}\"")
}

pub(crate) fn switch(name: &str, text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(must_be(name, "true or false", text)),
    }
}

pub(crate) fn count(name: &str, text: &str) -> Result<usize, String> {
    let count = text.parse::<u32>().ok().filter(|count| *count > 0).map(|count| count as usize);
    count.ok_or_else(|| must_be(name, &format!("a whole number from 1 to {}", u32::MAX), text))
}

/// A bare number is seconds.
pub(crate) fn duration(name: &str, text: &str) -> Result<Duration, String> {
    let duration = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text)).ok();
    duration.filter(|it| !it.is_zero()).ok_or_else(|| must_be(name, "a duration such as 30s, 24h or 7d", text))
}
