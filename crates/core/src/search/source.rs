//! Records, actions and documents each make a claim to a turn, and the higher claim takes it.

use super::terms::{aspects, terms};
use super::{Inquiry, Opening};
use crate::lexicon::{GRAMMAR, PROSE, Role, SEARCH};
use crate::rank::Feature;
use crate::rewrite::rules::{asks, is_small_talk, pleasantry};
use crate::rewrite::words::{Word, opening, split};
use crate::{Course, Decision, Output, Reason, Resolution, Schema, State};

/// Documents cannot beat this, so they need not be searched.
pub const SURE_CLAIM: f32 = 1.0;

/// The claim of what the resolver of records and the clerk of actions made of the words.
pub fn claim_of_records(resolution: &Resolution, to_documents: &Opening, schema: &Schema, state: &State) -> f32 {
    let (words, said) = (split(&resolution.original), aspects(&resolution.original));
    let ignored = terms(&resolution.ignored.join(" "));
    let ignored_share =
        said.iter().filter(|word| ignored.contains(&word.term)).count() as f32 / said.len().max(1) as f32;
    let is_practice = (0..words.len().min(3)).any(|at| opening(&words[at..], |phrase| SEARCH.practice.has(phrase)) > 0);
    let doubts = Feature::IgnoredShare.weight() * ignored_share + Feature::AsksOfPractice.when(is_practice);
    let is_taken = state.is_reading() && matches!(to_documents, Opening::Resumption(_) | Opening::Rejection);
    match &resolution.decision {
        Decision::Act(_) => Feature::Command.weight(),
        Decision::StartOver if starts_over(&words) => Feature::Command.weight(),
        _ if is_taken => Feature::Nothing.weight(),
        Decision::ClarifyAction(_, pending) => {
            let is_under_way = state.agenda.pending.is_some() || state.agenda.is_current;
            Feature::Doubt.when(pending.is_some()) + Feature::Doubt.when(is_under_way) + doubts
        }
        Decision::StartOver => Feature::Nothing.weight(),
        // The resolver of records takes much for small talk that is a question for documents.
        Decision::Shortlist { .. } => Feature::Answers.weight() + doubts,
        Decision::Acknowledge(_) | Decision::Decline => {
            let is_asked = asks(&words) || words.iter().any(|word| word.text == "?");
            match to_documents {
                Opening::Question if schema.classes.is_empty() || state.is_reading() || !said.is_empty() => {
                    Feature::Doubt.when(!is_asked && (0..words.len()).any(|at| pleasantry(&words[at..]) > 0))
                }
                Opening::Question => Feature::Command.weight(),
                _ => Feature::Command.when(
                    is_small_talk(&words) || !schema.classes.is_empty() && matches!(to_documents, Opening::Remark(_)),
                ),
            }
        }
        _ if schema.classes.is_empty() => Feature::Nothing.weight(),
        Decision::Ask(question) => {
            let leans = question.course == Course::Continue && !resolution.is_unchanged()
                || question.subject.is_some() && !resolution.references.is_empty()
                || resolution.references.is_empty() && words.iter().any(|word| word.folded == "it");
            let is_bare =
                question.set.conditions.is_empty() && question.subject.is_none() && question.ask.pick.is_none();
            let says_more =
                is_bare && said.len() > 1 && question.ask.output == Output::List && question.set.order.is_none();
            let sorts = question.ask.pick.is_none()
                && state.topic().is_some_and(|topic| topic.query.order != question.set.order)
                && question.set.order.is_some();
            Feature::Answers.weight()
                + doubts
                + Feature::Sorts.when(sorts && leans && state.is_reading())
                + Feature::OtherTopic.when(leans && state.is_reading())
                + Feature::BareListing.when(says_more)
        }
        Decision::Clarify(asking) if asking.reason != Reason::NotUnderstood => {
            Feature::Doubt.weight() + doubts + Feature::OtherTopic.when(state.is_reading())
        }
        Decision::Clarify(_) | Decision::Search => Feature::Doubt.weight() + Feature::IgnoredShare.weight() / 2.0,
    }
}

/// "Start over", as against "how do I reset it?".
fn starts_over(words: &[Word]) -> bool {
    let length =
        |at: usize| opening(&words[at..], |phrase| GRAMMAR.roles(phrase).is_some_and(|roles| roles.has(Role::Reset)));
    let is_idle = |word: &Word| {
        !word.is_content && !word.is(&PROSE.question_words) && !word.is(&PROSE.pronouns) || word.is(&PROSE.asides)
    };
    let is_aside = |words: &[Word]| is_small_talk(words) || words.iter().all(is_idle);
    (0..words.len()).any(|at| length(at) > 0 && is_aside(&words[..at]) && is_aside(&words[at + length(at)..]))
}

pub fn claim_of_documents(inquiry: &Inquiry, state: &State) -> f32 {
    let found = inquiry.best().map(|best| &best.verdict).filter(|verdict| verdict.answers());
    found.map_or(Feature::NotFound.weight(), |verdict| verdict.chance) + Feature::StillReading.when(state.is_reading())
}
