//! From text to the terms that keyword search matches. Passages and questions go through the same steps.

use std::collections::HashSet;
use std::ops::Range;

use super::Passage;
use crate::fold;
use crate::lexicon::{PROSE, SEARCH};
use crate::text::stem;

const LONGEST_WORD: usize = 40;
const ACRONYM_LENGTHS: Range<usize> = 3..6;

/// A word that names something.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Keyword {
    pub folded: String,
    pub term: String,
    pub bytes: Range<usize>,
}

/// What an index keeps of a passage, each part as words between spaces.
pub struct IndexTerms {
    /// What [`Probe::terms`](super::Probe::terms) are matched against.
    pub terms: String,
    /// As they are spelt, to correct a user's spelling by.
    pub spellings: String,
}

impl IndexTerms {
    /// Raised when the terms of a text change, so that indexes are built again.
    pub const FORMAT: u32 = 1;

    /// Headings count twice, and bring their initials, so that an acronym finds them.
    pub fn of(passage: &Passage) -> Self {
        let trail = passage.trail();
        let (above, within): (Vec<_>, Vec<_>) = (keywords(&trail).collect(), keywords(&passage.text).collect());
        let terms = above.iter().chain(&above).chain(&within).map(|word| word.term.clone());
        let initials = spelt_out(&trail).into_iter().map(|(acronym, _)| initials_term(&acronym));
        let spellings: Vec<_> = above.iter().chain(&within).map(|word| word.folded.as_str()).collect();
        Self { terms: terms.chain(initials).collect::<Vec<_>>().join(" "), spellings: spellings.join(" ") }
    }
}

impl Keyword {
    /// Whether an answer is expected to deal with it.
    pub fn is_aspect(&self) -> bool {
        !SEARCH.asking.has(&self.folded)
    }

    /// For "apply" and the like, the preposition that would say more.
    pub fn link(&self) -> Option<&'static str> {
        SEARCH.incomplete.0.get(&self.term).map(String::as_str)
    }

    pub fn may_be_acronym(&self) -> bool {
        ACRONYM_LENGTHS.contains(&self.folded.len()) && !crate::lexicon::is_english(&self.folded)
    }
}

pub(super) fn keywords(text: &str) -> impl Iterator<Item = Keyword> {
    // "US" and "IT" are names, unless all is in capitals.
    let has_case = text.contains(char::is_lowercase);
    words(text).filter_map(move |bytes| {
        let word = &text[bytes.clone()];
        let whole = fold(word);
        let is_name = has_case && word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_uppercase());
        let folded = whole.split('\'').next().unwrap_or_default().to_owned();
        let is_function = whole.ends_with("n't") || PROSE.function.has(&folded) && !is_name;
        (!is_function && (1..=LONGEST_WORD).contains(&folded.len())).then(|| Keyword {
            term: stem(&folded),
            folded,
            bytes,
        })
    })
}

/// Each once, in order.
pub(super) fn aspects(text: &str) -> Vec<Keyword> {
    let mut seen = HashSet::new();
    keywords(text).filter(|word| word.is_aspect() && seen.insert(word.term.clone())).collect()
}

pub(super) fn terms(text: &str) -> HashSet<String> {
    keywords(text).map(|word| word.term).collect()
}

/// Scripts without spaces go a character at a time.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let stands_apart = |letter: char| matches!(letter, '\u{3040}'..='\u{9FFF}');
    let mut letters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = letters.find(|(_, letter)| letter.is_alphanumeric())?;
        let mut end = start + first.len_utf8();
        let continues = |&(_, letter): &(usize, char)| {
            let is_inner = "'’".contains(letter) || unicode_normalization::char::is_combining_mark(letter);
            (letter.is_alphanumeric() || is_inner) && !stands_apart(first) && !stands_apart(letter)
        };
        while let Some((at, letter)) = letters.next_if(continues) {
            end = if "'’".contains(letter) { end } else { at + letter.len_utf8() };
        }
        Some(start..end)
    })
}

/// No word has this form, so initials never count as the acronym itself.
pub(super) fn initials_term(acronym: &str) -> String {
    format!("^{acronym}")
}

/// Each run of words that could be an acronym's long form, with its initials.
pub(super) fn spelt_out(text: &str) -> Vec<(String, &str)> {
    let all: Vec<_> = words(text).collect();
    let runs = ACRONYM_LENGTHS.flat_map(|length| all.windows(length));
    let is_unbroken =
        |run: &&[Range<usize>]| run.windows(2).all(|pair| [" ", "-"].contains(&&text[pair[0].end..pair[1].start]));
    let is_content = |word: &Range<usize>| !PROSE.function.has(&fold(&text[word.clone()]));
    let runs = runs.filter(is_unbroken).filter(|run| is_content(&run[0]) && is_content(&run[run.len() - 1]));
    let initials =
        |run: &[Range<usize>]| run.iter().filter_map(|word| text[word.clone()].chars().next()).collect::<String>();
    runs.map(|run| (fold(&initials(run)), &text[run[0].start..run[run.len() - 1].end])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_stems_without_function_words() {
        let found: Vec<_> = keywords("Don't the US café's 2FA-keys help us? 東京").map(|word| word.term).collect();
        assert_eq!(found, ["us", "cafe", "2fa", "key", "help", "東", "京"]);
    }

    #[test]
    fn a_heading_is_found_by_its_initials() {
        let passage = Passage { title: "Return merchandise authorisation".into(), ..Passage::default() };
        assert!(IndexTerms::of(&passage).terms.ends_with(" ^rma"));
    }
}
