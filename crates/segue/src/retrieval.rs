use segue_core::search as core;

use crate::passages::rounded;

/// How the documents were searched. The names that it gives are stable, and there may be more of them in time.
#[derive(Clone, Copy, Debug)]
pub struct Retrieval<'a>(pub(crate) &'a core::Retrieval);

/// One search, and the verdict on what it found.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a>(&'a core::Attempt);

impl<'a> Retrieval<'a> {
    /// Every search, in order. The first is for the standalone question.
    pub fn attempts(self) -> impl ExactSizeIterator<Item = Attempt<'a>> {
        self.0.attempts.iter().map(Attempt)
    }

    /// The best of them, whose passages are returned.
    pub fn kept(self) -> Attempt<'a> {
        Attempt(&self.0.attempts[self.0.kept])
    }

    /// `answer`, `external` (answered from outside), `clarify`, or `refine` where refinement was turned off.
    pub fn recommendation(self) -> &'static str {
        self.0.recommendation.code()
    }

    /// How many other wordings were tried.
    pub fn refinement_count(self) -> usize {
        self.0.refinement_count()
    }
}

impl<'a> Attempt<'a> {
    /// What was searched for.
    pub fn query(self) -> String {
        self.0.wording.query()
    }

    /// Where that came from: `original`, `vocabulary`, `context`, `as_said`, `feedback`, `llm` or `external`.
    pub fn strategy(self) -> &'static str {
        self.0.wording.strategy.code()
    }

    /// `good`, `partial` or `poor`.
    pub fn quality(self) -> &'static str {
        self.0.verdict.quality.code()
    }

    /// The estimated chance that the passages hold the answer.
    pub fn chance(self) -> f64 {
        rounded(self.0.verdict.chance)
    }

    /// Any of `no_results`, `low_relevance`, `missing_aspects`, `unknown_terms`, `ambiguous` and `too_vague`.
    pub fn issues(self) -> impl ExactSizeIterator<Item = &'static str> {
        self.0.verdict.issues.iter().map(|issue| issue.code())
    }

    /// The query's words that none of the best passages has.
    pub fn missing_aspects(self) -> &'a [String] {
        &self.0.verdict.missing_aspects
    }

    /// The named figures that the chance is estimated from. They may change in any release.
    pub fn signs(self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.verdict.signs.values().into_iter().filter_map(|(name, value)| Some((name, rounded(value?))))
    }
}
