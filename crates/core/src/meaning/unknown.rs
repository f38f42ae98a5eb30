//! Which ignored words are worth looking up.

use crate::lexicon::{CONCEPTS, Kind, singular};
use crate::parse::Span;
use crate::text::{TokenKind, tokenize};
use crate::{Resolution, Utterance};

/// An utterance with more unknown phrases than this is about something else.
const MOST_PHRASES: usize = 3;
const MOST_WORDS: usize = 3;
const LETTERS: std::ops::RangeInclusive<usize> = 3..=40;

#[derive(Debug)]
pub(super) struct Unknown {
    pub span: Span,
    pub said: String,
    pub folded: String,
}

/// In the order said. Phrases that were understood, and ignored because they fit nothing, are not among them.
pub(super) fn words(utterance: &Utterance, resolution: &Resolution) -> Vec<Unknown> {
    if !(1..=MOST_PHRASES).contains(&resolution.ignored.len()) {
        return Vec::new();
    }
    let mut spans: Vec<Span> = utterance.readings.iter().flat_map(|reading| &reading.unknown).copied().collect();
    spans.retain(|span| resolution.ignored.contains(&span.of(&utterance.text)));
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    spans.into_iter().filter_map(|span| candidate(&utterance.text, span)).collect()
}

fn candidate(text: &str, span: Span) -> Option<Unknown> {
    let said = span.of(text);
    let tokens = tokenize(&said);
    let folded = tokens.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
    let is_words = tokens.len() <= MOST_WORDS && tokens.iter().all(|token| token.kind == TokenKind::Word);
    let is_name = span.start > 0 && said.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    let is_fit = is_words && !is_name && LETTERS.contains(&folded.chars().count()) && !is_in_lexicon(&folded);
    is_fit.then_some(Unknown { span, said, folded })
}

/// The lexicon knows what "width" is, so where it found no column there is none, however like it "height" may be.
fn is_in_lexicon(words: &str) -> bool {
    let is_known =
        |form: &str| Kind::named(form).is_some() || CONCEPTS.iter().any(|concept| concept.headers.contains(form));
    is_known(words) || is_known(&singular(words))
}
