//! The question in the forms that the conversation allows, and the probe that fuses them.

use std::collections::HashSet;

use super::clarify::{completed, pronoun};
use super::judge::{lacks_subject, named};
use super::study::subject;
use super::terms::{aspects, terms};
use super::{Form, Probe, Strategy, Wording};
use crate::lexicon::{PROSE, SEARCH};
use crate::rewrite::rules::asks;
use crate::rewrite::words::{opening, split};
use crate::rewrite::{Exchange, Rewrite, stands_alone};

/// Beside the question's own weight of 1.
const AS_SAID: f32 = 0.6;
/// The user's own words count for more beside a rewrite that is only a guess.
const BESIDE_FULLER: f32 = 1.3;
const FULLER: f32 = 0.6;
const LAST_QUESTION: f32 = 0.25;
const ADDITION: f32 = 0.3;
/// That of a rule which knows only that the last subject is the likeliest.
const GUESS_CONFIDENCE: f64 = 0.5;

#[derive(Debug)]
pub struct Asked {
    standalone: Rewrite,
    /// With more of the conversation, where it may need that.
    fuller: Option<Rewrite>,
    last_question: Option<String>,
}

impl Asked {
    /// `unsure` is a rewrite that was not sure enough to take the place of `standalone`.
    pub fn new(standalone: Rewrite, unsure: Option<Rewrite>, earlier: &[Exchange]) -> Self {
        let Rewrite { original, text, .. } = &standalone;
        let with_subject = || {
            let subject = earlier.iter().rev().take(2).find_map(|exchange| subject(exchange.asked))?;
            let is_new = !terms(&subject).is_subset(&terms(text));
            let lacks_it = lacks_subject(text) || standalone.is_unchanged() && !stands_alone(text);
            (is_new && lacks_it).then(|| {
                Rewrite::whole(original, completed(text, &subject), &subject, "last-subject", GUESS_CONFIDENCE)
            })
        };
        let fuller = unsure.filter(|unsure| !unsure.is_unchanged()).or_else(with_subject);
        Self { fuller, last_question: earlier.last().map(|last| last.asked.to_owned()), standalone }
    }

    pub fn text(&self) -> &str {
        &self.standalone.text
    }

    pub(super) fn in_form(&self, form: Form) -> Rewrite {
        match (form, &self.fuller) {
            (Form::Fuller, Some(fuller)) => fuller.clone(),
            (Form::AsSaid, _) => Rewrite::unchanged(&self.standalone.original, 1.0),
            _ => self.standalone.clone(),
        }
    }

    pub(super) fn fuller(&self) -> Option<Wording> {
        self.fuller.as_ref().map(|fuller| Wording::new(&fuller.text, Strategy::Context, Form::Fuller))
    }

    /// The user's own words, if they could be a question on a new subject. One bare noun is enough for that if it
    /// `is_apart` from the old subject in the documents.
    pub(super) fn as_said(&self, is_apart: impl Fn(&str) -> bool) -> Option<Wording> {
        let said = &self.standalone.original;
        let words = split(said);
        let leans = pronoun(said).is_some() || words.iter().any(|word| word.is(&SEARCH.continuing));
        let introduces = words.iter().any(|word| word.is_any(&["a", "an"]));
        let is_bare_noun = || named(said) == 1 && !words.iter().any(|word| word.is(&PROSE.determiners));
        let may_stand = self.keeps_words()
            && asks(&words)
            && !leans
            && stands_alone(said)
            && (named(said) + usize::from(introduces) > 1 || is_bare_noun() && is_apart(said));
        may_stand.then(|| Wording::new(said, Strategy::AsSaid, Form::AsSaid))
    }

    /// The user's own words, if they ask how to do something and the rewriter has guessed to what.
    pub(super) fn bare_request(&self) -> Option<Wording> {
        let said = &self.standalone.original;
        let is_bare = opening(&split(said), |phrase| SEARCH.procedures.has(phrase)) > 0
            && !self.standalone.is_unchanged()
            && pronoun(said).is_none()
            && !aspects(said).is_empty()
            && named(said) == 0;
        is_bare.then(|| Wording::new(said, Strategy::AsSaid, Form::AsSaid))
    }

    /// Whether it still plainly points at something.
    pub(super) fn dangles(&self) -> bool {
        let text = self.text();
        self.fuller.is_some()
            && (lacks_subject(text) || !stands_alone(text) || pronoun(text).is_some() && named(text) < 3)
    }

    /// The terms that came from the conversation.
    pub(super) fn borrowed(&self) -> HashSet<String> {
        let said = terms(&self.standalone.original);
        let lent = [&self.standalone].into_iter().chain(&self.fuller).flat_map(|rewrite| terms(&rewrite.text));
        lent.filter(|term| !said.contains(term) && self.keeps_words()).collect()
    }

    /// The texts that a search for this wording leans on, with their weights. The first is the wording's own.
    pub fn leanings(&self, wording: &Wording) -> Vec<(String, f32)> {
        let said = &self.standalone.original;
        let is_completed = self.in_form(wording.form).text != *said && self.keeps_words();
        let own = (is_completed && wording.strategy != Strategy::Llm)
            .then(|| (said.clone(), if wording.form == Form::Fuller { BESIDE_FULLER } else { AS_SAID }));
        let fuller =
            self.fuller.iter().filter(|_| wording.form == Form::Standalone).map(|it| (it.text.clone(), FULLER));
        [(wording.question.clone(), 1.0)].into_iter().chain(own).chain(fuller).collect()
    }

    pub(super) fn probe<'v>(&self, wording: &Wording, vector_of: impl Fn(&str) -> Option<&'v [f32]>) -> Probe {
        let (mut probe, leanings) = (Probe::default(), self.leanings(wording));
        leanings.iter().for_each(|(text, weight)| probe.add_words(text, *weight));
        wording.additions.iter().for_each(|word| probe.add_words(word, ADDITION));
        // Its vector would cost a run of the model, and adds nothing.
        let is_follow_up = (!self.standalone.is_unchanged() || self.fuller.is_some()) && wording.form != Form::AsSaid;
        self.last_question.iter().filter(|_| is_follow_up).for_each(|last| probe.add_words(last, LAST_QUESTION));
        probe.aim(&leanings.iter().filter_map(|(text, weight)| Some((vector_of(text)?, *weight))).collect::<Vec<_>>());
        probe
    }

    /// Whether the user's own words are part of the question, as they are not in "the second" or "that's not it".
    fn keeps_words(&self) -> bool {
        let said = terms(&self.standalone.original);
        said.is_empty() || !said.is_disjoint(&terms(self.text()))
    }
}
