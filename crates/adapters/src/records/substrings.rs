//! A dictionary's texts, folded and joined, so that one pass finds a substring in all of them.

use memchr::memmem::Finder;
use segue_core::{Value, fold};

/// Never occurs in UTF-8, so no match spans two texts.
const SEPARATOR: u8 = 0xFF;

#[derive(Debug, Default)]
pub struct Substrings {
    joined: Vec<u8>,
    /// Where each text ends, after its separator.
    ends: Vec<usize>,
}

impl Substrings {
    pub fn new(values: &[Value]) -> Self {
        let mut substrings = Self::default();
        for text in values.iter().map_while(Value::as_text) {
            substrings.joined.extend_from_slice(fold(text).as_bytes());
            substrings.joined.push(SEPARATOR);
            substrings.ends.push(substrings.joined.len());
        }
        substrings
    }

    /// The codes of the texts that contain `part`, ascending.
    pub fn codes_containing(&self, part: &str) -> Vec<usize> {
        let part = fold(part);
        let finder = Finder::new(&part);
        let (mut codes, mut code, mut from) = (Vec::new(), 0, 0);
        while let Some(found) = finder.find(&self.joined[from..])
            && let Some(passed) = self.ends[code..].iter().position(|&end| end > from + found)
        {
            code += passed;
            codes.push(code);
            from = self.ends[code];
        }
        codes
    }
}
