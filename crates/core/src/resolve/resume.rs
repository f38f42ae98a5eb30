//! An answer to a clarification completes the words that were waiting. Anything else is a new request.

use super::attempt::certainty::CONTEXT;
use super::description::Fit;
use super::doubt::CONFIDENCE;
use super::{Attempt, Completion, Halt, Scene, best};
use crate::lexicon::Role;
use crate::parse::{Reading, Said, Span};
use crate::term::{Description, Position, Referent, Term};
use crate::{
    Choice, Clarification, Course, Decision, Entity, Listing, Meaning, Needs, Question, Reason, ReferenceKind,
    Resolution, Target, Topic, Utterance, Waiting, fold,
};

enum Reply {
    Chose(Meaning, String),
    /// It says which set the waiting words are about.
    Narrows(Completion),
    /// It still fits several records.
    Unsure(Clarification),
}

pub(super) fn resume(scene: Scene, answer: &Utterance) -> Result<Option<Resolution>, Needs> {
    let Some(Waiting::Clarification(waiting)) = &scene.state.waiting else { return Ok(None) };
    if scene.state.agenda.is_current {
        return Ok(None);
    }
    let by_label = waiting.options.iter().find(|option| fold(&option.label) == fold(answer.text.trim()));
    let reply = match (by_label, answer.readings.first()) {
        (Some(option), _) if option.meaning == Meaning::Suggestion => None,
        (Some(option), _) => Some(Reply::Chose(option.meaning.clone(), option.label.clone())),
        (None, Some(reading)) => interpret(scene, &answer.text, reading, waiting)?,
        (None, None) => None,
    };
    let Some(reply) = reply else { return Ok(None) };

    let settled = Completion { settled: waiting.settled.clone(), ..Completion::default() };
    let complete = |words: &str, completion: Completion| best(scene, &scene.resolver.read(words), &completion);
    let mut target = Target::Earlier(waiting.utterance.clone());
    let mut resolution = match reply {
        Reply::Chose(Meaning::Action(_), _) => return Ok(None),
        Reply::Unsure(again) => Resolution::plain(&answer.text, Decision::Clarify(again)),
        Reply::Narrows(completion) => complete(&waiting.utterance, completion)?,
        Reply::Chose(Meaning::Suggestion, label) => complete(&label, settled)?,
        Reply::Chose(Meaning::Field(field), _) => complete(
            &waiting.utterance,
            Completion { settled: [settled.settled, vec![field]].concat(), ..Completion::default() },
        )?,
        Reply::Chose(Meaning::Record(record), _) => {
            target = Target::Record(record.clone());
            complete(&waiting.utterance, Completion { record: Some(record), ..settled })?
        }
        Reply::Chose(Meaning::Set(set), _) => {
            Resolution::plain(&answer.text, Decision::Ask(Question::listing(Course::Continue, set)))
        }
    };
    let whole = Span { start: 0, end: answer.text.chars().count() };
    let resolved = resolution.question().map(|question| scene.resolver.domain.schema().word_question(question));
    resolution.references =
        vec![whole.reference(&answer.text, ReferenceKind::Implicit, resolved.as_ref().map(|_| target), "resume")];
    resolution.confidence = if resolved.is_some() { resolution.confidence.min(CONTEXT) } else { CONFIDENCE };
    resolution.resolved = resolved.unwrap_or_else(|| answer.text.clone());
    let read = std::mem::replace(&mut resolution.original, answer.text.clone());
    resolution.basis.resumed = Some(read).filter(|read| *read != answer.text);
    resolution.context_used.push("waiting clarification");
    Ok(Some(resolution))
}

fn interpret(scene: Scene, text: &str, reading: &Reading, waiting: &Clarification) -> Result<Option<Reply>, Needs> {
    let schema = scene.resolver.domain.schema();
    let chose = |index: usize| {
        waiting.options.get(index).map(|option| Reply::Chose(option.meaning.clone(), option.label.clone()))
    };
    if waiting.reason == Reason::AmbiguousField && !reading.edits() && reading.referents.is_empty() {
        let named = reading.fields.iter().chain(&reading.by).map(|said| &said.what);
        let fit = |option: &Choice| {
            let own = named
                .clone()
                .flat_map(|fields| &fields.candidates)
                .filter(|one| option.meaning == Meaning::Field(schema.field(one.field).name.clone()));
            own.map(|one| one.fit).reduce(f32::max)
        };
        let fits = waiting.options.iter().enumerate().filter_map(|(index, option)| Some((index, fit(option)?)));
        return Ok(fits.max_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(index, _)| chose(index)));
    }
    if waiting.is_among_wordings() && !reading.asks() {
        let said = reading.criteria.iter().filter_map(|said| said.what.values()).map(|values| &values.said);
        let has_all = |option: &Choice| said.clone().all(|words| fold(&option.label).contains(words));
        let mut fitting = (0..waiting.options.len()).filter(|&index| has_all(&waiting.options[index]));
        if let (Some(index), None) = (fitting.next(), fitting.next()) {
            return Ok(chose(index));
        }
    }
    let is_new_request = reading.asks()
        || reading.links.iter().any(|said| said.what.is_firm())
        || schema.is_graph() && reading.noun.is_some_and(|noun| noun.plural)
        || !reading.degrees.is_empty()
        || !reading.removals.is_empty()
        || reading.reorders()
        || reading.cued_any(&[Role::Details, Role::Undo, Role::Reset, Role::Back, Role::Which])
        || (!reading.criteria.is_empty()
            && reading.cued_any(&[Role::Show, Role::Request, Role::What])
            && !reading.cued(Role::Instead));
    if is_new_request || schema.classes.is_empty() {
        return Ok(None);
    }
    let numbered = reading
        .criteria
        .first()
        .filter(|_| reading.criteria.len() == 1)
        .and_then(|said| Term::Criterion(said.what.clone()).count());
    let position = reading.referents.iter().find_map(|said| said.what.position()).or(numbered.map(Position::Nth));
    let is_of_records = waiting.options.iter().all(|option| matches!(option.meaning, Meaning::Record(_)));
    let is_suggestion = waiting.options.iter().any(|option| option.meaning == Meaning::Suggestion);
    if let Some(index) = position
        .filter(|_| !is_suggestion || numbered.is_some() || waiting.is_among_wordings())
        .and_then(|position| position.index(waiting.options.len()))
    {
        return Ok(chose(index));
    }
    let wants_record = matches!(waiting.reason, Reason::NoReferent | Reason::NoBaseline)
        || is_of_records && waiting.reason != Reason::NotUnderstood;
    if !wants_record || position.is_some() && waiting.options.is_empty() {
        return Ok(None);
    }
    match name_record(scene, text, reading, waiting) {
        Ok(reply) => Ok(reply),
        Err(Halt::Needs(needs)) => Err(needs),
        Err(Halt::Doubt(again)) => {
            Ok(Some(Reply::Unsure(Clarification { utterance: waiting.utterance.clone(), ..*again })))
        }
    }
}

/// Reads the answer as a description of one of the records on offer, or else of any record.
fn name_record(scene: Scene, text: &str, reading: &Reading, waiting: &Clarification) -> Result<Option<Reply>, Halt> {
    let offered = waiting
        .options
        .iter()
        .filter_map(|option| if let Meaning::Record(entity) = &option.meaning { Some(entity.clone()) } else { None });
    let entities: Vec<Entity> = offered.collect();
    let listing = Listing { offset: 0, total: entities.len(), entities };
    let on_offer = waiting.among.clone().map(Topic::new);
    let mut attempt = Attempt::new(scene, text, reading.clone(), Completion::default());
    if attempt.schema.is_graph() {
        attempt.enter_for_answer(waiting);
    }
    if let Some(topic) = &on_offer {
        (attempt.topic, attempt.shown) = (Some(topic), Some(&listing));
    }
    let span = attempt.whole_text();
    let chosen = |entity: Entity| Some(Reply::Chose(Meaning::Record(entity), String::new()));
    let mut about = Description {
        criteria: reading.criteria.iter().map(|said| said.what.clone()).collect(),
        ..Description::default()
    };
    match reading
        .referents
        .first()
        .map(|said| if let Referent::Typed(_, inner) = &said.what { inner } else { &said.what })
    {
        Some(Referent::Described(said)) => {
            about = Description { criteria: [said.criteria.clone(), about.criteria].concat(), ..said.clone() }
        }
        Some(Referent::Focus(_) | Referent::Set(_)) | None => {}
        Some(Referent::Positions(several)) if several.len() > 1 => return Ok(None),
        Some(pointer) => return attempt.point_at_one(pointer, span).map(chosen),
    }
    if about.criteria.is_empty() {
        return Ok(None);
    }
    let is_plural = about.criteria.iter().any(|said| said.is_plural())
        || reading.cued(Role::Ones)
        || reading.noun.is_some_and(|noun| noun.plural);
    let is_definite = !is_plural
        && (!reading.referents.is_empty()
            || on_offer.is_some()
            || about.criteria.iter().any(|said| attempt.is_name(said)));
    let set = match attempt.fit(&about, span, true)? {
        Fit::One(entity)
            if !is_plural && (is_definite || about.criteria.iter().all(|said| said.values().is_some())) =>
        {
            return Ok(chosen(entity));
        }
        Fit::One(_) => return Ok(None),
        Fit::Several(set) | Fit::Elsewhere(set) => set,
    };
    let waits_for_set = || {
        scene
            .resolver
            .read(&waiting.utterance)
            .readings
            .first()
            .is_some_and(|words| words.referents.iter().any(|said| matches!(said.what, Referent::Set(_))))
    };
    match attempt.only_record(&set)? {
        Ok(entity) if !is_plural => Ok(chosen(entity)),
        Err(2..) if waits_for_set() => {
            let criteria = about.criteria.into_iter().map(|what| Said { what, span: Default::default() }).collect();
            Ok(Some(Reply::Narrows(Completion { criteria, ..Completion::default() })))
        }
        Err(2..) if is_definite => Err(attempt.which_of(&set, span)),
        _ => Ok(None),
    }
}
