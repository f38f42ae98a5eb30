use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::each;

/// How the documents were searched. The verdict is that on the attempt whose passages are returned.
#[derive(Debug, Serialize, ToSchema)]
pub struct Retrieval {
    /// `good`, `partial` or `poor`.
    quality: &'static str,
    /// `answer`, `external`, `clarify`, or `refine` where refinement was turned off.
    recommendation: &'static str,
    issues: Vec<String>,
    missing_aspects: Vec<String>,
    /// What was searched for first.
    original_query: String,
    /// What found the passages.
    final_query: String,
    refinement_count: usize,
    attempts: Vec<Attempt>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Attempt {
    query: String,
    /// `original`, `vocabulary`, `context`, `as_said`, `feedback`, `llm` or `external`.
    strategy: &'static str,
    quality: &'static str,
    /// The estimated chance that its passages hold the answer.
    chance: f64,
    /// Any of `no_results`, `low_relevance`, `missing_aspects`, `unknown_terms`, `ambiguous` and `too_vague`.
    issues: Vec<String>,
    /// The query's words that none of the best passages has.
    missing_aspects: Vec<String>,
    /// What the chance is estimated from. It may change in any release.
    signs: BTreeMap<String, f64>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Passage {
    id: String,
    /// The path within the documents' folder, the `_id` of a line of JSON, or a web address.
    document: String,
    title: String,
    /// The outermost first.
    headings: Vec<String>,
    text: String,
    /// Scores compare within one reply only.
    score: f64,
    /// `internal` or `external`.
    source: &'static str,
    /// Whether `reply` rests on it. There, `[1]` is the first item.
    cited: bool,
}

impl From<segue::Retrieval<'_>> for Retrieval {
    fn from(retrieval: segue::Retrieval) -> Self {
        let Attempt { query: final_query, quality, issues, missing_aspects, .. } = retrieval.kept().into();
        Self {
            quality,
            recommendation: retrieval.recommendation(),
            issues,
            missing_aspects,
            original_query: retrieval.attempts().next().map(segue::Attempt::query).unwrap_or_default(),
            final_query,
            refinement_count: retrieval.refinement_count(),
            attempts: each(retrieval.attempts()),
        }
    }
}

impl From<segue::Attempt<'_>> for Attempt {
    fn from(attempt: segue::Attempt) -> Self {
        Self {
            query: attempt.query(),
            strategy: attempt.strategy(),
            quality: attempt.quality(),
            chance: attempt.chance(),
            issues: each(attempt.issues()),
            missing_aspects: attempt.missing_aspects().to_vec(),
            signs: attempt.signs().map(|(name, value)| (name.to_owned(), value)).collect(),
        }
    }
}

impl From<segue::Passage<'_>> for Passage {
    fn from(passage: segue::Passage) -> Self {
        Self {
            id: passage.id().into(),
            document: passage.document().into(),
            title: passage.title().into(),
            headings: passage.headings().to_vec(),
            text: passage.text().into(),
            score: passage.score(),
            source: if passage.is_external() { "external" } else { "internal" },
            cited: passage.is_cited(),
        }
    }
}
