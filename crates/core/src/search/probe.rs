//! What is put to an index, and how its two kinds of score become one.

use std::collections::{BTreeMap, HashMap};

use super::Hit;
use super::terms::{initials_term, keywords};

/// Against a cosine, the weight of a passage's share of the best keyword score.
const KEYWORD_WEIGHT: f32 = 0.3;
/// What a word of asking counts for.
const ASKING_WEIGHT: f32 = 0.5;

/// One way to put the question.
#[derive(Clone, Debug, PartialEq)]
pub struct Wording {
    /// What the hits are judged against.
    pub question: String,
    /// Words that only widen the keyword search.
    pub additions: Vec<String>,
    /// Phrases that were put in the place of the user's. They count only if a passage has one.
    pub substitutes: Vec<String>,
    pub strategy: Strategy,
    pub form: Form,
}

/// How much of the conversation a wording has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Standalone,
    Fuller,
    AsSaid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Original,
    /// Spellings, acronyms and everyday words, as the documents have them.
    Vocabulary,
    /// With more of the conversation.
    Context,
    /// Without what the rewriter added.
    AsSaid,
    /// With words that the best passages share.
    Feedback,
    Llm,
    External,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    /// The wording itself, for a search that reads it in its own way.
    pub text: String,
    /// With their weights.
    pub terms: BTreeMap<String, f32>,
    /// Of length 1.
    pub vector: Option<Vec<f32>>,
    pub count: usize,
    /// The ids of passages to pass over.
    pub without: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// The best first, scored by [`fuse`].
    pub hits: Vec<Hit>,
    /// Of the probe's terms.
    pub frequencies: Frequencies,
}

/// In how many passages some terms occur.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frequencies {
    pub of_terms: HashMap<String, usize>,
    pub passages: usize,
}

/// `keyword_share` is the passage's BM25 score over the best one.
pub fn fuse(keyword_share: f32, closeness: Option<f32>) -> f32 {
    KEYWORD_WEIGHT * keyword_share + closeness.unwrap_or_default()
}

/// The cosine of two vectors of length 1. Sums in lanes are what lets the compiler use vector instructions.
pub fn closeness(one: &[f32], other: &[f32]) -> f32 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<16>(), other.as_chunks::<16>());
    let mut lanes = [0.0; 16];
    for (one, other) in one.iter().zip(other) {
        for lane in 0..16 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    one_rest.iter().zip(other_rest).map(|(one, other)| one * other).chain(lanes).sum()
}

impl Wording {
    pub fn new(question: impl Into<String>, strategy: Strategy, form: Form) -> Self {
        Self { question: question.into(), additions: Vec::new(), substitutes: Vec::new(), strategy, form }
    }

    /// As it is reported.
    pub fn query(&self) -> String {
        self.additions.iter().fold(self.question.clone(), |query, word| format!("{query} {word}"))
    }
}

impl Probe {
    /// A term keeps the highest weight that it is given.
    pub(super) fn add_words(&mut self, text: &str, weight: f32) {
        for word in keywords(text) {
            let weight = if word.is_aspect() { weight } else { weight * ASKING_WEIGHT };
            let initials = word.may_be_acronym().then(|| initials_term(&word.folded));
            for term in initials.into_iter().chain([word.term]) {
                self.terms.entry(term).and_modify(|own| *own = own.max(weight)).or_insert(weight);
            }
        }
    }

    /// Points the vector at the weighted mean of these.
    pub(super) fn aim(&mut self, vectors: &[(&[f32], f32)]) {
        let Some((first, _)) = vectors.first() else { return };
        let mut sum = vec![0.0; first.len()];
        for (vector, weight) in vectors {
            sum.iter_mut().zip(*vector).for_each(|(sum, value)| *sum += weight * value);
        }
        let length = closeness(&sum, &sum).sqrt().max(f32::MIN_POSITIVE);
        self.vector = Some(sum.iter().map(|value| value / length).collect());
    }
}

impl Frequencies {
    pub(super) fn knows(&self, term: &str) -> bool {
        self.of_terms.get(term).is_some_and(|&count| count > 0)
    }

    /// How much a term tells. A term that no passage holds tells most.
    pub(super) fn rarity(&self, term: &str) -> f32 {
        let count = self.of_terms.get(term).copied().unwrap_or_default();
        (1.0 + (self.passages as f32 + 1.0) / (count as f32 + 1.0)).ln()
    }
}

impl Strategy {
    /// A stable name for clients.
    pub fn code(self) -> &'static str {
        match self {
            Self::Original => "original",
            Self::Vocabulary => "vocabulary",
            Self::Context => "context",
            Self::AsSaid => "as_said",
            Self::Feedback => "feedback",
            Self::Llm => "llm",
            Self::External => "external",
        }
    }
}
