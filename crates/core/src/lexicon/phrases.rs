//! The lexicon's notation for a list of phrases.

use std::mem;
use std::str::Chars;

use serde::Deserialize;

/// Written with commas or line ends between phrases, `{a|b|}` for alternatives, and `<comma>` for a comma.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Phrases(Vec<String>);

impl From<String> for Phrases {
    fn from(text: String) -> Self {
        let tidy = |phrase: String| phrase.split_whitespace().collect::<Vec<_>>().join(" ").replace("<comma>", ",");
        Self(text.split([',', '\n']).flat_map(expand).map(tidy).filter(|phrase| !phrase.is_empty()).collect())
    }
}

impl Phrases {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn contains(&self, phrase: &str) -> bool {
        self.iter().any(|own| own == phrase)
    }
}

/// Alternatives may nest.
fn expand(pattern: &str) -> Vec<String> {
    let mut phrases = alternatives(&mut pattern.chars());
    phrases.sort();
    phrases.dedup();
    phrases
}

/// Reads to the end, or through the brace that closes the current group.
fn alternatives(pattern: &mut Chars) -> Vec<String> {
    let (mut earlier, mut current) = (Vec::new(), vec![String::new()]);
    while let Some(next) = pattern.next() {
        match next {
            '}' => break,
            '|' => earlier.extend(mem::replace(&mut current, vec![String::new()])),
            '{' => {
                let endings = alternatives(pattern);
                current = current.iter().flat_map(|start| endings.iter().map(move |end| start.clone() + end)).collect();
            }
            _ => current.iter_mut().for_each(|phrase| phrase.push(next)),
        }
    }
    earlier.extend(current);
    earlier
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alternatives_nest_and_may_be_empty() {
        let phrases = Phrases::from("{the |}top, a {b|{c|d} e}\n<comma>".to_owned());
        assert_eq!(phrases.iter().collect::<Vec<_>>(), ["the top", "top", "a b", "a c e", "a d e", ","]);
    }
}
