//! Which word of the documents another is a slip for.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// From this length, a word may have two slips in it.
const LONG_WORD: usize = 8;

pub struct Misspelling<'a> {
    word: &'a str,
    /// Its first byte. People seldom get that wrong, which leaves few words to compare.
    pub initial: u8,
    most_slips: usize,
}

impl<'a> Misspelling<'a> {
    pub fn of(word: &'a str) -> Option<Self> {
        Some(Self { word, initial: word.bytes().next()?, most_slips: if word.len() < LONG_WORD { 1 } else { 2 } })
    }

    /// Those that the right word may have, in bytes.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        self.word.len().saturating_sub(self.most_slips)..=self.word.len() + self.most_slips
    }

    /// `None` if it is too far off.
    pub fn slips_from(&self, other: &str) -> Option<usize> {
        let slips = self.lengths().contains(&other.len()).then(|| strsim::osa_distance(self.word, other));
        slips.filter(|slips| *slips <= self.most_slips)
    }

    /// The nearest of these words, and then the one in the most passages.
    pub fn likeliest(&self, words: Vec<(String, usize)>) -> Option<String> {
        let ranked =
            words.into_iter().filter_map(|(word, count)| Some((self.slips_from(&word)?, Reverse(count), word)));
        ranked.min().map(|(.., word)| word)
    }
}
