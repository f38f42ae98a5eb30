//! Tells English from other languages. It takes evidence to count as another, since jargon is in no dictionary.

use super::words::Word;
use crate::lexicon::{PROSE, is_english};

pub(crate) fn is_foreign(words: &[Word]) -> bool {
    let count = |holds: &dyn Fn(&Word) -> bool| words.iter().filter(|word| holds(word)).count();
    let letters = || words.iter().flat_map(|word| word.text.chars()).filter(|letter| letter.is_alphabetic());
    let is_ordinary = |word: &Word| !word.is_mark() && !word.has_digit() && !word.is_name();
    let english = count(&|word| is_ordinary(word) && !word.is(&PROSE.foreign) && is_english(&word.folded));
    if 3 * letters().filter(|&letter| !is_latin(letter)).count() > letters().count() {
        return english < 2;
    }
    let is_accented = |word: &Word| word.text.chars().any(|letter| letter.is_alphabetic() && !letter.is_ascii());
    let is_listed = |word: &Word| word.is(&PROSE.foreign) && (word.opens_sentence || word.text == word.folded);
    let signs = count(&|word| is_listed(word) || word.text == "¿" || is_ordinary(word) && is_accented(word));
    let unknown = count(&|word| is_ordinary(word) && word.is_content && !is_english(&word.folded));
    signs > 0 && signs.max(unknown) + signs > 2 * english
}

pub(crate) fn is_latin(letter: char) -> bool {
    letter < '\u{250}' || ('\u{1E00}'..='\u{1EFF}').contains(&letter)
}

#[cfg(test)]
mod tests {
    use super::super::words::split;
    use super::*;

    #[test]
    fn other_languages_are_told_from_jargon_and_borrowed_words() {
        for text in ["¿Y cuánto cuesta?", "Was kostet das?", "Et pour les enfants ?", "А сколько стоит?", "它多少钱？"]
        {
            assert!(is_foreign(&split(text)), "{text}");
        }
        for text in ["kubectl rollout undo", "Is the café open?", "and Los Angeles?", "What does 寿司 mean?", "42"] {
            assert!(!is_foreign(&split(text)), "{text}");
        }
    }
}
