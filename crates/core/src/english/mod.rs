//! Puts values, queries and questions into words.

mod query;
mod question;
mod relation;

use crate::lexicon::Trait;
use crate::{Field, Formula, Value};

impl Field {
    /// A value for people, with separators and its unit: "£18,000", "15,735 miles", "2017".
    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Number(number)
                if self.is_year() || matches!(self.formula, Some(Formula::Year(_))) || self.has(Trait::Identifier) =>
            {
                ((number * 100.0).round() / 100.0).to_string()
            }
            Value::Number(number) => {
                let has_pence = self.unit.is_some_and(|unit| unit.is_money()) && number.fract() != 0.0;
                let digits = if has_pence { grouped(&format!("{number:.2}")) } else { figure(*number) };
                // A header that is only its unit says it already.
                let unit = self.unit.filter(|unit| !unit.words.contains(&self.caption));
                unit.map_or_else(|| digits.clone(), |unit| unit.write(&digits))
            }
            other => other.to_string(),
        }
    }
}

/// With thousands separators, and no more decimals than are useful.
pub(crate) fn figure(number: f64) -> String {
    let decimals = if number.abs() < 10.0 { 3 } else { 2 };
    grouped(format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.'))
}

fn grouped(digits: &str) -> String {
    let start = usize::from(digits.starts_with('-'));
    let point = digits.find('.').unwrap_or(digits.len());
    let mut grouped = digits.to_owned();
    (start + 1..point).rev().skip(2).step_by(3).for_each(|at| grouped.insert(at, ','));
    grouped
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn quoted(words: &str) -> String {
    format!("\"{words}\"")
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_separators() {
        assert_eq!([0.0, 100.0, 1000.0, -123_456.789, 2.5].map(figure), ["0", "100", "1,000", "-123,456.79", "2.5"]);
    }
}
