//! Spells out the short forms that headers are written in.

use super::header::header_words;
use super::meaning::head_concepts;
use crate::lexicon::{Concept, THESAURUS, is_english, unit};

/// A part of a run-together word has at least this many letters.
const SHORTEST_PART: usize = 3;

/// `sched_dep`, `hullnum` and `Hrs/Wk` as ordinary words.
pub(super) fn spelt_out_words(name: &str) -> Vec<String> {
    let words = header_words(&with_rates(name));
    let is_known = |at: usize| words.len() == 1 && !head_concepts(&words[at..]).is_empty() && words[at].len() < 4;
    let spell = |(at, word): (usize, &String)| match word.as_str() {
        // Alone, "ARR" is revenue and no arrival.
        _ if is_known(at) && !THESAURUS.headers.contains_key(word) => vec![word.clone()],
        "min" if at + 1 == words.len() && are_minutes(&words[..at]) => vec![word.clone()],
        _ => parts(word).into_iter().flat_map(|part| in_full(part).split(' ')).map(str::to_owned).collect(),
    };
    words.iter().enumerate().flat_map(spell).collect()
}

fn in_full(word: &str) -> &str {
    THESAURUS.headers.get(word).or(THESAURUS.abbreviations.get(word)).map_or(word, String::as_str)
}

/// A slash before a unit of time, or before what things are sold by, is "per".
fn with_rates(name: &str) -> String {
    let Some((before, after)) = name.split_once('/') else { return name.to_owned() };
    let divides = |word: &String| {
        unit(word).is_some_and(|unit| unit.is_time() || word.len() > 2) || THESAURUS.denominators.contains(word)
    };
    let is_rate = header_words(after).first().is_some_and(|word| word.len() > 1 && divides(word));
    if is_rate { format!("{before} per {after}") } else { name.to_owned() }
}

/// Whether a "min" after these words is a unit, and not the least.
fn are_minutes(words: &[String]) -> bool {
    let is_timed = |concept: &&Concept| {
        concept.dimension.as_deref() == Some("time") && concept.usual_units().all(|(unit, _)| unit.name == "minute")
    };
    let concepts = head_concepts(words);
    concepts.is_empty() || concepts.iter().any(is_timed)
}

/// The two words that were run together, if this is not a word itself.
fn parts(word: &str) -> Vec<&str> {
    let is_word = |part: &str| is_english(part) || in_full(part) != part;
    let numbered = word.find(|letter: char| letter.is_ascii_digit()).map(|at| word.split_at(at));
    if let Some((start, digits)) = numbered.filter(|(start, _)| start.len() > SHORTEST_PART && is_word(start)) {
        return vec![start, digits];
    }
    if is_word(word) || !word.is_ascii() || unit(word).is_some() || !head_concepts(&[word.to_owned()]).is_empty() {
        return vec![word];
    }
    let splits = (SHORTEST_PART..=word.len().saturating_sub(SHORTEST_PART)).rev().map(|at| word.split_at(at));
    let is_head = |part: &str| in_full(part) != part || !head_concepts(&[part.to_owned()]).is_empty();
    splits.map(<[_; 2]>::from).find(|[first, last]| is_word(first) && is_head(last)).map_or(vec![word], Vec::from)
}
