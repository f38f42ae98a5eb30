//! Splits text into tokens. Utterances, headers and the data's own values all go through here.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lexicon::spelt_out;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    /// Folded, with contractions spelt out.
    pub text: String,
    pub kind: TokenKind,
    /// In Unicode scalar values. The parts of a contraction share a span, except for a possessive.
    pub start: usize,
    pub end: usize,
    pub capitalised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    Date,
    Time,
    Symbol,
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?: [0-9]{4}-[0-9]{2}-[0-9]{2} | [0-9]{1,2}/[0-9]{1,2}/[0-9]{4} | [0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4} )
      | (?: [0-9]{1,2}:[0-9]{2} )
      | (?: [0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?(?-u:\b) | [0-9]+(?:\.[0-9]+)? )
      | (?: \p{L}[\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)* | ['’]s(?-u:\b) )
      | [<>=]= | \S";
    Regex::new(pattern).expect("the token pattern is valid")
});

const CONTRACTIONS: [(&str, &str); 7] =
    [("n't", "not"), ("'ll", "will"), ("'ve", "have"), ("'re", "are"), ("'d", "would"), ("'m", "am"), ("'s", "'s")];

/// Lower case, without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |letter| match letter {
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        other => other,
    };
    let letters = text.nfkd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase);
    letters.map(plain).collect::<String>().replace('ß', "ss")
}

pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut byte, mut end) = (0, 0);
    for found in TOKEN.find_iter(text) {
        let start = end + text[byte..found.start()].chars().count();
        (byte, end) = (found.end(), start + found.as_str().chars().count());
        if is_hyphen(text, found.start(), found.end()) {
            continue;
        }
        let (folded, kind) = (fold(found.as_str()), kind_of(found.as_str()));
        let capitalised = found.as_str().starts_with(char::is_uppercase);
        let token = |text: &str| Token { text: text.to_owned(), kind, start, end, capitalised };
        if let Some(words) = spelt_out(&folded) {
            let parts = words.split(' ').enumerate();
            tokens.extend(parts.map(|(at, word)| Token { capitalised: capitalised && at == 0, ..token(word) }));
        } else if let Some((stem, word)) = contraction(&folded) {
            // An ending has a place of its own, so that "France's" is a name and then a word.
            let split = if word == "'s" { end.saturating_sub(2).max(start) } else { end };
            let ending = Token { start: if word == "'s" { split } else { start }, capitalised: false, ..token(word) };
            tokens.extend([Token { end: split, ..token(stem) }, ending]);
        } else {
            tokens.push(token(&folded));
        }
    }
    tokens
}

fn kind_of(token: &str) -> TokenKind {
    if !token.starts_with(|first: char| first.is_ascii_digit()) {
        return if token.contains(char::is_alphabetic) { TokenKind::Word } else { TokenKind::Symbol };
    }
    if token.contains(':') {
        TokenKind::Time
    } else if token.contains(['-', '/']) || token.matches('.').count() == 2 {
        TokenKind::Date
    } else {
        TokenKind::Number
    }
}

/// A hyphen inside a compound only separates words. Between figures it means "to", and alone it is a pause.
fn is_hyphen(text: &str, start: usize, end: usize) -> bool {
    let (before, after) = (text[..start].chars().next_back(), text[end..].chars().next());
    let word = text[..start].rsplit(' ').next().unwrap_or_default().trim_start_matches(['£', '$', '€']);
    let is_range = word.starts_with(|c: char| c.is_ascii_digit()) && after.is_some_and(|c| !c.is_alphabetic());
    &text[start..end] == "-"
        && before.is_some_and(char::is_alphanumeric)
        && after.is_some_and(char::is_alphanumeric)
        && !is_range
}

fn contraction(word: &str) -> Option<(&str, &'static str)> {
    let split = |&(ending, full): &(&str, &'static str)| Some((word.strip_suffix(ending)?, full));
    CONTRACTIONS.iter().find_map(split).filter(|(stem, _)| !stem.is_empty())
}

impl Token {
    pub fn is_symbol(&self) -> bool {
        self.kind == TokenKind::Symbol
    }

    /// Whether no space parts this token from the next.
    pub fn touches(&self, next: &Self) -> bool {
        self.end == next.start
    }

    /// Adds this token to a key in which spacing and punctuation make no difference.
    pub fn squash_into(&self, key: &mut String) {
        key.extend(self.text.chars().filter(|&c| c.is_alphanumeric() || c == '+' || (c == '.' && !self.is_symbol())));
    }
}

pub(crate) fn squash(tokens: &[Token]) -> String {
    let mut key = String::new();
    tokens.iter().for_each(|token| token.squash_into(&mut key));
    key
}

/// The words of a text, without its punctuation.
pub(crate) fn words(text: &str) -> Vec<String> {
    tokenize(text).into_iter().filter(|token| !token.is_symbol()).map(|token| token.text).collect()
}

/// Judging passages stems the same few thousand words again and again, so each thread remembers them.
pub(crate) fn stem(word: &str) -> String {
    const MOST_WORDS: usize = 8192;
    const LONGEST: usize = 24;
    thread_local!(static KNOWN: RefCell<HashMap<Box<str>, Box<str>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if let Some(stem) = known.get(word) {
            return stem.to_string();
        }
        if known.len() == MOST_WORDS {
            known.clear();
        }
        let stem = Stemmer::create(Algorithm::English).stem(word).into_owned();
        known.extend((word.len() <= LONGEST).then(|| (word.into(), stem.as_str().into())));
        stem
    })
}

const IRREGULAR: [(&str, &str); 3] = [("people", "person"), ("children", "child"), ("men", "man")];

/// What the singular may be, if this is a plural. The likeliest comes first.
pub(crate) fn singulars(word: &str) -> Vec<String> {
    let possible = IRREGULAR.iter().chain(&[("s", ""), ("es", ""), ("ies", "y")]).filter(|_| !word.ends_with("ss"));
    possible.filter_map(|(plural, singular)| Some(format!("{}{singular}", word.strip_suffix(plural)?))).collect()
}

/// Not every noun that ends in "man" is a compound of it, so the dictionary decides those.
fn irregular_plural(noun: &str) -> Option<String> {
    let plural =
        IRREGULAR.iter().find_map(|(plural, singular)| Some(noun.strip_suffix(singular)?.to_owned() + plural))?;
    (!noun.ends_with("man") || plural.rsplit(' ').next().is_some_and(crate::lexicon::is_english)).then_some(plural)
}

pub(crate) fn plural(noun: &str) -> String {
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    if ["staff", "crew", "personnel", "aircraft", "equipment", "series", "species"]
        .iter()
        .any(|same| noun.ends_with(same))
    {
        noun.to_owned()
    } else if let Some(irregular) = irregular_plural(noun) {
        irregular
    } else if let Some(stem) = noun.strip_suffix('y').filter(after_consonant) {
        format!("{stem}ies")
    } else if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> String {
        tokenize(text).into_iter().map(|token| token.text).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn splits_figures_contractions_and_compounds() {
        assert_eq!(texts("What's under £20,000?"), "what|is|under|£|20,000|?");
        assert_eq!(texts("don't, the 2nd one's X5"), "do|not|,|the|2|nd|one|'s|x5");
        assert_eq!(texts("two-bed 10k-15k 2024-03-01 9:30"), "two|bed|10|k|-|15|k|2024-03-01|9:30");
        assert_eq!(texts("Crème BRÛLÉE"), "creme|brulee");
    }

    #[test]
    fn spans_count_characters() {
        let spans: Vec<_> = tokenize("é £5 ok").iter().map(|token| (token.start, token.end)).collect();
        assert_eq!(spans, [(0, 1), (2, 3), (3, 4), (5, 7)]);
    }

    #[test]
    fn a_plural_is_irregular_only_in_a_true_compound() {
        let found = ["child", "salesperson", "foreman", "delivery man", "human", "shaman"].map(plural);
        assert_eq!(found, ["children", "salespeople", "foremen", "delivery men", "humans", "shamans"]);
    }
}
