//! SQL with its values kept apart.
//!
//! Fragments of SQL are plain strings, which can be repeated and nested freely. A value rides in one between two NULs,
//! which nothing else in a statement can hold, until [`Statement::new`] takes it out to be bound.

use std::collections::HashMap;

const MARK: char = '\0';

#[derive(Debug, PartialEq)]
pub struct Statement {
    pub sql: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, PartialEq)]
pub enum Parameter {
    Text(String),
    Integer(i64),
    Real(f64),
}

/// PostgreSQL cannot hold a NUL, so one is sent as the replacement character.
pub fn text(value: &str) -> String {
    format!("{MARK}t{}{MARK}", value.replace(MARK, "\u{fffd}"))
}

pub fn integer(value: i64) -> String {
    format!("{MARK}i{value}{MARK}")
}

pub fn real(value: f64) -> String {
    format!("{MARK}r{value:e}{MARK}")
}

/// For a limit or an offset.
pub fn count(value: usize) -> String {
    integer(i64::try_from(value).unwrap_or(i64::MAX))
}

pub fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace(MARK, "").replace('"', "\"\""))
}

pub fn listed(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

pub const TRUE: &str = "1 = 1";
pub const FALSE: &str = "1 = 0";

pub fn all(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, " AND ", TRUE)
}

pub fn any(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, " OR ", FALSE)
}

pub fn among(sql: &str, values: impl IntoIterator<Item = String>) -> String {
    let values = listed(values);
    if values.is_empty() { FALSE.to_owned() } else { format!("{sql} IN ({values})") }
}

fn joined(parts: impl IntoIterator<Item = String>, word: &str, neutral: &str) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| part != neutral).collect();
    if parts.is_empty() { neutral.to_owned() } else { format!("({})", parts.join(word)) }
}

impl Statement {
    /// Placeholders are `sign` and a number. Equal values share one, so equal fragments stay equal.
    pub fn new(marked: &str, sign: char) -> Self {
        let (mut sql, mut parameters, mut numbers) = (String::new(), Vec::new(), HashMap::new());
        for (place, piece) in marked.split(MARK).enumerate() {
            if place % 2 == 0 {
                sql.push_str(piece);
                continue;
            }
            let number = *numbers.entry(piece).or_insert_with(|| {
                parameters.push(Parameter::read(piece));
                parameters.len()
            });
            sql.push_str(&format!("{sign}{number}"));
        }
        Self { sql, parameters }
    }
}

impl Parameter {
    fn read(piece: &str) -> Self {
        match piece.split_at_checked(1).unwrap_or_default() {
            ("i", digits) => Self::Integer(digits.parse().unwrap_or_default()),
            ("r", digits) => Self::Real(digits.parse().unwrap_or_default()),
            (_, text) => Self::Text(text.to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_or_name_can_end_its_own_mark() {
        let (name, value) = (quoted("a\"\0t"), text("'\0; --"));
        let statement = Statement::new(&format!("{name} IN ({value}, {}, {value})", real(0.1)), '$');
        assert_eq!(statement.sql, "\"a\"\"t\" IN ($1, $2, $1)");
        assert_eq!(statement.parameters, [Parameter::Text("'\u{fffd}; --".into()), Parameter::Real(0.1)]);
    }
}
