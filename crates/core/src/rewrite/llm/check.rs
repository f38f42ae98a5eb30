//! What an LLM's rewrite must pass before it is used.

use std::collections::HashSet;
use std::fmt;

use crate::lexicon::PROSE;
use crate::rewrite::edit::reference;
use crate::rewrite::language::{is_foreign, is_latin};
use crate::rewrite::rules::{Fragment, asks, pleasantry, pointer_length};
use crate::rewrite::words::{Word, head, sentences, span, split};
use crate::rewrite::{Exchange, Rewrite};
use crate::text::stem;
use crate::{Policy, ReferenceKind, one_line};

const MOST_ADDED_WORDS: usize = 40;
const QUESTION_MARKS: [char; 4] = ['?', '？', '؟', ';'];

/// An LLM's rewrite that passed the checks.
#[derive(Clone, Debug, PartialEq)]
pub struct Paraphrase {
    pub text: String,
    /// From 0.5 to 0.8, by how much of what it added was said before.
    pub confidence: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Answers,
    DropsWords,
    RepeatsEarlier,
    ChangesLanguage,
    /// Over records: the parser made no more of it than of the original.
    IsNoClearer,
    /// An answer that cites no passage, or says what those do not.
    IsUngrounded,
}

impl Paraphrase {
    pub fn check(reply: &str, query: &str, earlier: &[Exchange]) -> Result<Self, Flaw> {
        let text = unwrapped(reply);
        let (new, own) = (split(&text), split(query));
        if spelling(&new) == spelling(&own) {
            return Ok(Self { text: query.to_owned(), confidence: 0.65 });
        }
        let has_other_script = |text: &str| text.chars().any(|letter| letter.is_alphabetic() && !is_latin(letter));
        if is_foreign(&new) != is_foreign(&own)
            || is_foreign(&own) && has_other_script(&text) != has_other_script(query)
        {
            return Err(Flaw::ChangesLanguage);
        }
        if answers(&text, &new, &own) {
            return Err(Flaw::Answers);
        }
        if earlier.iter().any(|exchange| spelling(&split(exchange.asked)) == spelling(&new)) {
            return Err(Flaw::RepeatsEarlier);
        }
        if drops_words(&new, &own) {
            return Err(Flaw::DropsWords);
        }
        let said = earlier.iter().flat_map(|exchange| [exchange.asked, exchange.answer]);
        let known: HashSet<_> = said.flat_map(|text| stems(&split(head(text, 2000)))).collect();
        let added = &stems(&new) - &stems(&own);
        let grounded = if added.is_empty() { 1.0 } else { (&added & &known).len() as f64 / added.len() as f64 };
        Ok(Self { text, confidence: (5.0 + 3.0 * grounded) / 10.0 })
    }

    pub fn into_rewrite(self, query: &str) -> Rewrite {
        let whole = reference(query, span(&split(query)), ReferenceKind::Implicit, Some(self.text.clone()), "llm");
        let references = if self.text == query { Vec::new() } else { vec![whole] };
        Rewrite { text: self.text, references, is_by_llm: true, ..Rewrite::unchanged(query, self.confidence) }
    }
}

/// Without the label, the quotes or the fence that models like to add.
pub(crate) fn unwrapped(reply: &str) -> String {
    let text = one_line(reply);
    let is_label = |label: &str| {
        let label = label.to_lowercase();
        label.len() < 50 && ["standalone", "stand-alone", "rewrit", "question"].iter().any(|word| label.contains(word))
    };
    let text = text.split_once(':').filter(|(label, _)| is_label(label)).map_or(&*text, |(_, rest)| rest);
    let text = text.trim_matches(['`', '*', ' ']);
    let inner = text.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    inner.unwrap_or(text).replace("\\\"", "\"")
}

fn spelling<'w>(words: &'w [Word]) -> Vec<&'w str> {
    words.iter().filter(|word| !word.is_mark()).map(|word| word.folded.as_str()).collect()
}

fn stems(words: &[Word]) -> HashSet<String> {
    words.iter().filter(|word| word.is_content).map(|word| stem(&word.folded)).collect()
}

fn answers(text: &str, new: &[Word], own: &[Word]) -> bool {
    let is_question = |words: &[Word]| {
        let last = sentences(words).next_back().unwrap_or_default();
        asks(last) || last.last().is_some_and(|mark| mark.text.ends_with(QUESTION_MARKS))
    };
    let is_statement = |words: &[Word]| words.last().is_some_and(|last| last.is_any(&[".", "!", "。"]));
    let is_too_long = new.len() > own.len() + MOST_ADDED_WORDS || text.chars().count() > Policy::LONGEST_UTTERANCE;
    let says_more = sentences(new).count() > sentences(own).count();
    let stops_asking = !is_question(new) && (is_question(own) || is_statement(new) && !is_statement(own));
    spelling(new).is_empty() || is_too_long || says_more || stops_asking
}

/// Cues, and words that only point, are what a rewrite is meant to replace.
fn drops_words(new: &[Word], own: &[Word]) -> bool {
    if is_foreign(own) {
        // With no list of the language's function words, most of the longer words, or of the signs, must do.
        let text = spelling(new).concat();
        let is_unspaced = |word: &&str| word.chars().any(|letter| letter >= '\u{2E80}');
        let (signs, words): (Vec<_>, Vec<_>) = spelling(own).into_iter().partition(is_unspaced);
        let words =
            words.into_iter().filter(|word| word.chars().count() > 4).map(|word| word.chars().take(4).collect());
        let parts: Vec<String> = words.chain(signs.concat().chars().map(String::from)).collect();
        return 2 * parts.iter().filter(|part| text.contains(*part)).count() < parts.len();
    }
    let own = Fragment::of(own).map_or(own, |fragment| fragment.words);
    let (kept, mut at) = (stems(new), 0);
    while let Some(word) = own.get(at) {
        let is_pointed = at > 0 && own[at - 1].is_any(&["this", "that", "these", "those"]);
        let is_frame = is_pointed || word.is(&PROSE.items) || word.is(&PROSE.requests);
        let replaceable = pointer_length(own, at).max(pleasantry(&own[at..]));
        if replaceable == 0 && word.is_content && !is_frame && !kept.contains(&stem(&word.folded)) {
            return true;
        }
        at += replaceable.max(1);
    }
    false
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Answers => "it answered instead of asking",
            Self::DropsWords => "it left out some of the user's words",
            Self::RepeatsEarlier => "it repeated an earlier question",
            Self::ChangesLanguage => "it changed the language",
            Self::IsNoClearer => "its rewrite was no clearer than the original",
            Self::IsUngrounded => "its answer did not keep to the passages, or cited none",
        })
    }
}
