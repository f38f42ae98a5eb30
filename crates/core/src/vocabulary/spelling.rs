//! Finds the word that a misspelling was meant to be.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::lexicon::{GRAMMAR, is_english, singular};
use crate::text::{plural, singulars, stem};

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
    /// The words of headers and categories, by their [`root`].
    by_root: HashMap<Box<str>, Box<str>>,
    /// The words of headers that may be cut short: "appr", "chg".
    short_forms: Vec<Box<str>>,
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
        if let Some(root) = root(word).filter(|_| standing < Standing::Name) {
            self.by_root.entry(root.into()).or_insert_with(|| word.into());
        }
        if standing < Standing::Name && !word.ends_with('s') {
            self.learn(&plural(word), standing);
        }
    }

    pub(super) fn learn_short_form(&mut self, word: &str) {
        let is_whole = is_english(word) && word.len() > 6 || !GRAMMAR.entries(word).is_empty() && word.len() > 3;
        if word.len() > 2 && !is_whole && word.chars().all(|letter| letter.is_ascii_alphabetic()) {
            self.short_forms.push(word.into());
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

    /// A real word is only a slip where swapping two letters inside it, or dropping or doubling one, gives a word of the data.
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
        let doubled = (1..letters.len().saturating_sub(1))
            .filter(|_| letters.len() > 5)
            .map(|at| letters[..=at].iter().chain(&letters[at..]).collect::<String>());
        swapped
            .chain(shortened)
            .chain(doubled)
            .find(|meant| self.known.get(meant.as_str()).is_some_and(|found| *found < Standing::Name))
    }

    /// The data's word of the same family, or the header's clipping of this one.
    fn kin(&self, word: &str) -> Option<String> {
        let clipping = || {
            self.short_forms
                .iter()
                .filter(|short| shortens(short, word))
                .max_by_key(|short| short.len())
                .map(|short| &**short)
        };
        let relative = root(word).and_then(|root| self.by_root.get(root.as_str())).map(|known| &**known);
        relative.or_else(clipping).filter(|known| stem(known) != stem(word)).map(str::to_owned)
    }

    /// The two likeliest words that were meant. None for a word that is spelt properly.
    pub fn corrections(&self, word: &str) -> Vec<String> {
        let sources = [self, &*OF_GRAMMAR];
        let standing = |word: &str| sources.iter().filter_map(|source| source.known.get(word).copied()).min();
        // Among thousands of names there is one for every slip, so being one of them proves nothing.
        let is_proper = |word: &str| is_english(word) || standing(word).is_some_and(|found| found != Standing::Name);
        if (is_english(word) || word.len() > 5 && is_english(word.trim_end_matches('s'))) && standing(word).is_none() {
            return self.unswapped(word).or_else(|| self.kin(word)).into_iter().collect();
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
        let likeliest = found.iter().filter(|one| Some(one.0) == nearest).take(2).map(|(.., other)| other.to_string());
        likeliest.chain(self.kin(word).filter(|_| found.is_empty() && standing(word).is_none())).collect()
    }
}

/// Whether a header's word is the start of this one, or its consonants. A real word must be most of it.
fn shortens(short: &str, word: &str) -> bool {
    let start = short.strip_suffix('s').filter(|start| start.len() > 2).unwrap_or(short);
    let (mut letters, is_real) = (word.chars(), is_english(short) && short.len() > 3 && start == short);
    let is_skeleton = !short[1..].contains(['a', 'e', 'i', 'o', 'u']) && word.starts_with(&short[..1]);
    let is_start = word.starts_with(start) && (!is_real || start.len() > 4 && word.len() > start.len() + 3);
    word.len() > short.len() + 1
        && (is_start || is_skeleton && short.chars().all(|own| letters.any(|letter| letter == own)))
}

/// What "insurer" and "insurance" share, or "pharmacist" and "pharmacy". A short one is shared by chance.
fn root(word: &str) -> Option<String> {
    const ENDINGS: [&str; 18] = [
        "ician", "ical", "able", "ance", "ence", "ment", "ics", "ist", "ion", "ing", "ity", "ic", "er", "or", "ed",
        "e", "y", "",
    ];
    let word = singular(word);
    ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending)).find(|root| root.len() > 4).map(str::to_owned)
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
