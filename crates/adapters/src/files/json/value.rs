//! JSON values that are opened one level at a time, so that a large file is never held as a tree.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::typed;
use crate::files::canonical;
use crate::files::error::{Cause, line_after};
use crate::files::limits::Limit;
use crate::files::nested::Node;

/// Python writes these for a missing number, though JSON does not have them.
const NOT_NUMBERS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// The text of one valid value.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a str);

pub type Entries<'a> = Vec<(String, Json<'a>)>;

struct EntriesVisitor;

/// Refuses deep nesting, which would overflow the stack, and turns `NOT_NUMBERS` into nulls.
pub fn checked(text: &str) -> Result<Cow<'_, str>, Cause> {
    let (bytes, mut depth, mut is_in_string, mut at) = (text.as_bytes(), 0_usize, false, 0);
    let (mut mended, mut copied) = (String::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => at += 1,
            // A string that is left open must not hide the lines after it.
            (b'\n' | b'\r', true) => is_in_string = false,
            (b'[' | b'{', false) => {
                depth += 1;
                let line = || format!("line {}", line_after(&bytes[..at]));
                Limit::Nesting.check(depth).map_err(|cause| cause.at(line()))?;
            }
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b'N' | b'I' | b'-', false) => {
                if let Some(word) = NOT_NUMBERS.iter().find(|word| text[at..].starts_with(*word)) {
                    mended.extend([&text[copied..at], "null"]);
                    copied = at + word.len();
                    at = copied - 1;
                }
            }
            _ => {}
        }
        at += 1;
    }
    Ok(if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(mended + &text[copied..]) })
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<&RawValue>(text).map(Self::from)
    }

    pub fn bytes(self) -> usize {
        self.0.len()
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    /// None, unless it is an array.
    pub fn items(self) -> Vec<Self> {
        serde_json::from_str::<Vec<&RawValue>>(self.0).unwrap_or_default().into_iter().map(Self::from).collect()
    }

    /// None, unless it is an object.
    pub fn entries(self) -> Entries<'a> {
        serde_json::Deserializer::from_str(self.0).deserialize_map(EntriesVisitor).unwrap_or_default()
    }

    pub fn node(self) -> Node {
        match self.0.as_bytes().first() {
            Some(b'{') => {
                let entries = self.entries();
                typed::unwrapped(&entries).unwrap_or_else(|| {
                    Node::Object(entries.into_iter().map(|(key, value)| (key, value.node())).collect())
                })
            }
            Some(b'[') => Node::List(self.items().into_iter().map(Self::node).collect()),
            Some(b'"') => Node::Text(self.string()),
            Some(b't' | b'f') => Node::Text(self.0.to_owned()),
            Some(b'n') | None => Node::Null,
            // A whole number keeps its digits, however many.
            _ if !self.0.contains(['.', 'e', 'E']) => Node::Number(self.0.to_owned()),
            _ => self.0.parse().map_or(Node::Null, |number| Node::Number(canonical::number(number))),
        }
    }

    /// As the cell of a row that is an array.
    pub fn cell(self) -> (String, bool) {
        match self.node() {
            Node::Null => (String::new(), false),
            Node::Text(text) => (text, false),
            Node::Number(text) => (text, true),
            Node::List(_) | Node::Object(_) => (self.0.to_owned(), false),
        }
    }

    /// One with half of a surrogate pair in it is left as it was written.
    fn string(self) -> String {
        serde_json::from_str(self.0).unwrap_or_else(|_| self.0.trim_matches('"').to_owned())
    }
}

impl<'a> From<&'a RawValue> for Json<'a> {
    fn from(raw: &'a RawValue) -> Self {
        Self(raw.get())
    }
}

impl<'a> Visitor<'a> for EntriesVisitor {
    type Value = Entries<'a>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            entries.push((Json::from(key).string(), value.into()));
        }
        Ok(entries)
    }
}
