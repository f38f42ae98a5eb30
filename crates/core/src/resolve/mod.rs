//! Turns readings and the conversation's state into one complete question, or a question back.
//!
//! Each reading gets an [`Attempt`], whose methods are spread over one file for each phenomenon.

mod amount;
mod aside;
mod ask;
mod attempt;
mod bind;
mod change;
mod comparative;
mod course;
mod description;
mod doubt;
mod edit;
mod ellipsis;
mod evidence;
mod graph;
mod likeness;
mod measure;
mod namesake;
mod numbers;
mod order;
mod paging;
mod pointing;
mod question;
mod refine;
mod resume;
mod shortlist;
mod subject;
mod tidy;
mod whether;

use attempt::{Attempt, Completion};
use doubt::Halt;

use crate::rank::{NEAR_TIE, leaders};
use crate::{
    Choice, Clarification, Decision, Facts, Meaning, Needs, Output, Reason, Resolution, Resolver, State, Utterance,
};

/// What one call has to go on.
#[derive(Clone, Copy)]
struct Scene<'a> {
    resolver: Resolver<'a>,
    state: &'a State,
    facts: &'a Facts,
}

pub(crate) fn resolve(
    resolver: Resolver,
    utterance: &Utterance,
    state: &State,
    facts: &Facts,
) -> Result<Resolution, Needs> {
    let scene = Scene { resolver, state, facts };
    match resume::resume(scene, utterance)? {
        Some(resumed) => Ok(resumed),
        None => best(scene, utterance, &Completion::default()),
    }
}

/// Resolution only ever takes from a reading's score, so those already behind the best result are never tried.
fn best(scene: Scene, utterance: &Utterance, completion: &Completion) -> Result<Resolution, Needs> {
    let schema = scene.resolver.domain.schema();
    let mut tried: Vec<(Resolution, f32)> = Vec::new();
    for (index, reading) in utterance.readings.iter().enumerate() {
        if tried.iter().any(|(_, score)| score - reading.score >= NEAR_TIE) {
            break;
        }
        let mut concluded = match Attempt::new(scene, &utterance.text, reading.clone(), completion.clone()).conclude() {
            Ok(concluded) if concluded.0.question().is_none_or(|question| schema.admits_question(question)) => {
                concluded
            }
            Err(needs) if needs.0.iter().all(|query| schema.admits(query)) => return Err(needs),
            // A mismatch of types rules the reading out.
            _ => continue,
        };
        concluded.0.basis.reading = index;
        tried.push(concluded);
    }
    let mut leaders = leaders(tried).into_iter();
    let first = leaders.next().unwrap_or_else(|| doubt::mismatch(&utterance.text));
    Ok(rivalled(scene, first, leaders))
}

/// Asks, where equally good readings would list different records.
fn rivalled(scene: Scene, first: Resolution, rivals: impl Iterator<Item = Resolution>) -> Resolution {
    let listed = |one: &Resolution| {
        one.question().filter(|asked| asked.ask.output == Output::List).map(|asked| asked.set.clone())
    };
    let Some(own) = listed(&first) else { return first };
    let mut sets = vec![own];
    for set in rivals.filter_map(|rival| listed(&rival)) {
        let is_known = sets.iter().any(|known| known.conditions.iter().all(|one| set.conditions.contains(one)));
        sets.extend((!is_known).then_some(set));
    }
    if sets.len() == 1 {
        return first;
    }
    let choice = |set| Choice { label: scene.resolver.domain.schema().describe(&set), meaning: Meaning::Set(set) };
    let clarification = Clarification {
        utterance: first.original.clone(),
        question: "That can be read in more than one way. Which do you mean?".to_owned(),
        reason: Reason::AmbiguousReading,
        options: sets.into_iter().map(choice).collect(),
        among: None,
        settled: Vec::new(),
    };
    let asking = Resolution::plain(&first.original, Decision::Clarify(clarification));
    Resolution { confidence: doubt::CONFIDENCE, basis: first.basis, ..asking }
}
