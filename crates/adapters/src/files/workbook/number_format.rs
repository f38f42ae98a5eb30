//! The part of a number's format that changes what it means, which a CSV export would keep.

use segue_core::ColumnHint;

use crate::files::canonical;

const CURRENCIES: [char; 5] = ['£', '$', '€', '¥', '₹'];
/// These built-in formats show the currency of whoever opens the file.
pub const LOCAL_CURRENCY: std::ops::RangeInclusive<u32> = 5..=8;

#[derive(Clone, Default, PartialEq, Eq)]
pub enum NumberFormat {
    #[default]
    Plain,
    Percent,
    Money(char),
    /// The unit of a format such as `0.00 "kg"`.
    Measured(String),
    /// A code such as `00000` or `000-0000`, whose zeros stand for digits.
    Padded(String),
}

impl NumberFormat {
    pub fn from_code(code: &str) -> Self {
        // The other sections are for negative numbers, zero and text.
        let code = code.split(';').next().unwrap_or_default();
        let mask = code.replace(['\\', '"'], "");
        let unquoted: String = code.split('"').step_by(2).collect();
        if unquoted.replace("\\%", "").replace("_%", "").contains('%') {
            Self::Percent
        } else if mask.starts_with("00") && mask.len() <= 32 && mask.chars().all(|c| "0- ".contains(c)) {
            Self::Padded(mask)
        } else if let Some(unit) = unit_after(&mask) {
            Self::Measured(unit.to_owned())
        } else if let Some((_, stated)) = code.split_once("[$") {
            // `[$€-407]` has a sign and a locale, and `[$-407]` only a locale.
            Self::in_currency(stated)
        } else {
            Self::in_currency(code)
        }
    }

    fn in_currency(text: &str) -> Self {
        text.chars().find(|sign| CURRENCIES.contains(sign)).map_or(Self::Plain, Self::Money)
    }

    /// The text, and whether it is still a number. No digit is rounded away.
    pub fn write(&self, number: f64) -> (String, bool) {
        match self {
            Self::Percent => (format!("{}%", canonical::number(number * 100.0)), true),
            Self::Money(sign) if number < 0.0 => (format!("-{sign}{}", canonical::number(-number)), true),
            Self::Money(sign) => (format!("{sign}{}", canonical::number(number)), true),
            Self::Measured(unit) => (format!("{} {unit}", canonical::number(number)), true),
            Self::Padded(mask) if number >= 0.0 && number.fract() == 0.0 => (padded(number, mask), false),
            Self::Plain | Self::Padded(_) => (canonical::number(number), true),
        }
    }
}

/// After a comma, as in `0,"km"`, the unit is that of the thousands shown, and not of the cell's value.
fn unit_after(mask: &str) -> Option<&str> {
    let unit = mask.trim_start_matches(['#', '0', '.', ',']);
    let digits = &mask[..mask.len() - unit.len()];
    let is_word = unit.trim().chars().count() > 1 || ["g", "l", "L"].contains(&unit.trim());
    (digits.ends_with(['#', '0']) && is_word && ColumnHint::in_unit_written(unit).is_some()).then(|| unit.trim())
}

fn padded(number: f64, mask: &str) -> String {
    let places = mask.matches('0').count();
    let digits = format!("{number:0places$.0}");
    let (surplus, rest) = digits.split_at(digits.len() - places);
    let mut rest = rest.chars();
    surplus.chars().chain(mask.chars().filter_map(|mark| if mark == '0' { rest.next() } else { Some(mark) })).collect()
}
