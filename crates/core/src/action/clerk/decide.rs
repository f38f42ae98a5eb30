//! Approving, dismissing, holding and looking at drafts. An approval counts only if every word of it is understood.

use super::select::offer;
use super::{Halt, Work};
use crate::action::read::{Clause, FollowUp, Parts, Stance, Verb};
use crate::action::{Action, ActionState, Step};
use crate::lexicon::Cue;
use crate::{Clarification, Reason, Waiting};

impl<'a> Work<'a> {
    /// Says whether the words were about a draft.
    pub(super) fn follow_up(&mut self, clause: &Clause) -> Result<bool, Halt> {
        let said = &clause.follow_up;
        if said.verb == Some(Verb::Agenda) && said.is_understood() {
            return Ok(self.list(clause));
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
                self.take(step, &drafts);
                Ok(true)
            }
            _ if said.pointer.as_ref().is_some_and(|pointer| pointer.is_specific()) && said.stance.is_none() => {
                self.look(clause, fitting)
            }
            _ => self.answer(said, fitting, &parts),
        }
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

    fn approve(&mut self, clause: &Clause, mut fitting: Vec<&'a Action>) -> Result<bool, Halt> {
        let said = &clause.follow_up;
        let pointer = said.pointer.as_ref();
        let is_plainly_approval =
            clause.run.has(Cue::Approve) || clause.run.has(Cue::Retry) && self.agenda().is_current;
        let has_open = fitting.iter().any(|action| action.state.is_open());
        if !(is_plainly_approval || has_open || self.agenda().is_current)
            || !said.is_understood() && (!has_open || pointer.is_none())
        {
            return Ok(false);
        }
        // Said again after sending, "send it" means what was sent, and not whatever else is waiting.
        let sent: Vec<_> = self.agenda().focused().filter(|action| action.state == ActionState::Dispatched).collect();
        let is_vague =
            pointer.is_none_or(|pointer| !pointer.is_specific() && !pointer.is_plural) && said.implies.is_none();
        if is_vague
            && self.agenda().is_current
            && !sent.is_empty()
            && !said.parts.adds
            && !said.parts.has_changes()
            && self.chosen.is_none()
        {
            if has_open {
                self.note("Something else is still waiting; name it to send it.");
            }
            fitting = sent;
        }
        let was_dismissed = |action: &&Action| action.state == ActionState::Dismissed;
        if fitting.iter().all(was_dismissed)
            || !has_open && is_vague && self.agenda().focused().any(|action| was_dismissed(&action))
        {
            return Err(self.nothing_waiting(pointer));
        }
        let is_answer = said.stance.is_some_and(|stance| stance == Stance::Yes)
            && matches!(self.state.waiting, Some(Waiting::Approval { .. }));
        let drafts = self.settle(fitting, said, is_answer || said.verb == Some(Verb::Retry))?;
        if said.is_understood() {
            self.take(if said.verb == Some(Verb::Retry) { Step::Resend } else { Step::Send }, &drafts);
        } else {
            self.ignore_all(&said.parts.leftover);
            self.note("So I have sent nothing yet.");
            self.take(Step::Show, &drafts);
        }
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
        self.take(if said.verb == Some(Verb::Hold) { Step::Hold } else { Step::Dismiss }, &drafts);
        Ok(true)
    }

    /// A yes or a no with no verb.
    fn answer(&mut self, said: &FollowUp, mut fitting: Vec<&'a Action>, parts: &Parts) -> Result<bool, Halt> {
        let is_asked = matches!(self.state.waiting, Some(Waiting::Approval { .. }));
        let is_free = self.state.waiting.is_none();
        fitting.retain(|action| action.state.is_waiting());
        let step = match said.stance {
            _ if fitting.is_empty() => return Ok(false),
            Some(Stance::Yes | Stance::GoAhead) if is_asked => Step::Send,
            Some(Stance::Content) if is_asked && !said.thanks => Step::Send,
            None if is_asked && parts.waives => Step::Send,
            Some(Stance::GoAhead)
                if is_free
                    && self.agenda().is_current
                    && self.agenda().focused().all(|action| action.state.is_waiting()) =>
            {
                Step::Send
            }
            Some(Stance::No) if is_asked => Step::Hold,
            Some(Stance::Yes | Stance::GoAhead) if is_free => return Err(self.yes_to_what(&fitting)),
            _ => return Ok(false),
        };
        let is_previewed = said.pointer.as_ref().is_none_or(|pointer| !pointer.is_specific() && !pointer.is_plural);
        let drafts = if is_previewed && is_asked {
            self.uses("waiting action");
            self.agenda().focused().collect()
        } else {
            self.settle(fitting, said, true)?
        };
        self.take(step, &drafts);
        Ok(true)
    }

    fn yes_to_what(&self, waiting: &[&Action]) -> Halt {
        let question = match waiting {
            [only] => format!("I have sent nothing. Do you want me to send {}?", only.name()),
            _ => "I have sent nothing. Which of these do you want me to send?".to_owned(),
        };
        match self.doubt(Reason::NoReferent, question, offer(waiting)) {
            Halt::Doubt(asked) => Halt::Doubt(Box::new(Clarification { utterance: "send it".to_owned(), ..*asked })),
            needs => needs,
        }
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
