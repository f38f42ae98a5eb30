//! Changes to a draft, and the same action again for someone else.

use super::party::Party;
use super::{Halt, Work};
use crate::Entity;
use crate::action::read::{Clause, FollowUp, LEAD, Parts, Run, Verb};
use crate::action::{Action, ActionType, Brief, Pending, Step};
use crate::english::listed;
use crate::lexicon::Cue;
use crate::text::{stem, words};

const WHAT_CAN_CHANGE: &str =
    "I can change the recipient, the topic, the time and the urgency, and add or drop what it says.";

impl<'a> Work<'a> {
    /// Says whether the words were about a draft.
    pub(super) fn change<'r>(
        &mut self,
        clause: &Clause<'r>,
        mut fitting: Vec<&'a Action>,
        mut parts: Parts<'r>,
    ) -> Result<bool, Halt> {
        let mut said = clause.follow_up.clone();
        if let Some(pointer) = said.pointer.take_if(|_| clause.follow_up.points_at_record()) {
            parts.recipients.push(pointer.run);
            fitting = self.agenda().focused().collect();
        }
        let opens_with_and =
            clause.run.word() == "and" && said.verb.is_none() && said.pointer.is_none() && clause.run.skip(1).is_name();
        let is_ellipsis =
            said.pointer.is_none() && clause.run.past(&[Cue::LeadIn]).after(Cue::Show).is_some() || opens_with_and;
        if !parts.recipients.is_empty()
            && (said.verb == Some(Verb::Repeat) || parts.adds && !parts.corrects || is_ellipsis)
        {
            return self.repeat(&said, &parts, is_ellipsis);
        }
        if !self.is_change(clause, &said, &parts, &fitting) {
            return Ok(false);
        }
        if fitting.is_empty() {
            return Err(self.nothing_waiting(said.pointer.as_ref()));
        }
        let trusts_focus = said.pointer.as_ref().is_none_or(|pointer| !pointer.names_draft) || self.agenda().is_current;
        let drafts = self.settle(fitting, &said, trusts_focus)?;
        // Among words that are not understood, a name is no new recipient: "send it if Ann agrees".
        if parts
            .recipients
            .first()
            .is_some_and(|named| parts.leftover.iter().any(|word| word.span().start < named.span().start))
        {
            parts.leftover.append(&mut parts.recipients);
            parts.leftover.sort_by_key(|words| words.span().start);
        }
        self.ignore_all(&parts.leftover);
        if matches!(said.verb, Some(Verb::Approve)) || parts.waives {
            self.note("A change needs a new approval.");
        }
        for draft in &drafts {
            match draft.state.is_waiting() {
                true => self.edit(draft, &said, &parts, drafts.len() == 1)?,
                false => self.take(Step::Report, &[draft]),
            }
        }
        Ok(true)
    }

    /// Weighs the words as an edit against the words as a question over the records.
    fn is_change(&self, clause: &Clause, said: &FollowUp, parts: &Parts, fitting: &[&Action]) -> bool {
        let is_named = said.pointer.as_ref().is_some_and(|pointer| pointer.names_draft);
        let is_open = fitting.iter().any(|action| action.state.is_open());
        let has_verb = said.verb.is_some() || said.pointer.is_some();
        let is_current = self.agenda().is_current || self.chosen.is_some();
        if let Some(dropped) = said.dropped {
            return is_current
                && fitting.iter().any(|draft| draft.state.is_waiting() && without(&draft.brief, dropped).is_some());
        }
        if !parts.leftover.is_empty() {
            let is_aimed = said.verb.is_some() && said.pointer.is_some() && is_open && (is_current || is_named);
            // "Thinking it over, it is not urgent": nothing in it could be a question.
            let is_idle = is_current && is_open && parts.has_details() && !clause.run.units().any(Run::is_of_data);
            let is_question = || self.is_about_records(clause.run);
            return is_aimed && (is_named || parts.has_details() || !is_question()) || is_idle && !is_question();
        }
        let is_marked = parts.recipients.first().is_some_and(|named| {
            clause
                .run
                .units()
                .any(|at| at.after_word(&["to", "with"]).is_some_and(|rest| rest.span().start == named.span().start))
        });
        let stands_alone = parts.has_details() || !parts.copies.is_empty() || parts.corrects || is_marked;
        match (is_current, is_open) {
            _ if is_named => is_open || is_current || said.verb.is_some() && !self.is_about_records(clause.run),
            (true, true) => {
                has_verb && (said.pointer.is_some() || parts.has_changes())
                    || stands_alone
                    || clause.run.trimmed().is(Cue::Edit)
            }
            (true, false) => !fitting.is_empty() && said.pointer.is_some() && parts.has_changes(),
            (false, true) => {
                let dictates =
                    parts.sayings.first().is_some_and(|saying| ["mention", "say"].contains(&saying.said.word()));
                said.verb.is_some()
                    && said.pointer.is_some()
                    && (parts.has_details() || is_marked && clause.run.has(Cue::Approve))
                    || dictates
            }
            (false, false) => false,
        }
    }

    fn edit(&mut self, draft: &'a Action, said: &FollowUp, parts: &Parts, is_alone: bool) -> Result<(), Halt> {
        let mut brief =
            said.dropped.and_then(|dropped| without(&draft.brief, dropped)).unwrap_or_else(|| draft.brief.clone());
        if let Some(action_type) = said.becomes.or(parts.medium.filter(|_| !brief.action_type.is_timed())) {
            convert(&mut brief, action_type);
        }
        if parts.replaces && !parts.sayings.is_empty() {
            brief.instructions.clear();
        }
        self.take_details(&mut brief, parts);
        self.take_topic(&mut brief, parts)?;
        let copies = self.copies(parts)?;
        brief.recipients.extend(
            copies.iter().filter(|_| brief.action_type != ActionType::Task).map(|party| party.recipient.clone()),
        );

        let named = parts.recipients.last().copied();
        let is_unaddressed = brief.recipients.is_empty() && brief.action_type != ActionType::Task;
        self.pending = Some(Pending { brief: brief.clone(), replaces: Some(draft.id.clone()) });
        match named {
            Some(named) if is_alone => self.readdress(brief, named, Some(draft)),
            None if is_unaddressed => {
                let target = brief.target.clone().ok_or_else(|| self.who(""))?;
                let parties = self.addressees(vec![target])?;
                self.address(brief, parties, &[], Some(draft))
            }
            _ if brief == draft.brief => {
                named.into_iter().for_each(|named| self.ignore(named));
                self.note(if parts.has_details() { "It is so already." } else { WHAT_CAN_CHANGE });
                self.pending = None;
                self.take(Step::Show, &[draft]);
                Ok(())
            }
            _ => self.draft(vec![brief], Some(draft)),
        }
    }

    /// "Change £40 to £45", where the draft that was just shown has those words from the user.
    pub(super) fn substitute(&mut self, run: Run) -> Result<bool, Halt> {
        let shown: Vec<_> = self.agenda().focused().filter(|_| self.agenda().is_current).collect();
        let (&[draft], Some(start)) = (&shown[..], run.past(&LEAD).after(Cue::Substitute)) else { return Ok(false) };
        let Some(joint) = start.units().skip(1).find(|at| at.after_word(&["to", "with"]).is_some()) else {
            return Ok(false);
        };
        let (old, new) = (start.up_to(joint).trimmed(), joint.skip(1).trimmed());
        if !draft.state.is_waiting()
            || new.is_empty()
            || old.is_empty()
            || old.after_any(&[Cue::It, Cue::Them, Cue::Definite]).is_some()
        {
            return Ok(false);
        }
        let mut brief = draft.brief.clone();
        for text in brief.instructions.iter_mut().flat_map(|one| [&mut one.said, &mut one.sentence]) {
            *text = with_words_replaced(text, &old.said(), &new.said());
        }
        if brief == draft.brief {
            return Ok(false);
        }
        self.uses("waiting action");
        self.draft(vec![brief], Some(draft)).map(|()| true)
    }

    /// Drafts the brief for whoever the words mean.
    pub(super) fn readdress(&mut self, brief: Brief, named: Run, replaces: Option<&Action>) -> Result<(), Halt> {
        if brief.action_type == ActionType::Task {
            let records = self.pronoun(named)?.map_or_else(|| self.records(named), Ok)?;
            return self.assign(&brief, records, replaces);
        }
        let mut parties = self.parties(named, Some(brief.action_type))?;
        // An address for a record that has none is that record's.
        if let ([party @ Party { record: None, .. }], Some(old)) = (&mut parties[..], brief.recipients.first())
            && party.recipient.address.is_some()
            && old.address.is_none()
            && replaces.is_some()
        {
            (party.record, party.recipient.name, party.recipient.contact) =
                (brief.target.clone(), old.name.clone(), old.contact.clone());
        }
        self.address(forgetting_target(brief, &parties), parties, &[], replaces)
    }

    /// "Same for Birch". Someone added to a waiting meeting joins it.
    fn repeat(&mut self, said: &FollowUp, parts: &Parts, is_ellipsis: bool) -> Result<bool, Halt> {
        let model = self.agenda().focused().next().filter(|_| self.is_pointed(said) && parts.leftover.is_empty());
        let (Some(model), Some(&named)) = (model, parts.recipients.last()) else { return Ok(false) };
        let is_peer = |found: &Entity| model.brief.target.as_ref().is_some_and(|target| target.class == found.class);
        if is_ellipsis && !self.named(named)?.iter().any(is_peer) {
            return Ok(false);
        }
        self.uses("last action");
        let mut brief = model.brief.clone();
        self.take_details(&mut brief, parts);
        self.take_topic(&mut brief, parts)?;
        self.pending = Some(Pending { brief: brief.clone(), replaces: None });
        if brief.action_type == ActionType::Meeting
            && model.state.is_waiting()
            && said.verb != Some(Verb::Repeat)
            && !is_ellipsis
        {
            let joining = self.parties(named, Some(ActionType::Meeting))?;
            brief.recipients.extend(joining.into_iter().map(|party| party.recipient));
            return self.draft(vec![brief], Some(model)).map(|()| true);
        }
        self.readdress(brief, named, None).map(|()| true)
    }
}

/// A topic that only names the old recipient's own records is no topic for a new one.
fn forgetting_target(mut brief: Brief, parties: &[Party]) -> Brief {
    let names: Vec<_> = brief.about.iter().map(|one| one.label.clone()).collect();
    let is_same = parties.iter().any(|party| party.record == brief.target);
    let is_led_elsewhere = parties.iter().any(|party| !party.about.is_empty());
    brief
        .topic
        .take_if(|topic| brief.target.is_some() && !is_same && is_led_elsewhere && *topic == listed(&names, "and"));
    brief
}

fn convert(brief: &mut Brief, action_type: ActionType) {
    if action_type == ActionType::Task {
        let name = brief.recipients.first().map(|first| first.name.clone());
        brief.topic = brief.topic.take().or(name);
        brief.recipients.clear();
    }
    brief.action_type = action_type;
}

/// The brief without the part that the words name, if it has one.
fn without(brief: &Brief, dropped: Run) -> Option<Brief> {
    let mut left = brief.clone();
    let dropped = dropped.after(Cue::Passage).unwrap_or(dropped);
    let telling: Vec<_> = dropped
        .units()
        .filter(|at| at.is_open_word() && !at.starts(Cue::Courtesy) && !["bit", "part", "line"].contains(&at.word()))
        .map(|at| stem(at.word()))
        .collect();
    let holds = |text: &str| {
        !telling.is_empty() && telling.iter().all(|wanted| words(text).iter().any(|word| stem(word) == *wanted))
    };
    if dropped.starts(Cue::Deadline) && brief.action_type != ActionType::Meeting && brief.due.is_some() {
        (left.due, left.time_reference) = (None, None);
    } else if dropped.has(Cue::Latest) && dropped.units().any(|at| ["line", "sentence"].contains(&at.word())) {
        left.instructions.pop();
    } else if brief.instructions.iter().any(|one| holds(&one.said)) {
        left.instructions.retain(|one| !holds(&one.said));
    } else if let Some(place) = brief.recipients.iter().position(|one| brief.recipients.len() > 1 && holds(&one.name)) {
        left.recipients.remove(place);
        // The first is the target, whose records are no business of the others.
        if place == 0 {
            (left.target, left.about) = (None, Vec::new());
        }
    } else if brief.action_type != ActionType::Task && brief.topic.as_deref().is_some_and(holds) {
        (left.topic, left.about) = (None, Vec::new());
    }
    (left != *brief).then_some(left)
}

/// The "4" of "change 4 to 5" is not that of "£400".
fn with_words_replaced(text: &str, old: &str, new: &str) -> String {
    let is_whole = |at: &usize| {
        !text[..*at].ends_with(char::is_alphanumeric) && !text[at + old.len()..].starts_with(char::is_alphanumeric)
    };
    match text.match_indices(old).map(|(at, _)| at).find(is_whole) {
        Some(at) => [&text[..at], new, &text[at + old.len()..]].concat(),
        None => text.to_owned(),
    }
}
