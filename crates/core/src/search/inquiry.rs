//! One question's way through the corrective loop: what was tried, which try is best, and what is left to try.

use std::collections::HashSet;

use super::judge::Case;
use super::terms::terms;
use super::{
    Asked, Findings, Form, Frequencies, Hit, Leads, Probe, Quality, Reflection, Strategy, Study, Verdict, Vocabulary,
    Wording, closeness, fuse,
};
use crate::rewrite::Rewrite;

/// Enough for suggestions, and for a user's situation to bring a variant up.
const CANDIDATES: usize = 20;
/// A refinement must be this much likelier to answer, since the best of several tries looks better than it is.
const CLEAR_GAIN: f32 = 0.05;
const SITUATION_WEIGHT: f32 = 0.3;

#[derive(Debug)]
pub struct Inquiry {
    pub asked: Asked,
    pub(super) study: Study,
    pub(super) reflection: Reflection,
    /// How many passages are wanted.
    pub(super) count: usize,
    pub(super) attempts: Vec<Attempt>,
    pub(super) best: usize,
    /// An LLM's answer, with the places of the hits that it cites.
    pub(super) written: Option<(String, Vec<usize>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub wording: Wording,
    pub verdict: Verdict,
    pub(super) hits: Vec<Hit>,
    pub(super) frequencies: Frequencies,
    /// The terms that came from the conversation.
    pub(super) borrowed: HashSet<String>,
    /// The ids of the hits that are for the user's situation.
    pub(super) favoured: Vec<String>,
}

impl Inquiry {
    pub fn new(asked: Asked, study: Study, reflection: Reflection, count: usize) -> Self {
        Self { asked, study, reflection, count, attempts: Vec::new(), best: 0, written: None }
    }

    pub fn best(&self) -> Option<&Attempt> {
        self.attempts.get(self.best)
    }

    /// What to try first.
    pub fn original(&self) -> Wording {
        Wording::new(self.asked.text(), Strategy::Original, Form::Standalone)
    }

    /// `vector_of` gives the vectors of the wording's [`leanings`](Asked::leanings), if there is a model.
    pub fn probe<'v>(&self, wording: &Wording, vector_of: impl Fn(&str) -> Option<&'v [f32]>) -> Probe {
        let mut probe = self.asked.probe(wording, vector_of);
        self.study.situation.values().for_each(|said| probe.add_words(said, SITUATION_WEIGHT));
        Probe {
            text: wording.query(),
            count: self.count.max(CANDIDATES),
            without: self.study.rejected.clone(),
            ..probe
        }
    }

    /// Judges what a wording found, and keeps it if it is the best so far. `vector` is the wording's own.
    pub fn record(&mut self, wording: Wording, findings: Findings, vector: Option<&[f32]>) -> &Attempt {
        let (Findings { mut hits, frequencies }, borrowed) = (findings, self.asked.borrowed());
        let favoured = self.study.favour(&mut hits);
        let asked = self.asked.in_form(wording.form).text;
        let verdict = Case { asked: &asked, wording: &wording, vector, borrowed: &borrowed, frequencies: &frequencies }
            .judge(&hits);
        let attempt = Attempt { wording, verdict, hits, frequencies, borrowed, favoured };
        if self.best().is_none_or(|best| self.prefers(&attempt, best)) {
            self.best = self.attempts.len();
        }
        self.attempts.push(attempt);
        &self.attempts[self.attempts.len() - 1]
    }

    /// Words from the conversation always find something, so a change of form has tests of its own.
    fn prefers(&self, new: &Attempt, best: &Attempt) -> bool {
        let (own, other) = (&new.verdict, &best.verdict);
        let gains = own.chance >= other.chance + CLEAR_GAIN || own.quality > other.quality && own.chance > other.chance;
        match new.wording.strategy {
            _ if other.is_vague() && best.wording.form == Form::AsSaid => false,
            Strategy::Context if self.asked.dangles() => own.answers() || gains,
            Strategy::Context => gains && own.signs.missing == 0.0 && own.signs.covered >= other.signs.covered,
            // The old topic must not answer for a new one that the documents have never heard of.
            Strategy::AsSaid if own.signs.unknown > 0.5 && !own.answers() => true,
            // Nor for a request that it has nothing to do with, which is better asked about.
            Strategy::AsSaid if own.is_vague() => true,
            Strategy::AsSaid => {
                own.quality == Quality::Good && other.quality < Quality::Good || gains && !other.answers()
            }
            _ => gains && (own.quality == Quality::Good || new.has_substitutes()),
        }
    }

    /// Ranks results from outside among the documents' own, all by one measure.
    pub fn record_external(&mut self, external: Vec<Hit>, vector: Option<&[f32]>) -> &Attempt {
        let Attempt { hits, frequencies, .. } = self.attempts[0].clone();
        let asked = terms(self.asked.text());
        let mut hits: Vec<_> = external.into_iter().chain(hits).collect();
        for hit in &mut hits {
            let share = (&terms(&hit.passage.in_context()) & &asked).len() as f32 / asked.len().max(1) as f32;
            hit.score = fuse(share, vector.zip(hit.vector.as_ref()).map(|(own, other)| closeness(own, other)));
        }
        self.record(Wording { strategy: Strategy::External, ..self.original() }, Findings { hits, frequencies }, vector)
    }

    /// Whether the best so far is weak, and the settings allow another try.
    pub fn may_refine(&self) -> bool {
        let is_weak = self.best().is_some_and(|best| best.verdict.quality < Quality::Good);
        let may_gain = || self.asked.dangles() || self.attempts[0].unabbreviated().is_some();
        let is_open = is_weak || self.attempts.len() == 1 && may_gain() || self.stray_request().is_some();
        is_open && self.reflection.auto_refine && self.attempts.len() <= self.reflection.max_refinement_attempts
    }

    /// Whether nothing answers a question that is clear enough for someone else to try.
    pub fn is_unanswered(&self) -> bool {
        self.best().is_some_and(|best| !best.verdict.answers() && !best.verdict.is_vague())
    }

    pub fn leads(&self) -> Leads {
        self.best().map(Attempt::leads).unwrap_or_default()
    }

    /// The most promising wording that has not been tried. `leaves_room` keeps the last try for an LLM.
    pub fn refinement(&self, vocabulary: &Vocabulary, leaves_room: bool) -> Option<Wording> {
        let is_last = self.attempts.len() == self.reflection.max_refinement_attempts;
        let best = self.best().filter(|_| !(leaves_room && is_last && self.is_unanswered()))?;
        let mut reworded = best.rewordings(vocabulary).into_iter();
        let feedback = self.is_unanswered().then(|| best.with_feedback()).flatten();
        let of_form = self.asked.fuller().into_iter().chain(self.asked.as_said(|said| !best.deals_with(said)));
        let first_choices = of_form.chain(best.unabbreviated()).chain(reworded.next());
        // The last try is not spent on another wording of what may be the wrong question.
        let stray = self.stray_request();
        let all = stray.clone().filter(|_| is_last).into_iter().chain(first_choices).chain(stray);
        all.chain(reworded).chain(feedback).find(|wording| !self.has_tried(wording))
    }

    /// A bare request, if the subject that it was given has nothing to do with it.
    fn stray_request(&self) -> Option<Wording> {
        let best = self.best()?;
        self.asked.bare_request().filter(|bare| !self.has_tried(bare) && !best.deals_with(&bare.question))
    }

    pub(super) fn has_tried(&self, wording: &Wording) -> bool {
        self.attempts.iter().any(|attempt| terms(&attempt.wording.query()) == terms(&wording.query()))
    }

    /// The documents may show that the question needed more of the conversation, or less.
    pub fn standalone(&self) -> Rewrite {
        self.asked.in_form(self.best().map_or(Form::Standalone, |best| best.wording.form))
    }
}
