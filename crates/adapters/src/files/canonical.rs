//! The text of a value that its source stored as a number or a date.

use jiff::civil::{DateTime, Time};

/// As a spreadsheet shows it: to 15 digits, past which there is only the noise of binary arithmetic.
pub fn number(value: f64) -> String {
    if !value.is_finite() {
        return String::new();
    }
    let rounded = if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) };
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-12..1e21 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// Midnight is left off, since that is how a date with no time is stored.
pub fn date_time(moment: DateTime) -> String {
    if moment.time() == Time::midnight() { moment.date().to_string() } else { moment.to_string() }
}
