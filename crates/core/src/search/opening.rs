//! What an utterance is to the documents, before anything is searched.

use std::ops::Range;

use super::{Study, clarify};
use crate::lexicon::{GRAMMAR, PROSE, Role, SEARCH};
use crate::rewrite::Rewrite;
use crate::rewrite::edit::Edit;
use crate::rewrite::rules::{is_small_talk, pointer_length};
use crate::rewrite::words::{Word, join, opening, span, split, trim};
use crate::{Clarification, Entity, ReferenceKind, Target};

const CONFIDENCE: f64 = 0.9;

#[derive(Debug)]
pub enum Opening {
    /// It asks nothing. These words answer it.
    Remark(&'static str),
    /// It completes the question that was waiting.
    Resumption(Box<Rewrite>),
    /// "That's not it."
    Rejection,
    /// "I'm in Canada", which may change the last answer.
    Situation,
    Question,
}

/// Words that may point at a record: "that one", "the second", "it".
#[derive(Debug)]
pub struct Pointer<'a> {
    text: &'a str,
    bytes: Range<usize>,
    is_possessive: bool,
}

impl Opening {
    pub fn of(text: &str, waiting: Option<&Clarification>, study: &mut Study) -> Self {
        let words = split(text);
        let bare = join(trim(&words, |word| !word.is_mark())).to_lowercase();
        let means = |role| GRAMMAR.roles(&bare).is_some_and(|roles| roles.has(role));
        match study.note_situation(text) {
            true => Self::Situation,
            _ if rejects(&words) => Self::Rejection,
            _ if means(Role::Undo) => Self::Remark("There is nothing to undo."),
            _ if means(Role::Help) => Self::Remark(
                "Ask about anything in the documents. You can also say \"that's not it\" or \"start over\".",
            ),
            _ => match waiting.and_then(|waiting| clarify::resume(text, waiting)) {
                Some(completed) => Self::Resumption(completed.into()),
                None if is_small_talk(&words) => Self::Remark("All right."),
                None => Self::Question,
            },
        }
    }

    /// `text`, taken to ask the last question again.
    pub fn asked_again(text: &str, last: &Rewrite) -> Rewrite {
        Rewrite::whole(text, last.text.clone(), &last.text, "asked-again", last.confidence.min(CONFIDENCE))
    }
}

fn rejects(words: &[Word]) -> bool {
    let length = |at: usize| opening(&words[at..], |phrase| SEARCH.rejections.has(phrase));
    let is_aside = |words: &[Word]| {
        is_small_talk(words)
            || words.iter().all(|word| word.is_mark() || word.is_any(&["hmm", "either", "please", "still"]))
    };
    (0..words.len()).any(|at| length(at) > 0 && is_aside(&words[..at]) && is_aside(&words[at + length(at)..]))
}

impl<'a> Pointer<'a> {
    /// Each place in the text that may be one, the longest reading of it first.
    pub fn all(text: &'a str) -> Vec<Self> {
        let words = split(text);
        let lengths = |at: usize| {
            let (word, has_noun) =
                (&words[at], words.get(at + 1).is_some_and(|next| next.is_content || next.folded == "one"));
            let is_demonstrative = word.is_any(&["this", "that"]);
            let selecting = Some(pointer_length(&words, at)).filter(|&length| length > 0);
            let with_noun = selecting.filter(|length| words.get(at + length).is_some_and(|next| !next.is_mark()));
            let pointed = with_noun.map(|length| length + 1).into_iter().chain(selecting);
            let alone = (word.is(&PROSE.pronouns) || is_demonstrative).then_some(1);
            pointed.chain((is_demonstrative && has_noun).then_some(2)).chain(alone).map(move |length| at..at + length)
        };
        let pointer = |places: Range<usize>| Self {
            text,
            is_possessive: words[places.start].is(&PROSE.possessives),
            bytes: span(&words[places]),
        };
        (0..words.len()).flat_map(lengths).map(pointer).collect()
    }

    /// Whether it has no noun to say that a record is meant.
    pub fn is_vague(&self) -> bool {
        split(&self.text[self.bytes.clone()])
            .last()
            .is_none_or(|last| !last.is_content || last.is(&PROSE.items) || super::clarify::is_place(last))
    }

    /// A request for whatever it points at.
    pub fn request(&self) -> String {
        format!("show {}", if self.is_possessive { "it" } else { &self.text[self.bytes.clone()] })
    }

    /// The text, with the record's name in its place.
    pub fn resolved(&self, record: &Entity) -> Rewrite {
        let name = if self.is_possessive { format!("{}'s", record.label) } else { record.label.clone() };
        let is_pronoun = split(&self.text[self.bytes.clone()]).iter().all(|word| word.is(&PROSE.pronouns));
        let kind = if is_pronoun { ReferenceKind::Pronoun } else { ReferenceKind::Anaphoric };
        let mut rewrite = Rewrite::of(
            self.text,
            vec![Edit::replacing(self.bytes.clone(), name, kind, "record-in-focus")],
            CONFIDENCE,
        );
        rewrite.references.iter_mut().for_each(|reference| reference.target = Some(Target::Record(record.clone())));
        rewrite
    }
}
