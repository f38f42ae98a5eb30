//! What a phrase is, as far as its form shows: a name, a time, an amount.

use crate::lexicon::{Entry, GRAMMAR, PROSE};
use crate::rewrite::answer::quantities;
use crate::rewrite::words::Word;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Name,
    Time,
    Amount(String),
    Common,
}

pub(super) fn is_typed(words: &[Word]) -> bool {
    shape(words) != Shape::Common
}

pub(super) fn shape(words: &[Word]) -> Shape {
    let content = || words.iter().filter(|word| word.is_content);
    match quantities(words).into_iter().next() {
        _ if words.iter().any(is_time) => Shape::Time,
        Some(first) if ["year", "clock"].contains(&first.dimension.as_str()) => Shape::Time,
        _ if content().next().is_some_and(Word::is_name) && content().all(is_name_part) => Shape::Name,
        Some(first) => Shape::Amount(first.dimension),
        None if content().next().is_some() && content().all(Word::has_digit) => Shape::Amount(String::new()),
        None => Shape::Common,
    }
}

pub(super) fn is_time(word: &Word) -> bool {
    let is_dated = |entry: &Entry| matches!(entry, Entry::Month(_) | Entry::Weekday(_) | Entry::Quarter(_));
    let entries = GRAMMAR.entries(word.key().unwrap_or_default());
    word.is(&PROSE.seasons) || entries.iter().any(is_dated) && (word.folded != "may" || word.is_name())
}

pub(super) fn is_name_part(word: &Word) -> bool {
    word.is_name() || word.has_digit()
}

/// A date or an amount and nothing else.
pub(super) fn is_value(words: &[Word]) -> bool {
    words.len() <= 3
        && matches!(shape(words), Shape::Time | Shape::Amount(_))
        && (words[0].has_digit() || words.iter().all(|word| is_time(word) || !word.is_content || word.has_digit()))
}
