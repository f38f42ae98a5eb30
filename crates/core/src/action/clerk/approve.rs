//! Approvals. Words send a draft only if all of them are understood and none is a hedge; otherwise it is shown again.

use super::select::{narrow, offer};
use super::{Halt, Work};
use crate::action::read::{Clause, Stance, Verb};
use crate::action::{Action, ActionState, ActionType, Step};
use crate::lexicon::Cue;
use crate::{Clarification, Reason, Waiting};

impl<'a> Work<'a> {
    pub(super) fn approve(&mut self, clause: &Clause, mut fitting: Vec<&'a Action>) -> Result<bool, Halt> {
        let (said, agenda) = (&clause.follow_up, self.agenda());
        let pointer = said.pointer.as_ref();
        let has_open = fitting.iter().any(|action| action.state.is_open());
        // Once the conversation has moved on, "email it" and "add them" are about its records.
        let books = has_open && said.implies == Some(ActionType::Meeting);
        let is_about_draft =
            clause.run.has(Cue::Approve) || books || self.is_pointed(said) && (has_open || agenda.is_current);
        if !is_about_draft || !said.is_understood() && (!has_open || pointer.is_none()) {
            return Ok(false);
        }

        // Said again after sending, "send it" means what was sent, and not whatever else is waiting.
        let sent: Vec<_> = agenda.focused().filter(|action| action.state == ActionState::Dispatched).collect();
        let is_vague =
            pointer.is_none_or(|pointer| !pointer.is_specific() && !pointer.is_plural) && said.implies.is_none();
        let is_repeated = is_vague && agenda.is_current && !said.parts.adds && !said.parts.has_changes();
        if is_repeated && !sent.is_empty() && self.chosen.is_none() {
            if has_open {
                self.note("Something else is still waiting; name it to send it.");
            }
            fitting = sent;
        }
        let was_dismissed = |action: &Action| action.state == ActionState::Dismissed;
        if fitting.iter().copied().all(was_dismissed) || !has_open && is_vague && agenda.focused().any(was_dismissed) {
            return Err(self.nothing_waiting(pointer));
        }

        let is_answer =
            said.stance == Some(Stance::Yes) && matches!(self.state.waiting, Some(Waiting::Approval { .. }));
        let is_retry = said.verb == Some(Verb::Retry);
        let drafts = self.settle(fitting, said, is_answer || is_retry)?;
        self.consent(clause, if is_retry { Step::Resend } else { Step::Send }, &drafts);
        Ok(true)
    }

    /// The one way in which words send anything.
    pub(super) fn consent(&mut self, clause: &Clause, step: Step, drafts: &[&Action]) {
        let (said, run) = (&clause.follow_up, clause.run);
        let is_hedged = run.is_hedged() || self.is_choice_hedged;
        // "Try again" with nothing tried may as well ask for a better draft.
        let retries_nothing =
            step == Step::Resend && !run.has(Cue::Approve) && drafts.iter().any(|draft| draft.report.is_none());
        let means_one_of_several = drafts.len() > 1
            && said.pointer.as_ref().is_some_and(|pointer| !pointer.is_plural && pointer.run.has(Cue::One));
        let may_mean_another = self.agenda().pending.is_some() || self.may_mean_records(said);
        let is_sure =
            said.is_understood() && !(is_hedged || retries_nothing || means_one_of_several || may_mean_another);
        if is_sure || drafts.iter().all(|draft| !draft.state.is_open()) {
            return self.take(step, drafts);
        }
        let mut offered = drafts.to_vec();
        if let Some(spared) = said.parts.spared {
            narrow(&mut offered, |draft| !self.mentions(draft, spared, false));
        }
        self.ignore_all(&said.parts.leftover);
        self.note("I have sent nothing yet.");
        self.take(Step::Show, &offered);
    }

    /// A yes or a no with no verb.
    pub(super) fn answer(&mut self, clause: &Clause, mut fitting: Vec<&'a Action>) -> Result<bool, Halt> {
        let said = &clause.follow_up;
        // After small talk, "ok" may be more of it, and "yes" may answer what Segue asked in return.
        let aside = self.state.turns.last().filter(|turn| turn.is_small_talk());
        let is_asked = matches!(self.state.waiting, Some(Waiting::Approval { .. }));
        let is_free = self.state.waiting.is_none();
        fitting.retain(|action| action.state.is_waiting());
        let step = match said.stance {
            _ if fitting.is_empty() => return Ok(false),
            Some(Stance::Yes) if aside.is_some_and(|turn| turn.summary.ends_with('?')) => {
                return Err(self.yes_to_what(&fitting));
            }
            Some(Stance::Yes | Stance::GoAhead) if is_asked => Step::Send,
            Some(Stance::Content) if is_asked && !said.thanks && aside.is_none() => Step::Send,
            None if is_asked && said.parts.waives => Step::Show,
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
        if step.approves() {
            self.consent(clause, step, &drafts);
        } else {
            self.take(step, &drafts);
        }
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
}
