//! The lexicon's notation for a list of phrases.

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

/// Expands the innermost braces first, so alternatives may nest.
fn expand(pattern: &str) -> Vec<String> {
    let braces = pattern.split_once('}').and_then(|(head, tail)| Some((head.rsplit_once('{')?, tail)));
    let Some(((before, choices), after)) = braces else { return vec![pattern.to_owned()] };
    let mut phrases: Vec<_> = choices.split('|').flat_map(|one| expand(&format!("{before}{one}{after}"))).collect();
    phrases.sort();
    phrases.dedup();
    phrases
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
