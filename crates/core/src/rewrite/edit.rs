//! Edits to a follow-up. Rules and the tagger propose them, and [`Rewrite::of`] applies them.

use std::ops::Range;

use crate::english::capitalised;
use crate::{Basis, Clarification, Decision, Reference, ReferenceKind, Resolution, Target};

const FAIR_FOOTING: f64 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    /// The bytes that give way to `text`. An insertion has none.
    pub replaced: Range<usize>,
    pub text: String,
    /// The user's words that refer: those replaced, or those that an insertion completes.
    pub referring: Range<usize>,
    pub meaning: String,
    pub kind: ReferenceKind,
    pub rule: &'static str,
}

/// A follow-up in free text, and its standalone form.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub original: String,
    pub text: String,
    /// The chance that `text` is right.
    pub confidence: f64,
    pub references: Vec<Reference>,
    pub clarification: Option<Clarification>,
    pub is_by_llm: bool,
}

impl Edit {
    pub fn replacing(replaced: Range<usize>, text: String, kind: ReferenceKind, rule: &'static str) -> Self {
        Self { referring: replaced.clone(), replaced, meaning: text.clone(), text, kind, rule }
    }
}

impl Rewrite {
    pub fn unchanged(query: &str, confidence: f64) -> Self {
        Self::of(query, Vec::new(), confidence)
    }

    /// Of two edits that overlap, the one that was proposed first stands.
    pub(crate) fn of(query: &str, proposed: Vec<Edit>, confidence: f64) -> Self {
        let mut edits: Vec<Edit> = Vec::new();
        for edit in proposed {
            let is_apart =
                |kept: &Edit| kept.replaced.end <= edit.replaced.start || edit.replaced.end <= kept.replaced.start;
            if edits.iter().all(is_apart) {
                edits.push(edit);
            }
        }
        edits.sort_by_key(|edit| (edit.replaced.start, edit.replaced.end));

        let (mut text, mut copied) = (String::new(), 0);
        for edit in &edits {
            text.push_str(&query[copied..edit.replaced.start]);
            let opens = text.trim_end().chars().next_back().is_none_or(|last| ".?!".contains(last));
            let had_capital = opens && query[edit.replaced.start..].starts_with(char::is_uppercase);
            text.push_str(&if had_capital { opening_sentence(&edit.text) } else { edit.text.clone() });
            copied = edit.replaced.end;
        }
        text.push_str(&query[copied..]);
        let explained = |edit: Edit| reference(query, edit.referring, edit.kind, Some(edit.meaning), edit.rule);
        let references = edits.into_iter().map(explained).collect();
        Self { original: query.to_owned(), text, confidence, references, clarification: None, is_by_llm: false }
    }

    /// All of `query` gives way to `text`, which takes `meaning` from the conversation.
    pub(crate) fn whole(query: &str, text: String, meaning: &str, rule: &'static str, confidence: f64) -> Self {
        let edit = Edit::replacing(0..query.len(), text, ReferenceKind::Implicit, rule);
        Self::of(query, vec![Edit { meaning: meaning.to_owned(), ..edit }], confidence)
    }

    /// What the confidence of a turn that varies this question is scaled by. A question that was left as it was said
    /// is a fair footing, even if something may have been missing from it.
    pub(crate) fn footing(&self) -> f64 {
        self.confidence.max(if self.is_unchanged() { FAIR_FOOTING } else { 0.0 }).sqrt()
    }

    pub fn is_unchanged(&self) -> bool {
        self.text == self.original
    }

    /// `read` is what the resolver of records made of the rewritten words. This credits it to the user's own.
    pub fn answered_by(self, read: Resolution) -> Resolution {
        let basis = Basis { resumed: Some(self.text), is_by_llm: self.is_by_llm, ..read.basis };
        let confidence = self.confidence.min(read.confidence);
        Resolution { original: self.original, confidence, references: self.references, basis, ..read }
    }

    pub fn into_resolution(self) -> Resolution {
        let decision = self.clarification.map_or(Decision::Search, Decision::Clarify);
        Resolution {
            context_used: if self.references.is_empty() { Vec::new() } else { vec!["earlier messages"] },
            resolved: self.text,
            confidence: self.confidence,
            references: self.references,
            basis: Basis { is_by_llm: self.is_by_llm, ..Basis::default() },
            ..Resolution::plain(&self.original, decision)
        }
    }
}

pub(crate) fn reference(
    query: &str,
    bytes: Range<usize>,
    kind: ReferenceKind,
    meaning: Option<String>,
    rule: &'static str,
) -> Reference {
    let (position, text) = (query[..bytes.start].chars().count(), query[bytes].to_owned());
    Reference { position, length: text.chars().count(), text, kind, target: meaning.map(Target::Earlier), rule }
}

/// A word with a capital of its own, such as "iPad", keeps its spelling.
fn opening_sentence(text: &str) -> String {
    if text.chars().nth(1).is_some_and(char::is_uppercase) { text.to_owned() } else { capitalised(text) }
}
