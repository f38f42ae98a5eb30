//! How an inquiry ends: with an answer and its citations, or with a question back.

use super::extract::{self, Quote};
use super::{Attempt, Inquiry, Passages, Recommendation, Strategy, Study, clarify};
use crate::{Decision, Outcome, Turn};

/// How the search went.
#[derive(Clone, Debug, PartialEq)]
pub struct Retrieval {
    /// In order, and never empty.
    pub attempts: Vec<Attempt>,
    /// The place of the one whose passages are returned.
    pub kept: usize,
    /// What that one's verdict calls for, whether or not the settings allowed it.
    pub recommendation: Recommendation,
}

impl Inquiry {
    /// The ids of the passages that an answer would cite.
    pub fn cited(&self) -> Vec<String> {
        let cite = |best: &Attempt| {
            extract::quotes(best).iter().map(|quote| best.hits[quote.hit].passage.id.clone()).collect()
        };
        self.best().map(cite).unwrap_or_default()
    }

    /// Something must have been tried.
    pub fn conclude(mut self) -> Turn {
        let (mut best, recommendation) = (self.attempts[self.best].clone(), self.recommendation());
        let mut resolution = self.standalone().into_resolution();
        best.hits.truncate(self.count);
        let quotes = if best.verdict.answers() { extract::quotes(&best) } else { Vec::new() };
        let (reply, cited) = match self.written.take() {
            Some(written) => written,
            None if !quotes.is_empty() => (worded(&best, &quotes), quotes.iter().map(|quote| quote.hit).collect()),
            None if self.reflection.auto_clarify => {
                // The user hears about their own words, and not about those that were tried in their place.
                let own = self.attempts.iter().find(|attempt| attempt.wording.form == best.wording.form);
                let asking = clarify::ask(own.unwrap_or(&best), self.reflection.clarify_with_suggestions);
                let question = asking.question.clone();
                resolution.decision = Decision::Clarify(asking);
                (question, Vec::new())
            }
            None => ("Nothing in the documents clearly answers that.".to_owned(), Vec::new()),
        };
        let answer = quotes.iter().map(|quote| quote.text.as_str()).collect::<Vec<_>>().join("\n\n");
        let study =
            Study { answer, cited: cited.iter().map(|&at| best.hits[at].passage.id.clone()).collect(), ..self.study };
        self.attempts.iter_mut().for_each(|attempt| attempt.hits.clear());
        let retrieval = Retrieval { attempts: self.attempts, kept: self.best, recommendation };
        let result = Some(Outcome::Passages(Passages { hits: best.hits, cited }));
        Turn { result, retrieval: Some(retrieval), study: Some(study), ..Turn::saying(resolution, reply) }
    }

    fn recommendation(&self) -> Recommendation {
        let best = &self.attempts[self.best];
        let is_held_back = !self.reflection.auto_refine || self.reflection.max_refinement_attempts == 0;
        match best.wording.strategy {
            Strategy::External if best.verdict.answers() => Recommendation::External,
            _ if best.verdict.answers() => Recommendation::Answer,
            _ if is_held_back && self.is_unanswered() => Recommendation::Refine,
            _ => Recommendation::Clarify,
        }
    }
}

/// The quotes with their citations, after a word on what they lack and where they come from.
fn worded(best: &Attempt, quotes: &[Quote]) -> String {
    let is_external = quotes.iter().any(|quote| best.hits[quote.hit].is_external);
    let unknown = best.unknown_words();
    let caveat = match is_external {
        true => Some("The documents do not cover that. An external search found:".to_owned()),
        false if unknown.is_empty() => None,
        false => Some(format!("{} The closest is:", clarify::nothing_about(&unknown))),
    };
    let cited = quotes.iter().map(|quote| {
        let gap = if quote.text.ends_with(['`', '|']) { '\n' } else { ' ' };
        format!("{}{gap}[{}]", quote.text, quote.hit + 1)
    });
    caveat.into_iter().chain(cited).collect::<Vec<_>>().join("\n\n")
}

impl Retrieval {
    pub fn refinement_count(&self) -> usize {
        let refines = |attempt: &&Attempt| !matches!(attempt.wording.strategy, Strategy::Original | Strategy::External);
        self.attempts.iter().filter(refines).count()
    }
}
