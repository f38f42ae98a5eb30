//! Values and names as EDN. Whatever the data or the user wrote stays inside one token.

use crate::{ClassName, FieldName, Value};

/// Past this, digits alone would be an integer too large to read.
const LARGEST_INTEGER: f64 = 1e15;

pub(super) fn value(value: &Value) -> String {
    match value {
        Value::Null => "nil".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) if number.abs() >= LARGEST_INTEGER => format!("{number:e}"),
        Value::Number(number) => number.to_string(),
        Value::Date(_) => string(&value.to_string().replacen(' ', "T", 1)),
        Value::Time(_) | Value::Text(_) => string(&value.to_string()),
        Value::List(items) => {
            // A set may not repeat a member.
            let mut members: Vec<_> = items.iter().map(self::value).collect();
            members.sort();
            members.dedup();
            format!("#{{{}}}", members.join(" "))
        }
    }
}

pub(super) fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            '\n' => quoted.push_str("\\n"),
            _ if letter.is_control() => quoted.push_str(&format!("\\u{:04x}", u32::from(letter))),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}

pub(super) fn attribute(class: &ClassName, field: &FieldName) -> String {
    format!(":{}/{}", symbol(class.as_str()), symbol(field.as_str()))
}

/// A space becomes a hyphen and other punctuation is percent-encoded, so that different names stay different.
pub(super) fn symbol(name: &str) -> String {
    let mut symbol = String::new();
    for letter in name.chars() {
        match letter {
            _ if letter.is_alphabetic() || letter == '_' => symbol.push(letter),
            '0'..='9' if !symbol.is_empty() => symbol.push(letter),
            ' ' if !symbol.is_empty() => symbol.push('-'),
            _ => symbol.extend(letter.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("%{byte:02X}"))),
        }
    }
    if symbol.is_empty() { "%".to_owned() } else { symbol }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_string() {
        assert_eq!(string("a\"] [?x\\\n\x1B"), r#""a\"] [?x\\\n\u001b""#);
    }

    #[test]
    fn a_header_is_one_keyword() {
        let keyword = |header: &str| attribute(&"2024 sales".into(), &header.into());
        assert_eq!(keyword("größe (m/s)"), ":%32024-sales/größe-%28m%2Fs%29");
        assert_ne!(keyword("net price"), keyword("net-price"));
    }

    #[test]
    fn numbers_and_sets_can_be_read_back() {
        let numbers = [2.0, 1e300, -0.5, 2.0].map(Value::Number);
        assert_eq!(value(&Value::List(numbers.into())), "#{-0.5 1e300 2}");
    }
}
