//! Sorts what is said of a draft by what it asks for, and dismisses, holds or shows it.

use super::{Halt, Work};
use crate::Waiting;
use crate::action::read::{Clause, FollowUp, Parts, Pointer, Verb};
use crate::action::{Action, ActionState, Step};
use crate::lexicon::Cue;

impl<'a> Work<'a> {
    /// Says whether the words were about a draft.
    pub(super) fn follow_up(&mut self, clause: &Clause) -> Result<bool, Halt> {
        let said = &clause.follow_up;
        if said.verb == Some(Verb::Agenda) && said.is_understood() {
            return Ok(self.list(clause));
        }
        if self.substitute(clause.run)? {
            return Ok(true);
        }
        if let Some(removal) = self.recipient_removal(clause) {
            return self.change(&removal, self.agenda().focused().collect(), removal.follow_up.parts.clone());
        }
        let mut parts = said.parts.clone();
        let mut fitting = self.fitting(said, &mut parts);
        if let Some(chosen) = self.chosen.as_ref().filter(|_| fitting.iter().all(|action| !action.state.is_open())) {
            fitting = chosen.iter().filter_map(|id| self.agenda().get(id)).collect();
        }
        if let Some(some) = self.some_of_batch(said, &parts) {
            self.act.singled_out = true;
            self.take(Step::Show, &some);
            return Ok(true);
        }
        let corrects_target = said.points_at_record() && self.agenda().is_current && self.agenda().focus.len() == 1;
        let is_changing = parts.has_changes()
            || corrects_target
            || said.becomes.is_some()
            || said.dropped.is_some()
            || said.verb == Some(Verb::Edit);
        if clause.request.is_some()
            && !(said.is_understood()
                && fitting.iter().any(|action| action.state.is_open() || !is_changing || parts.adds))
        {
            return Ok(false);
        }
        match said.verb {
            Some(Verb::Show | Verb::Enquire) => self.look(clause, fitting),
            _ if is_changing || said.verb == Some(Verb::Repeat) => self.change(clause, fitting, parts),
            Some(Verb::Approve | Verb::Retry) => self.approve(clause, fitting),
            Some(Verb::Dismiss | Verb::Drop | Verb::Hold) => self.put_off(clause, fitting),
            _ if !said.is_understood() => Ok(false),
            _ if let Some(step) = self.step_again(said).filter(|_| !fitting.is_empty()) => {
                let drafts = self.settle(fitting, said, false)?;
                self.consent(clause, step, &drafts);
                Ok(true)
            }
            _ if said.pointer.as_ref().is_some_and(|pointer| pointer.is_specific()) && said.stance.is_none() => {
                self.look(clause, fitting)
            }
            _ => self.answer(clause, fitting),
        }
    }

    /// Said of a draft with several recipients, "remove Birch" drops one of them and not the draft.
    fn recipient_removal<'r>(&self, clause: &Clause<'r>) -> Option<Clause<'r>> {
        let [draft] = self.agenda().focused().collect::<Vec<_>>()[..] else { return None };
        let mut said = clause.follow_up.clone();
        let is_removal = said.verb == Some(Verb::Drop) && said.pointer.is_none() && draft.brief.recipients.len() > 1;
        said.dropped = Some(said.parts.recipients.pop().filter(|_| is_removal)?);
        Some(Clause { run: clause.run, request: None, follow_up: said })
    }

    /// Asked whether to send several, the user names some of their recipients: "only Birch".
    fn some_of_batch(&self, said: &FollowUp, parts: &Parts) -> Option<Vec<&'a Action>> {
        let is_asked = matches!(self.state.waiting, Some(Waiting::Approval { .. })) && self.agenda().focus.len() > 1;
        let is_bare = said.verb.is_none() && said.is_understood() && !parts.has_details() && !parts.adds;
        let named = parts.recipients.first().filter(|_| is_asked && is_bare)?;
        let some: Vec<_> = self.agenda().focused().filter(|action| self.mentions(action, *named, false)).collect();
        (!some.is_empty()).then_some(some)
    }

    /// "And the task too" does to it what the last turn did to another.
    fn step_again(&self, said: &FollowUp) -> Option<Step> {
        said.pointer.as_ref().filter(|pointer| pointer.names_draft && said.parts.adds && said.stance.is_none())?;
        let last = self.state.turns.last()?;
        [Step::Send, Step::Dismiss].into_iter().find(|step| step.intent() == last.intent)
    }

    /// Whether the words can only be about a draft, or come straight after one.
    pub(super) fn is_pointed(&self, said: &FollowUp) -> bool {
        self.agenda().is_current
            || self.chosen.is_some()
            || said.pointer.as_ref().is_some_and(|pointer| pointer.names_draft)
    }

    pub(super) fn may_mean_records(&self, said: &FollowUp) -> bool {
        !self.is_pointed(said) && said.pointer.as_ref().is_some_and(Pointer::may_mean_records)
    }

    fn list(&mut self, clause: &Clause) -> bool {
        let open: Vec<_> = self.agenda().open().cloned().collect();
        let step = if open.len() == 1 { Step::Show } else { Step::List };
        let is_ours = !self.agenda().actions.is_empty() || !self.is_about_records(clause.run);
        self.act.steps.extend(open.into_iter().map(|action| (step, action)));
        is_ours
    }

    fn look(&mut self, clause: &Clause, fitting: Vec<&'a Action>) -> Result<bool, Halt> {
        let said = &clause.follow_up;
        let pointer = said.pointer.as_ref();
        let asks_if_sent =
            said.verb == Some(Verb::Enquire) && (clause.run.has(Cue::Sent) || clause.run.has(Cue::Approve));
        let is_of_data = pointer.is_some_and(|pointer| pointer.run.units().any(|at| at.after_header().is_some()));
        let is_listed = self.agenda().focus.len() > 1 && self.agenda().is_current;
        let is_position = pointer.is_some_and(|pointer| pointer.is_specific() && !pointer.names_draft) && !is_listed;
        let is_plural_of_data = is_of_data
            && pointer.is_some_and(|pointer| pointer.is_plural && pointer.run.units().any(|at| at.noun().is_some()));
        if !said.is_understood()
            || is_position
            || is_plural_of_data
            || !(self.is_pointed(said) || asks_if_sent && pointer.is_some())
        {
            return Ok(false);
        }
        if fitting.is_empty()
            || is_of_data
                && !self.agenda().is_current
                && !asks_if_sent
                && fitting.iter().all(|action| !action.state.is_open())
        {
            let is_ours =
                !is_of_data && pointer.is_some_and(|pointer| pointer.names_draft) && !self.is_about_records(clause.run);
            return if is_ours { Err(self.nothing_waiting(pointer)) } else { Ok(false) };
        }
        let is_specific = pointer.is_some_and(|pointer| pointer.is_specific());
        let drafts = self.settle(
            fitting,
            said,
            !is_specific || self.agenda().is_current && pointer.is_some_and(|pointer| pointer.action_type.is_none()),
        )?;
        self.take(Step::Show, &drafts);
        Ok(true)
    }

    fn put_off(&mut self, clause: &Clause, fitting: Vec<&'a Action>) -> Result<bool, Halt> {
        let said = &clause.follow_up;
        let pointer = said.pointer.as_ref();
        let has_open = fitting.iter().any(|action| action.state.is_open());
        let is_other_waiting = !self.agenda().is_current && self.state.waiting.is_some();
        let is_sure_verb =
            said.verb == Some(Verb::Dismiss) || said.verb == Some(Verb::Hold) && clause.run.has(Cue::Approve);
        let is_pointed = self.is_pointed(said)
            || has_open
                && !is_other_waiting
                && (is_sure_verb || pointer.is_some_and(|pointer| !pointer.hints.is_empty()));
        if !said.is_understood() || !is_pointed || said.verb == Some(Verb::Hold) && !has_open && pointer.is_none() {
            return Ok(false);
        }
        if fitting.is_empty() {
            let is_ours = said.verb == Some(Verb::Dismiss)
                || !self.is_about_records(clause.run) && pointer.is_some_and(|pointer| pointer.names_draft);
            return if is_ours { Err(self.nothing_waiting(pointer)) } else { Ok(false) };
        }
        let trusts_focus = self.agenda().is_current && pointer.is_none_or(|pointer| !pointer.names_draft)
            || said.verb == Some(Verb::Hold);
        let drafts = self.settle(fitting, said, trusts_focus)?;
        // "Scratch that" may take back only the line that was just added.
        let was_edited = self.state.turns.last().is_some_and(|last| last.intent == Step::Edit.intent());
        let may_mean_line = was_edited
            && pointer.is_some_and(|pointer| pointer.run.word() == "that" && !pointer.names_draft)
            && drafts.iter().any(|draft| !draft.brief.instructions.is_empty());
        // A dismissal cannot be taken back either, so an unsure one only holds the draft.
        let holds =
            said.verb == Some(Verb::Hold) || clause.run.is_doubtful() || may_mean_line || self.may_mean_records(said);
        self.take(if holds { Step::Hold } else { Step::Dismiss }, &drafts);
        Ok(true)
    }

    /// Takes the step with each draft that is not past it, and reports the others.
    pub(super) fn take(&mut self, step: Step, drafts: &[&Action]) {
        for &draft in drafts {
            let may_take = match step {
                Step::Show => true,
                Step::Resend | Step::Dismiss => draft.state.is_open(),
                _ => draft.state.is_waiting(),
            };
            let mut action = draft.clone();
            if may_take && step == Step::Dismiss {
                action.state = ActionState::Dismissed;
            }
            self.act.steps.push((if may_take { step } else { Step::Report }, action));
        }
        if let [only] = drafts {
            self.act.mentioned.extend(only.brief.target.clone().filter(|_| step == Step::Show));
        }
    }
}
