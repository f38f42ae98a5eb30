//! An answer to a question about an action completes what was waiting. Anything else is a new request.

use super::select::narrow;
use super::subject::BLANK;
use super::{Halt, Work};
use crate::action::read::{Clause, FollowUp, LEAD, Parts, Place, Pointer, Request, Run, Setting, Stance};
use crate::action::{Action, ActionId, ActionType, Pending};
use crate::lexicon::{Cue, Role};
use crate::{Choice, Clarification, Entity, Meaning, ReferenceKind, Target, Waiting, fold};

impl<'a> Work<'a> {
    /// Says whether the words were an answer.
    pub(super) fn resume(&mut self, run: Run) -> Result<bool, Halt> {
        let Some(Waiting::Clarification(asked)) = self.state.waiting.as_ref().filter(|_| self.agenda().is_current)
        else {
            return Ok(false);
        };
        let outcome = match &self.agenda().pending {
            Some(pending) => self.complete_pending(run, asked, pending),
            None => self.choose_draft(run, asked),
        };
        if matches!(outcome, Ok(true)) {
            self.uses("waiting clarification");
            self.references.clear();
            self.refer(run, ReferenceKind::Implicit, Some(Target::Earlier(asked.utterance.clone())), "resume");
        }
        self.offered.clear();
        outcome
    }

    fn complete_pending(&mut self, run: Run, asked: &Clarification, pending: &Pending) -> Result<bool, Halt> {
        if gives_up(run) {
            return Err(Halt::Declined);
        }
        let (mut brief, replaces) =
            (pending.brief.clone(), pending.replaces.as_ref().and_then(|id| self.agenda().get(id)));
        let replaces = replaces.filter(|draft| draft.state.is_waiting());
        self.pending = Some(pending.clone());
        if brief.action_type == ActionType::Task && brief.topic.is_none() {
            return self.complete_task(run, pending);
        }
        let request = Request::read(run);
        if request.as_ref().is_some_and(|request| {
            !request.is_soft
                && (request.has_noun
                    || request.parts.has_details()
                    || !request.parts.topic.is_empty()
                    || request.action_type.is_some_and(|own| own != brief.action_type))
        }) {
            self.pending = None;
            return Ok(false);
        }

        let record =
            |option: &Choice| if let Meaning::Record(entity) = &option.meaning { Some(entity.clone()) } else { None };
        self.offered = asked.options.iter().filter_map(record).collect();
        if let Some(chosen) = self
            .by_label(run, asked)
            .or_else(|| self.by_position(run, asked))
            .and_then(record)
            .or_else(|| self.by_class(run))
        {
            return match brief.action_type {
                ActionType::Task => self.assign(&brief, vec![chosen], replaces),
                _ => self.addressees(vec![chosen]).and_then(|parties| self.address(brief, parties, &[], replaces)),
            }
            .map(|()| true);
        }

        let parts = request.map_or_else(|| answer_parts(run), |request| request.parts);
        let Some(&named) =
            parts.recipients.first().filter(|named| parts.leftover.is_empty() && !is_new_request(run, **named))
        else {
            self.pending = None;
            return Ok(false);
        };
        self.take_details(&mut brief, &parts);
        self.take_topic(&mut brief, &parts)?;
        self.pending = Some(Pending { brief: brief.clone(), ..pending.clone() });
        self.readdress(brief, named, replaces).map(|()| true)
    }

    fn complete_task(&mut self, run: Run, pending: &Pending) -> Result<bool, Halt> {
        let is_question = run.plays(&[Role::Which, Role::What, Role::How, Role::Who])
            || run.said().ends_with('?')
            || run.word() == "show";
        if is_question || run.past(&LEAD).is_empty() || Request::read(run).is_some_and(|request| request.is_task()) {
            self.pending = None;
            return Ok(false);
        }
        let mut parts = Parts::new(Setting { is_timed: true, ..Setting::default() });
        parts.read_errand(run.after_word(&["to"]).unwrap_or(run));
        let mut brief = pending.brief.clone();
        self.take_details(&mut brief, &parts);
        self.prepare_task(brief, &[], &parts).map(|()| true)
    }

    fn choose_draft(&mut self, run: Run, asked: &Clarification) -> Result<bool, Halt> {
        if gives_up(run) {
            return Err(Halt::Declined);
        }
        let asks = |at: Run| {
            at.plays(&[Role::Which, Role::What, Role::How, Role::Who]) || at.noun().is_some_and(|(noun, _)| noun.plural)
        };
        if run.units().any(asks)
            && self.by_label(run, asked).is_none()
            && Pointer::read(run).is_none_or(|(pointer, _)| !pointer.names_draft)
        {
            return Ok(false);
        }
        let draft =
            |option: &Choice| if let Meaning::Action(id) = &option.meaning { self.agenda().get(id) } else { None };
        let offered: Vec<_> = asked.options.iter().filter_map(draft).collect();
        let picked = self.by_label(run, asked).or_else(|| self.by_position(run, asked)).and_then(draft);
        let chosen = picked.map_or_else(|| self.drafts_meant(run, &offered), |one| vec![one]);
        let is_all = FollowUp::read(run).pointer.is_some_and(|pointer| pointer.is_plural);
        match chosen[..] {
            [] => return Ok(false),
            [_, _, ..] if !is_all => {
                let Halt::Doubt(again) = self.which_draft(&chosen, None) else { return Ok(false) };
                return Err(Halt::Doubt(Box::new(Clarification { utterance: asked.utterance.clone(), ..*again })));
            }
            _ => {}
        }
        self.is_choice_hedged = run.is_hedged();
        self.chosen = Some(chosen.iter().map(|action| action.id.clone()).collect::<Vec<ActionId>>());
        let waiting = self.clerk.read_text(&asked.utterance);
        Clause::all(waiting.run()).iter().try_fold(false, |is_ours, clause| Ok(self.follow_up(clause)? || is_ours))
    }

    /// "The email", "Birch", "both".
    fn drafts_meant(&self, run: Run, offered: &[&'a Action]) -> Vec<&'a Action> {
        let said = FollowUp::read(run);
        let mut meant = offered.to_vec();
        if said.verb.is_some() {
            return Vec::new();
        }
        if said.is_only_yes() && said.pointer.is_none() {
            return if offered.len() == 1 { meant } else { Vec::new() };
        }
        let at = run.past(&LEAD);
        let (pointer, rest) = Pointer::read(at).map_or((None, at), |(pointer, rest)| (Some(pointer), rest));
        let rest = rest.past(&[Cue::Courtesy, Cue::Thanks, Cue::Recipient, Cue::Topic]);
        let rest = rest
            .after_word(&["the"])
            .and_then(|one| one.after(Cue::One))
            .unwrap_or(rest)
            .past(&[Cue::Recipient, Cue::Topic])
            .trimmed();
        meant.retain(|action| pointer.as_ref().is_none_or(|pointer| self.is_described(action, pointer)));
        narrow(&mut meant, |action| {
            pointer.as_ref().is_some_and(|pointer| pointer.purpose == Some(action.brief.purpose))
        });
        let is_due = |action: &Action| rest.when(false).is_some_and(|(when, _)| self.is_due(action, &when));
        if !rest.is_empty() && !narrow(&mut meant, |action| self.mentions(action, rest, false)) {
            meant.retain(|action| self.mentions(action, rest, true) || is_due(action));
        }
        match pointer {
            Some(Pointer { place: Some(place), .. }) => self.at_place(&meant, place).into_iter().collect(),
            None if rest.is_empty() => Vec::new(),
            _ => meant,
        }
    }

    fn by_label<'c>(&self, run: Run, asked: &'c Clarification) -> Option<&'c Choice> {
        asked.options.iter().find(|option| fold(&option.label) == fold(run.utterance().trim()))
    }

    /// "2", "the second one".
    fn by_position<'c>(&self, run: Run, asked: &'c Clarification) -> Option<&'c Choice> {
        let at = run.past(&[Cue::Correction, Cue::Chat, Cue::No, Cue::Courtesy]);
        let (place, rest) = match at.after_word(&["#", "number", "option"]).unwrap_or(at) {
            number if number.is_number() && number.skip(1).past(&[Cue::Courtesy]).is_empty() => {
                (Place::Nth(number.word().parse().ok()?), number.skip(1))
            }
            at => Place::read(at.after_word(&["the"]).unwrap_or(at))?,
        };
        rest.past(&[Cue::One, Cue::Courtesy, Cue::Thanks]).is_empty().then_some(())?;
        match place {
            Place::Nth(place) => asked.options.get(place.checked_sub(1)?),
            Place::Latest => asked.options.last(),
            Place::Other => None,
        }
    }

    /// "The supplier", where only one of those offered is.
    fn by_class(&self, run: Run) -> Option<Entity> {
        let at = run.past(&LEAD);
        let (noun, rest) = at.after_word(&["the"]).unwrap_or(at).noun()?;
        let mut fitting = self.offered.iter().filter(|one| one.class == self.schema.classes[noun.class].name);
        fitting.next().filter(|_| fitting.next().is_none() && rest.past(&[Cue::One, Cue::Courtesy]).is_empty()).cloned()
    }
}

/// "To Birch, about the delivery", "it's for Birch", "Birch".
fn answer_parts(run: Run) -> Parts {
    let mut parts = Parts::new(Setting::default());
    let at = run.past(&[
        Cue::Correction,
        Cue::Chat,
        Cue::No,
        Cue::Yes,
        Cue::Courtesy,
        Cue::Glue,
        Cue::Recipient,
        Cue::Reschedule,
        Cue::Approve,
    ]);
    if at.may_open_party() || at.len() == 1 && at.is_open_word() && at.after_header().is_none() {
        let (party, rest) = at.party();
        parts.recipients.push(party);
        parts.read(rest);
    }
    parts
}

/// "Customers in Spain" lists them, where "to the customers in Spain" answers.
fn is_new_request(run: Run, named: Run) -> bool {
    let is_bare = named.span().start == run.span().start && !named.starts(Cue::Several) && !named.starts(Cue::Definite);
    let asks_property =
        named.units().any(|at| at.word() == "'s" && at.skip(1).noun().is_none()) && run.said().ends_with('?');
    is_bare && named.units().any(|at| at.noun().is_some_and(|(noun, _)| noun.plural))
        || asks_property
        || named.said().contains(BLANK)
}

/// "Never mind" and "no" drop the question, and leave the drafts as they are.
fn gives_up(run: Run) -> bool {
    let said = FollowUp::read(run);
    let refuses = said.puts_off() || said.verb.is_none() && said.stance == Some(Stance::No) && said.is_understood();
    refuses
        && !said.parts.has_changes()
        && said.pointer.is_none_or(|pointer| !pointer.is_specific() && !pointer.is_plural)
}
