//! Reads the things that an answer sets side by side, and the quantities that it gives for them.

mod clauses;
mod marked;
mod quantity;
mod series;

pub(crate) use self::quantity::{Quantity, quantities};
use super::words::{Word, join, quote, split, trim};
use crate::lexicon::PROSE;

const LONGEST_NAME: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub name: String,
    /// All that is said of it.
    pub text: String,
}

/// The answer's list, in order: numbered, bulleted, a table's rows, or a series in prose.
pub(crate) fn list(answer: &str) -> Vec<Item> {
    lists(answer).next().unwrap_or_default()
}

/// Each way to read the answer as a list, the likeliest first.
pub(crate) fn lists(answer: &str) -> impl Iterator<Item = Vec<Item>> {
    let in_prose: [fn(&str) -> Vec<Item>; 3] = [series::announced, clauses::items, series::items];
    let plain = answer.replace(['*', '`', '"', '“', '”'], "");
    let found = std::iter::once(marked::items(answer)).chain(in_prose.into_iter().map(move |read| read(&plain)));
    found.filter(|items| items.len() > 1)
}

impl Item {
    /// Its name is in bold, or runs up to whatever starts to describe it.
    fn described(text: &str) -> Option<Self> {
        let bold = text.trim_start().strip_prefix("**").and_then(|rest| rest.split_once("**"));
        let plain = bold.map_or(text, |(name, _)| name).replace(['*', '`'], "");
        let words = split(&plain);
        let words = trim(&words, |word| !word.is_mark() || word.is_any(&["$", "£", "€", "%"]));
        let ends = |at: usize| {
            let (word, next) = (&words[at], words.get(at + 1));
            let is_spaced = next.is_none_or(|next| next.follows_space);
            let is_price = word.is_any(&["at", "for", "from", "with"]) && quantity::opens(&words[at + 1..]);
            let is_verb = word.text == word.folded && (word.is(&PROSE.auxiliaries) || word.is(&PROSE.predicates));
            word.is_any(&["(", "[", "–", "—", "|", "which", "where", "because"])
                || word.is_any(&[":", ",", ";", ".", "!", "-"]) && is_spaced
                || bold.is_none() && (is_price || is_verb && word.follows_space && follows_subject(words, at))
        };
        let length = (1..words.len()).find(|&at| ends(at)).unwrap_or(words.len()).min(LONGEST_NAME);
        Self::named(&words[..length], text)
    }

    fn named(words: &[Word], text: &str) -> Option<Self> {
        // "2x" counts the things, and is no part of their name.
        let is_count = |word: &Word| word.folded.strip_suffix(['x', '×']).is_some_and(|n| n.parse::<u32>().is_ok());
        let skipped = words.iter().take_while(|word| word.is_any(&["the", "a", "an", "our"]) || is_count(word)).count();
        let name = &words[skipped.min(words.len().saturating_sub(1))..];
        // In a list, a word that stands alone with a capital is as likely a name as not.
        let name = if name.len() == 1 { join(name) } else { quote(name) };
        name.contains(char::is_alphanumeric).then(|| Self { name, text: text.to_owned() })
    }
}

/// "Premium support" ends in a noun, and "Premium supports ten users" has a verb.
fn follows_subject(words: &[Word], at: usize) -> bool {
    let goes_on = words.get(at + 1).is_some_and(|next| !next.is_mark() || next.is_any(&["$", "£", "€"]));
    let agrees = words[at].folded.ends_with(['s', 'd']) || words[at - 1].is_plural();
    goes_on && words[at - 1].is_content && (agrees || words[at].is(&PROSE.auxiliaries))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_read_in_every_common_form() {
        for (answer, names) in [
            ("Pick one:\n1. **Slow roast** - tender\n   - takes hours\n2. **Grill**: quick", "slow roast|Grill"),
            ("- Ferry (cheap)\n- Night train, which is slow", "Ferry|night train"),
            ("| Tier | Price |\n|---|---|\n| Lite | $4 |\n| Max | $9 |", "Lite|Max"),
            ("You can (1) call us, (2) write to us or (3) visit a branch.", "call us|write to us|visit a branch"),
            (
                "First, drain the tank. Second, remove the valve. Finally, refill.",
                "drain the tank|remove the valve|refill",
            ),
            ("**Wool** is warm. **Linen** is cool.", "Wool|Linen"),
            ("Try *Dune*, *Emma* and *Middlemarch*.", "Dune|Emma|Middlemarch"),
            ("Three: Oak, Silver Birch and Ash.", "Oak|Silver Birch|Ash"),
            ("Sure. We accept cards, bank transfer, or cash on delivery.", "cards|bank transfer|cash on delivery"),
            ("The Lite costs $4 a month, while the Max is $1,200 a year.", "Lite|Max"),
            ("It is £9 for adults and £4 for children.", "adults|children"),
            ("It opens at nine, and you need no ticket.", ""),
        ] {
            let found: Vec<_> = list(answer).into_iter().map(|item| item.name).collect();
            assert_eq!(found.join("|"), names, "{answer}");
        }
    }
}
