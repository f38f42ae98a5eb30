//! Actions from a program's own controls, which give fields and not a sentence.

use super::{Clerk, Halt, Work};
use crate::action::read::{Parts, Setting};
use crate::action::{ActionId, ActionState, ActionType, Brief, Due, Instruction, Pending, Purpose, Step, Urgency};
use crate::lexicon::Cue;
use crate::{ClassName, Decision, Entity, Facts, Needs, Query, Reason, RecordId, Resolution, State};

#[derive(Clone, Debug)]
pub struct Details {
    pub action_type: ActionType,
    pub target: Option<TargetName>,
    pub purpose: Purpose,
    /// What to say, or what a task is to do.
    pub instructions: Option<String>,
    /// In words, or RFC 3339.
    pub time_reference: Option<String>,
    pub urgency: Urgency,
}

#[derive(Clone, Debug)]
pub enum TargetName {
    /// A name, an address or a reference such as "the second one".
    Words(String),
    Record(ClassName, RecordId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Approve,
    /// Approves although an earlier attempt may have arrived.
    Resend,
    Dismiss,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchAction,
    /// The action has changed, and is now at this revision.
    Stale(u32),
    Dismissed,
    Invalid(String),
}

impl Clerk<'_> {
    /// Prepares an action, or asks for its target.
    pub fn prepare(
        &self,
        details: &Details,
        state: &State,
        facts: &Facts,
    ) -> Result<Result<Resolution, Refusal>, Needs> {
        let text = format!("prepare {}", details.action_type.name());
        let mut work = Work::new(*self, &text, state, facts);
        let mut brief = Brief { purpose: details.purpose, urgency: details.urgency, ..Brief::new(details.action_type) };
        if let Some(said) = &details.time_reference {
            if !work.take_time(&mut brief, said) {
                return Ok(Err(Refusal::Invalid(format!("\"{said}\" is not a time that Segue can read"))));
            }
            brief.time_reference = Some(said.clone());
        }
        let record = match &details.target {
            Some(TargetName::Record(class, id)) => {
                let set = Query::of_ids(class.clone(), vec![id.clone()]);
                let found = if work.schema.class(class).is_some() { facts.records(&set)?.items.first() } else { None };
                let Some(found) = found else {
                    return Ok(Err(Refusal::Invalid(format!("{class} has no record \"{id}\""))));
                };
                Some(found.entity.clone())
            }
            _ => None,
        };
        let outcome = work.prepare_details(brief, details, record);
        work.conclude(outcome).map(Ok)
    }

    /// `revision` is the one that the user saw.
    pub fn decide(
        &self,
        id: &str,
        revision: Option<u32>,
        verdict: Verdict,
        state: &State,
    ) -> Result<Resolution, Refusal> {
        let action = ActionId::parse(id).and_then(|id| state.agenda.get(&id)).ok_or(Refusal::NoSuchAction)?;
        if revision.is_some_and(|revision| revision != action.revision) {
            return Err(Refusal::Stale(action.revision));
        }
        let (verb, step) = match verdict {
            Verdict::Dismiss => ("dismiss", Step::Dismiss),
            _ if action.state == ActionState::Dismissed => return Err(Refusal::Dismissed),
            Verdict::Approve => ("approve", Step::Send),
            Verdict::Resend => ("resend", Step::Resend),
        };
        let (text, facts) = (format!("{verb} {}", action.name()), Facts::default());
        let mut work = Work::new(*self, &text, state, &facts);
        work.take(step, &[action]);
        Ok(Resolution::plain(&text, Decision::Act(work.act)))
    }
}

impl Work<'_> {
    /// Says whether the words are a time, and nothing else.
    fn take_time(&mut self, brief: &mut Brief, said: &str) -> bool {
        if let Ok(moment) = said.parse::<jiff::Timestamp>() {
            let at = moment.to_zoned_datetime(self.clerk.now.time_zone().clone());
            brief.due = (at.year() > 0).then_some(Due { at, has_time: true });
            return brief.due.is_some();
        }
        let words = self.clerk.read_text(said);
        let when = words.run().trimmed().when(true).filter(|(_, rest)| rest.is_empty());
        when.is_some_and(|(when, _)| {
            brief.minutes = when.minutes.unwrap_or(brief.minutes);
            self.schedule(brief, &when)
        })
    }

    fn prepare_details(&mut self, mut brief: Brief, details: &Details, record: Option<Entity>) -> Result<(), Halt> {
        let is_task = brief.action_type == ActionType::Task;
        if let Some(said) = details.instructions.as_deref().map(str::trim).filter(|said| !said.is_empty()) {
            let words = self.clerk.read_text(said);
            let run = words.run();
            let mut parts = Parts::new(Setting::default());
            if run.after_any(&[Cue::Topic, Cue::State, Cue::Mention, Cue::Ask]).is_some() {
                parts.read(run);
            }
            if is_task {
                brief.topic = Some(said.to_owned());
            } else if parts.has_changes()
                && parts.leftover.is_empty()
                && parts.recipients.is_empty()
                && parts.when.is_none()
            {
                parts.urgency = None;
                self.take_details(&mut brief, &parts);
                self.take_topic(&mut brief, &parts)?;
            } else {
                brief.instructions.push(Instruction { said: said.to_owned(), sentence: said.to_owned() });
            }
        }
        self.pending = Some(Pending { brief: brief.clone(), replaces: None });
        match (record, &details.target) {
            (Some(record), _) if is_task => self.assign(&brief, vec![record], None),
            (Some(record), _) => {
                self.addressees(vec![record]).and_then(|parties| self.address(brief, parties, &[], None))
            }
            (None, Some(TargetName::Words(named))) if !named.trim().is_empty() => {
                self.readdress(brief, self.clerk.read_text(named).run(), None)
            }
            _ if is_task && brief.topic.is_some() => self.assign(&brief, Vec::new(), None),
            _ if is_task => Err(self.doubt(Reason::NoReferent, "What is the task?".to_owned(), Vec::new())),
            _ => Err(self.who("")),
        }
    }
}
