//! Whether some passages answer a question. No sign is a raw score, so no corpus needs its own weights.

use std::collections::HashSet;

use super::terms::{Keyword, aspects, terms};
use super::{Frequencies, Hit, Wording, closeness};
use crate::rewrite::stands_alone;
use crate::rewrite::words::{compounds, split};

/// Later hits say little about whether the first ones answer.
pub(super) const JUDGED: usize = 5;
/// Against the user's own words, what those from the conversation weigh.
pub(super) const BORROWED: f32 = 0.35;
const GOOD_FROM: f32 = 0.8;
const PARTIAL_FROM: f32 = 0.5;

/// Logistic weights, from `training/judge`: a constant, and one for each of [`Signs::values`].
const WITH_VECTORS: [f32; 6] = [-0.35, 7.81, 0.57, 0.0, -1.75, -0.94];
const WITHOUT_VECTORS: [f32; 6] = [1.68, 0.0, 1.75, -1.5, -1.44, -0.51];

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The estimated chance that the passages hold the answer.
    pub chance: f32,
    pub quality: Quality,
    pub issues: Vec<Issue>,
    /// The question's words that none of the best passages has.
    pub missing_aspects: Vec<String>,
    pub signs: Signs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Signs {
    /// The cosine of the question and the closest passage, where there are vectors.
    pub closeness: Option<f32>,
    /// The largest share of the question that one passage has. In all three, rare words count for more.
    pub covered: f32,
    /// The share of the user's own words that none of the best passages has.
    pub missing: f32,
    /// The share of them that no passage at all has.
    pub unknown: f32,
    /// The corpus's order of magnitude. Among more passages, some come close by chance.
    pub size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Poor,
    Partial,
    Good,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Issue {
    NoResults,
    LowRelevance,
    MissingAspects,
    UnknownTerms,
    /// It does not say what it is about, and several passages would fit.
    Ambiguous,
    /// It names nothing.
    TooVague,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recommendation {
    Answer,
    Refine,
    Clarify,
    External,
}

pub(super) struct Case<'a> {
    /// The question before any rewording.
    pub asked: &'a str,
    pub wording: &'a Wording,
    pub vector: Option<&'a [f32]>,
    /// The terms that came from the conversation, which must not vouch for the user's own.
    pub borrowed: &'a HashSet<String>,
    pub frequencies: &'a Frequencies,
}

impl Case<'_> {
    pub fn judge(&self, hits: &[Hit]) -> Verdict {
        let (hits, question) = (&hits[..hits.len().min(JUDGED)], &self.wording.question);
        let aspects = aspects(question);
        let held: Vec<_> = hits.iter().map(|hit| terms(&hit.passage.in_context())).collect();
        let is_missing = |word: &Keyword| !held.iter().any(|terms| terms.contains(&word.term));
        let is_lacked = |word: &Keyword| is_missing(word) && !self.borrowed.contains(&word.term);
        let cosines = hits.iter().filter_map(|hit| Some(closeness(self.vector?, hit.vector.as_ref()?)));
        let signs = Signs {
            closeness: cosines.reduce(f32::max),
            covered: held
                .iter()
                .map(|it| self.share(&aspects, 1.0, |word| it.contains(&word.term)))
                .fold(0.0, f32::max),
            missing: self.share(&aspects, BORROWED, is_lacked),
            unknown: self.share(&aspects, BORROWED, |word| is_lacked(word) && !self.frequencies.knows(&word.term)),
            size: (self.frequencies.passages.max(1) as f32).log10(),
        };

        let fitting = hits.iter().zip(&held).filter(|(_, terms)| aspects.iter().all(|word| terms.contains(&word.term)));
        let subjects: HashSet<_> = fitting.map(|(hit, _)| hit.passage.trail()).collect();
        let is_ambiguous = !aspects.is_empty() && lacks_subject(self.asked) && subjects.len() != 1;
        let can_answer = !hits.is_empty() && !aspects.is_empty() && !is_ambiguous;
        let chance = if can_answer { signs.chance() } else { 0.0 };
        let missing = aspects.iter().filter(|word| is_missing(word));
        let missing_aspects: Vec<_> = missing.map(|word| question[word.bytes.clone()].to_owned()).collect();
        let issues = [
            (Issue::TooVague, aspects.is_empty()),
            (Issue::Ambiguous, is_ambiguous),
            (Issue::NoResults, hits.is_empty()),
            (Issue::LowRelevance, can_answer && chance < PARTIAL_FROM),
            (Issue::UnknownTerms, signs.unknown > 0.0),
            (Issue::MissingAspects, !missing_aspects.is_empty()),
        ];
        let issues = issues.into_iter().filter_map(|(issue, holds)| holds.then_some(issue)).collect();
        let quality = match chance {
            GOOD_FROM.. if !subjects.is_empty() => Quality::Good,
            PARTIAL_FROM.. => Quality::Partial,
            _ => Quality::Poor,
        };
        Verdict { chance, quality, issues, missing_aspects, signs }
    }

    /// `borrowed` is the weight of words from the conversation.
    fn share(&self, words: &[Keyword], borrowed: f32, counts: impl Fn(&Keyword) -> bool) -> f32 {
        let weight = |term: &String| if self.borrowed.contains(term) { borrowed } else { 1.0 };
        let rarity = |word: &Keyword| self.frequencies.rarity(&word.term) * weight(&word.term);
        let counted = words.iter().filter(|word| counts(word)).map(rarity).fold(0.0, |sum, one| sum + one);
        counted / words.iter().map(rarity).sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

/// How many of its words say what it is about.
pub(super) fn named(question: &str) -> usize {
    aspects(question).iter().filter(|word| word.link().is_none()).count() + compounds(&split(question)).count()
}

/// "How do I apply?", "is it waterproof?"
pub(super) fn lacks_subject(question: &str) -> bool {
    let named = named(question);
    named == 0 || named == 1 && !stands_alone(question) && super::clarify::pronoun(question).is_some()
}

impl Verdict {
    /// No search can help until the user says more.
    pub fn is_vague(&self) -> bool {
        self.issues.iter().any(|issue| matches!(issue, Issue::Ambiguous | Issue::TooVague))
    }

    pub fn answers(&self) -> bool {
        self.quality > Quality::Poor
    }
}

impl Signs {
    pub fn values(&self) -> [(&'static str, Option<f32>); 5] {
        [
            ("closeness", self.closeness),
            ("covered", Some(self.covered)),
            ("missing", Some(self.missing)),
            ("unknown", Some(self.unknown)),
            ("size", Some(self.size)),
        ]
    }

    fn chance(&self) -> f32 {
        let [constant, weights @ ..] = if self.closeness.is_some() { WITH_VECTORS } else { WITHOUT_VECTORS };
        let terms = self.values().into_iter().zip(weights).map(|((_, value), weight)| weight * value.unwrap_or(0.0));
        1.0 / (1.0 + (-constant - terms.sum::<f32>()).exp())
    }
}

impl Quality {
    pub fn code(self) -> &'static str {
        match self {
            Self::Poor => "poor",
            Self::Partial => "partial",
            Self::Good => "good",
        }
    }
}

impl Issue {
    pub fn code(self) -> &'static str {
        match self {
            Self::NoResults => "no_results",
            Self::LowRelevance => "low_relevance",
            Self::MissingAspects => "missing_aspects",
            Self::UnknownTerms => "unknown_terms",
            Self::Ambiguous => "ambiguous",
            Self::TooVague => "too_vague",
        }
    }
}

impl Recommendation {
    pub fn code(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Refine => "refine",
            Self::Clarify => "clarify",
            Self::External => "external",
        }
    }
}
