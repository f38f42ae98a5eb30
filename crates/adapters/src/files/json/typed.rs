//! Objects that only give one value a type which JSON lacks, as MongoDB and Firestore export them.

use jiff::Timestamp;
use jiff::tz::Offset;

use super::value::{Entries, Json};
use crate::files::canonical;
use crate::files::nested::Node;

/// The value itself, if the object is such a wrapper.
pub fn unwrapped(entries: &Entries) -> Option<Node> {
    match &entries[..] {
        [(key, value)] if !key.starts_with('$') || value.is_array() => None,
        [(key, value)] => match key.as_str() {
            "$oid" | "$uuid" => Some(value.node()),
            "$numberInt" | "$numberLong" | "$numberDouble" | "$numberDecimal" => Some(number(value.node())),
            "$date" => Some(date(value.node(), 1000)),
            _ => None,
        },
        [(first, seconds), (second, _)] | [(second, _), (first, seconds)]
            if first == "_seconds" && second == "_nanoseconds" =>
        {
            Some(date(seconds.node(), 1))
        }
        _ => None,
    }
}

/// Its digits are in a string, which may also say `NaN` or `Infinity`.
fn number(value: Node) -> Node {
    let Node::Text(text) = &value else { return value };
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => {
            Json::parse(text).map_or(Node::Number(canonical::number(number)), Json::node)
        }
        Ok(_) => Node::Null,
        Err(_) => value,
    }
}

/// A count since 1970 is written out in UTC. Anything else is left for inference to judge.
fn date(value: Node, per_second: i64) -> Node {
    let Node::Number(count) = &value else { return value };
    let moment = count.parse::<i64>().ok().and_then(|count| Timestamp::from_second(count.div_euclid(per_second)).ok());
    moment.map_or(value, |moment| Node::Text(canonical::date_time(Offset::UTC.to_datetime(moment))))
}
