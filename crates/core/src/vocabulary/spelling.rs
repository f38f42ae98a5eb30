//! Finds the word that a misspelling was meant to be.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::lexicon::{GRAMMAR, is_english};
use crate::text::{plural, singulars};

/// Which of two equally near words is the likelier, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Header,
    Category,
    Grammar,
    Name,
    Neutral,
}

#[derive(Debug, Default)]
pub(crate) struct Spelling {
    known: HashMap<Box<str>, Standing>,
    /// A typo seldom changes the first letter, except to swap it with the second.
    by_initial: HashMap<char, Vec<(Box<str>, u32)>>,
}

static OF_GRAMMAR: LazyLock<Spelling> = LazyLock::new(|| {
    let mut spelling = Spelling::default();
    for (word, matters) in GRAMMAR.words() {
        spelling.learn(word, if matters { Standing::Grammar } else { Standing::Neutral });
    }
    spelling
});

impl Spelling {
    pub(super) fn learn_noun(&mut self, word: &str, standing: Standing) {
        self.learn(word, standing);
        if standing < Standing::Name && !word.ends_with('s') {
            self.learn(&plural(word), standing);
        }
    }

    fn learn(&mut self, word: &str, standing: Standing) {
        if let Some(known) = self.known.get_mut(word) {
            *known = standing.min(*known);
        } else if let Some(initial) = word.chars().next().filter(|_| word.chars().all(char::is_alphabetic)) {
            self.known.insert(word.into(), standing);
            self.by_initial.entry(initial).or_default().push((word.into(), letters(word)));
        }
    }

    /// A real word is only a slip where swapping two letters inside it, or dropping one, gives a word of the data.
    fn unswapped(&self, word: &str) -> Option<String> {
        let letters: Vec<char> = word.chars().collect();
        let swapped = (1..letters.len().saturating_sub(1)).filter(|_| letters.len() > 4).map(|at| {
            let mut letters = letters.clone();
            letters.swap(at, at + 1);
            letters.into_iter().collect::<String>()
        });
        let shortened = (1..letters.len().saturating_sub(1))
            .filter(|_| letters.len() > 6)
            .map(|at| letters[..at].iter().chain(&letters[at + 1..]).collect::<String>());
        swapped
            .chain(shortened)
            .find(|meant| self.known.get(meant.as_str()).is_some_and(|found| *found < Standing::Name))
    }

    /// The two likeliest words that were meant. None for a word that is spelt properly.
    pub fn corrections(&self, word: &str) -> Vec<String> {
        let sources = [self, &*OF_GRAMMAR];
        let standing = |word: &str| sources.iter().filter_map(|source| source.known.get(word).copied()).min();
        // Among thousands of names there is one for every slip, so being one of them proves nothing.
        let is_proper = |word: &str| is_english(word) || standing(word).is_some_and(|found| found != Standing::Name);
        if is_english(word) && standing(word).is_none() {
            return self.unswapped(word).into_iter().collect();
        }
        if !word.chars().all(char::is_alphabetic)
            || is_proper(word)
            || singulars(word)
                .iter()
                .any(|one| self.known.get(one.as_str()).is_some_and(|found| *found < Standing::Name))
        {
            return Vec::new();
        }
        let worst = if standing(word).is_some() { Standing::Grammar } else { Standing::Neutral };
        let own = letters(word);
        let initials = word.chars().take(2);
        let near =
            initials.flat_map(|initial| sources.into_iter().filter_map(move |source| source.by_initial.get(&initial)));
        let mut found: Vec<_> = near
            .flatten()
            .filter(|(other, theirs)| (own ^ theirs).count_ones() <= 3 && **other != *word)
            .filter_map(|(other, theirs)| Some((distance(word, other)?, standing(other)?, own != *theirs, other)))
            .filter(|(_, standing, ..)| *standing <= worst)
            .collect();
        found.sort();
        found.dedup();
        let nearest = found.first().map(|(distance, ..)| *distance);
        found.iter().filter(|one| Some(one.0) == nearest).take(2).map(|(.., other)| other.to_string()).collect()
    }
}

/// The number of slips between two words, if it is few enough for their length.
pub(crate) fn distance(typed: &str, meant: &str) -> Option<usize> {
    let allowed = match typed.len().max(meant.len()) {
        0..=2 => 0,
        3..=7 => 1,
        _ => 2,
    };
    if typed.len().abs_diff(meant.len()) > allowed {
        return None;
    }
    // In a very short word, any other letter makes a different word.
    let is_reshuffle = letters(typed) == letters(meant);
    let starts_alike = typed.chars().next() == meant.chars().next();
    let plausible =
        is_reshuffle || (starts_alike && typed.len() > 3) || (starts_alike && meant.len() > 3 && is_english(meant));
    Some(strsim::osa_distance(typed, meant)).filter(|slips| *slips <= allowed && plausible)
}

/// Which letters occur, as bits: a quick way to rule out most words.
fn letters(word: &str) -> u32 {
    word.bytes().fold(0, |bits, byte| bits | 1 << (byte % 32))
}
