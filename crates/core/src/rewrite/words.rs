//! Splits prose into words that can be copied as they stand. `training/rewriter/words.py` does the same.

use std::collections::HashSet;
use std::ops::Range;

use crate::lexicon::{Entry, GRAMMAR, PROSE, PhraseSet, is_english, singular};
use crate::text::stem;

const CLITICS: [&str; 6] = ["s", "re", "ll", "ve", "d", "m"];
/// The most words in a phrase of the lexicon.
const LONGEST_PHRASE: usize = 7;

/// A word, a clitic such as `'s`, or one mark. A compound such as `A/B-test` is one word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub folded: String,
    /// In bytes.
    pub start: usize,
    pub follows_space: bool,
    pub opens_sentence: bool,
    /// Neither a function word nor a mark.
    pub is_content: bool,
}

pub(crate) fn split(text: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    let mut end = 0;
    while let Some(skipped) = text[end..].find(|letter: char| !letter.is_whitespace()) {
        let (space, start) = (&text[end..end + skipped], end + skipped);
        end = start + word_length(&text[start..]);
        let clitic = text[start..end].rfind(['\'', '’']).map(|at| start + at).filter(|&at| {
            let ending = text[at..end].trim_start_matches(['\'', '’']);
            at > start && CLITICS.iter().any(|clitic| ending.eq_ignore_ascii_case(clitic))
        });
        let after_stop = |last: &Word| last.is_stop() && skipped > 0 || last.opens_sentence && last.is_mark();
        let opens_sentence = space.contains('\n') || words.last().is_none_or(after_stop);
        words.push(Word::new(text, start..clitic.unwrap_or(end), skipped > 0, opens_sentence));
        words.extend(clitic.map(|at| Word::new(text, at..end, false, false)));
    }
    words
}

fn word_length(text: &str) -> usize {
    let run = |from: usize| text[from..].find(|c: char| !is_letter(c)).map_or(text.len(), |length| from + length);
    let mut end = run(0);
    if end == 0 {
        return text.chars().next().map_or(0, char::len_utf8);
    }
    while let Some(rest) =
        text[end..].strip_prefix(['-', '.', '/', '&', '\'', '’']).filter(|r| r.starts_with(is_letter))
    {
        end = run(text.len() - rest.len());
    }
    text.len() - text[end..].trim_start_matches(['+', '#']).len()
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || unicode_normalization::char::is_combining_mark(letter)
}

impl<'a> Word<'a> {
    fn new(source: &'a str, span: Range<usize>, follows_space: bool, opens_sentence: bool) -> Self {
        let (start, text) = (span.start, &source[span]);
        let folded = text.to_lowercase().replace('’', "'");
        let is_content = text.starts_with(char::is_alphanumeric) && (!PROSE.function.has(&folded) || text == "US");
        Self { text, folded, start, follows_space, opens_sentence, is_content }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// What a content word's singular and plural share.
    pub fn key(&self) -> Option<&str> {
        let is_long = self.folded.chars().nth(3).is_some();
        self.is_content.then(|| self.folded.strip_suffix('s').filter(|_| is_long).unwrap_or(&self.folded))
    }

    pub fn is(&self, set: &PhraseSet) -> bool {
        set.has(&self.folded)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.contains(&self.folded.as_str())
    }

    pub fn is_mark(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    pub fn is_stop(&self) -> bool {
        self.is_any(&[".", "?", "!"])
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_digit())
    }

    /// A capital counts unless an ordinary word owes it to the start of its sentence.
    pub fn is_name(&self) -> bool {
        let owes_capital = self.opens_sentence && self.folded.split('-').all(is_english);
        self.is_content && (self.has_inner_capital() || self.text.starts_with(char::is_uppercase) && !owes_capital)
    }

    pub fn has_inner_capital(&self) -> bool {
        self.text.chars().skip(1).any(char::is_uppercase)
    }

    pub fn is_plural(&self) -> bool {
        self.is_content && singular(&self.folded) != self.folded
    }

    /// "Taxed" has a shorter stem, and "feed" has none.
    pub fn is_participle(&self) -> bool {
        self.folded.ends_with("ed") && stem(&self.folded) != self.folded
    }

    pub fn entries(&self) -> &'static [Entry] {
        GRAMMAR.entries(&self.folded)
    }
}

/// The words as they were written, on one line.
pub(crate) fn join(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        text.extend((word.follows_space && !text.is_empty()).then_some(' '));
        text.push_str(word.text);
    }
    text
}

/// The same for use inside a sentence: without a capital that only opened another.
pub(crate) fn quote(words: &[Word]) -> String {
    match words {
        [first, rest @ ..] if first.opens_sentence && !first.is_name() && !rest.first().is_some_and(Word::is_name) => {
            let lowered = if first.text == "I" { first.text } else { &first.folded };
            format!("{lowered}{}", &join(words)[first.text.len()..])
        }
        _ => join(words),
    }
}

pub(crate) fn span(words: &[Word]) -> Range<usize> {
    words.first().map_or(0, |first| first.start)..words.last().map_or(0, Word::end)
}

pub(crate) fn keys<'w>(words: &'w [Word]) -> HashSet<&'w str> {
    words.iter().filter_map(Word::key).collect()
}

pub(crate) fn sentences<'w, 'a>(words: &'w [Word<'a>]) -> impl DoubleEndedIterator<Item = &'w [Word<'a>]> {
    words.chunk_by(|before, word| !word.opens_sentence || before.opens_sentence && before.is_mark())
}

/// The words from the first to the last that are `kept`.
pub(crate) fn trim<'w, 'a>(words: &'w [Word<'a>], kept: impl Fn(&Word) -> bool) -> &'w [Word<'a>] {
    words.iter().position(&kept).zip(words.iter().rposition(&kept)).map_or(&[], |(first, last)| &words[first..=last])
}

/// How many words the longest known phrase at the start has, or 0.
pub(crate) fn opening(words: &[Word], is_known: impl Fn(&str) -> bool) -> usize {
    let (mut phrase, mut longest) = (String::new(), 0);
    for (length, word) in (1..).zip(words.iter().take(LONGEST_PHRASE)) {
        phrase.extend((length > 1).then_some(' '));
        phrase.push_str(&word.folded);
        longest = if is_known(&phrase) { length } else { longest };
    }
    longest
}

/// The first `most` bytes, or a few less so as to end on a character.
pub(crate) fn head(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

/// The places of names such as "time off", whose words say nothing by themselves.
pub(crate) fn compounds(words: &[Word]) -> impl Iterator<Item = Range<usize>> {
    let places = (0..words.len()).map(|at| at..at + opening(&words[at..], |phrase| PROSE.compounds.has(phrase)));
    places.filter(|places| !places.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compounds_stay_whole_and_clitics_part() {
        let texts: Vec<_> = split("It’s Ann's 2.5-inch C++ kit, isn't it?").iter().map(|word| word.text).collect();
        assert_eq!(texts, ["It", "’s", "Ann", "'s", "2.5-inch", "C++", "kit", ",", "isn't", "it", "?"]);
    }

    #[test]
    fn not_every_word_in_ed_is_a_participle() {
        let found: Vec<_> = split("taxed used speed feed bed").iter().map(Word::is_participle).collect();
        assert_eq!(found, [true, true, false, false, false]);
    }

    #[test]
    fn a_capital_that_only_opens_a_sentence_is_not_quoted() {
        let quoted = ["Solar panels", "Lisbon trams", "New York", "USB hubs"].map(|text| quote(&split(text)));
        assert_eq!(quoted, ["solar panels", "Lisbon trams", "New York", "USB hubs"]);
    }
}
