//! Between the core's typed values and the JSON values of the public API.

use segue_core::Value as Typed;

use crate::Value;

/// Up to here, an `f64` holds every whole number exactly.
const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

pub(crate) fn to_json(value: &Typed) -> Value {
    match value {
        Typed::Null => Value::Null,
        Typed::Bool(flag) => Value::Bool(*flag),
        Typed::Number(number) if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT => (*number as i64).into(),
        Typed::Number(number) => (*number).into(),
        Typed::Date(_) => value.to_string().replacen(' ', "T", 1).into(),
        Typed::Time(_) | Typed::Text(_) => value.to_string().into(),
        Typed::List(items) => items.iter().map(to_json).collect(),
    }
}

/// An object has no typed form, and nor has a list within a list, so each is kept as its JSON text.
pub(crate) fn from_json(value: &Value) -> Typed {
    match value {
        Value::Array(items) => Typed::List(items.iter().map(single).collect()),
        _ => single(value),
    }
}

fn single(value: &Value) -> Typed {
    match value {
        Value::Null => Typed::Null,
        Value::Bool(flag) => Typed::Bool(*flag),
        Value::Number(number) => number.as_f64().map_or(Typed::Null, Typed::Number),
        Value::String(text) => Typed::text(text),
        Value::Array(_) | Value::Object(_) => Typed::text(&value.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use serde_json::json;

    use super::*;

    #[test]
    fn plain_values_come_back_as_they_went_in() {
        for value in [json!(null), json!(true), json!(-18000), json!(1.5), json!(1e300), json!("a"), json!(["a", 2])] {
            assert_eq!(to_json(&from_json(&value)), value);
        }
    }

    #[test]
    fn dates_are_iso_8601() {
        assert_eq!(to_json(&Typed::Date(date(2024, 3, 1).at(0, 0, 0, 0))), "2024-03-01");
        assert_eq!(to_json(&Typed::Date(date(2024, 3, 1).at(9, 30, 0, 0))), "2024-03-01T09:30");
    }
}
