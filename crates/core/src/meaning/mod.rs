//! Words that the lexicon lacks, matched to the schema by the likeness of their vectors.
//!
//! [`Resolver::lookup`] says which sentences need vectors, [`Lookup::mappings`] chooses, [`Resolver::read_as`] reads
//! the utterance again, and [`Resolver::adopt`] decides whether that reading is the better one.

mod choice;
mod offer;
mod unknown;

pub use choice::Lookup;

use crate::english::quoted;
use crate::text::{Token, tokenize};
use crate::{Decision, Reason, Resolution, Resolver, Utterance};

/// How much of the confidence is left after a word was matched by likeness.
const CERTAINTY: f64 = 0.85;

/// Unknown words, and the schema's phrase that they were read as.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub word: String,
    /// In Unicode scalar values.
    pub position: usize,
    pub length: usize,
    pub phrase: String,
    /// 0 is no more alike than unrelated words are, and 1 is the same.
    pub score: f32,
}

impl Resolver<'_> {
    /// What to look up for the words that `resolution` ignored. `None` if none of them could name part of the schema.
    pub fn lookup(&self, utterance: &Utterance, resolution: &Resolution) -> Option<Lookup> {
        let words = unknown::words(utterance, resolution);
        let focus = resolution.question().map(|question| &question.set.class);
        (!words.is_empty()).then(|| Lookup { words, offers: offer::offers(self.domain.schema(), focus) })
    }

    /// Reads the text with each mapped word standing for its phrase. Spans are still those of `text`.
    pub fn read_as(&self, text: &str, mappings: &[Mapping]) -> Utterance {
        let substitute = |token: Token| match mappings.iter().find(|mapping| mapping.covers(token.start)) {
            Some(mapping) if mapping.position == token.start => mapping.tokens(),
            Some(_) => Vec::new(),
            None => vec![token],
        };
        self.read_tokens(text, tokenize(text).into_iter().flat_map(substitute).collect())
    }

    /// The `second` resolution, marked as a guess, if it ignores less than the `first` and has a use for the words.
    pub fn adopt(&self, first: &Resolution, mut second: Resolution, mappings: &[Mapping]) -> Option<Resolution> {
        let is_mapped = |words: &String| mappings.iter().any(|mapping| mapping.word == *words);
        if !second.ignored.iter().all(|words| first.ignored.contains(words) && !is_mapped(words)) {
            return None;
        }
        let is_changed = second.decision != first.decision;
        match &mut second.decision {
            Decision::Ask(question) => {
                // A word that changes nothing is still used if it names what the first reading had assumed.
                let schema = self.domain.schema();
                let (class, asked) = (schema.class(&question.set.class)?, schema.word_question(question));
                let is_assumed = |Mapping { phrase, .. }: &Mapping| {
                    [&class.singular, &class.plural].contains(&phrase) || asked.contains(phrase)
                };
                (is_changed || mappings.iter().all(is_assumed)).then_some(())?;
                second.confidence = (second.confidence * CERTAINTY * 100.0).round() / 100.0;
            }
            // A guess is no reason to trade an answer for a question.
            Decision::Clarify(waiting) if first.question().is_none() && waiting.reason != Reason::NotUnderstood => {
                // The waiting words are read again when the answer comes, and with no model.
                waiting.utterance = reworded(&second.original, mappings);
            }
            _ => return None,
        }
        let notes = mappings.iter().map(|mapping| format!("I read {} as {}.", quoted(&mapping.word), mapping.phrase));
        second.notes.splice(0..0, notes);
        second.mappings = mappings.to_vec();
        Some(second)
    }
}

impl Mapping {
    fn covers(&self, position: usize) -> bool {
        (self.position..self.position + self.length).contains(&position)
    }

    /// The phrase's tokens, each with the whole span of the words, as the parts of a contraction have.
    fn tokens(&self) -> Vec<Token> {
        let (start, end) = (self.position, self.position + self.length);
        tokenize(&self.phrase).into_iter().map(|token| Token { start, end, capitalised: false, ..token }).collect()
    }
}

fn reworded(text: &str, mappings: &[Mapping]) -> String {
    let mut reworded = String::new();
    for (position, letter) in text.chars().enumerate() {
        match mappings.iter().find(|mapping| mapping.covers(position)) {
            Some(mapping) if mapping.position == position => reworded.push_str(&mapping.phrase),
            Some(_) => {}
            None => reworded.push(letter),
        }
    }
    reworded
}
