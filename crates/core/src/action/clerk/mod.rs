//! Resolves what is said of actions against the conversation.
//!
//! One [`Work`] holds the notes of a turn, and its methods are spread over one file for each job.

mod approve;
mod compose;
mod decide;
mod direct;
mod edit;
mod names;
mod party;
mod prepare;
mod resume;
mod select;
mod sentence;
mod subject;

pub use direct::{Details, Refusal, TargetName, Verdict};

use jiff::ZonedDateTime;

use super::read::{Clause, LEAD, Request, Run};
use super::{Act, Action, ActionId, ActionType, Agenda, Pending, Step, Templates, Words};
use crate::english::{capitalised, listed, quoted};
use crate::lexicon::Cue;
use crate::{
    Choice, Clarification, Decision, Entity, Facts, Needs, Reason, Reference, ReferenceKind, Resolution, Resolver,
    Schema, State, Tagged, Target,
};

#[derive(Clone, Copy, Debug)]
pub struct Clerk<'a> {
    pub resolver: Resolver<'a>,
    pub templates: &'a Templates,
    /// The name that signs an email.
    pub sender: Option<&'a str>,
    /// The user's clock and zone.
    pub now: &'a ZonedDateTime,
    /// Random for each turn. The ids of new actions are made from it.
    pub nonce: u128,
}

struct Work<'a> {
    clerk: Clerk<'a>,
    schema: &'a Schema,
    state: &'a State,
    facts: &'a Facts,
    text: &'a str,
    act: Act,
    /// What the next answer completes, should this turn have to ask.
    pending: Option<Pending>,
    /// The records that the waiting question offered.
    offered: Vec<Entity>,
    /// The drafts that the user chose, in answer to "which one?".
    chosen: Option<Vec<ActionId>>,
    is_choice_hedged: bool,
    references: Vec<Reference>,
    context_used: Vec<&'static str>,
    notes: Vec<String>,
    ignored: Vec<String>,
}

enum Halt {
    Needs(Needs),
    Doubt(Box<Clarification>),
    /// The user gave up on the request that was waiting.
    Declined,
}

/// Confidence, on the scale of questions over records.
mod confidence {
    pub const FROM_CONTEXT: f64 = 0.95;
    pub const WITH_IGNORED: f64 = 0.75;
    pub const UNSURE: f64 = 0.3;
}

impl From<Needs> for Halt {
    fn from(needs: Needs) -> Self {
        Self::Needs(needs)
    }
}

impl Clerk<'_> {
    pub fn read(&self, tagged: &Tagged) -> Words {
        Words::new(tagged, self.resolver.domain)
    }

    /// None where the words are not about an action, and so are a question for the records.
    pub fn resolve(&self, words: &Words, state: &State, facts: &Facts) -> Result<Option<Resolution>, Needs> {
        let run = words.run();
        let mut work = Work::new(*self, run.utterance(), state, facts);
        let outcome = match work.resume(run) {
            Ok(false) => work.utterance(run),
            resumed => resumed,
        };
        match outcome {
            Ok(false) => Ok(None),
            outcome => work.conclude(outcome.map(drop)).map(Some),
        }
    }

    fn read_text(&self, text: &str) -> Words {
        self.read(&self.resolver.tag(text))
    }
}

impl<'a> Work<'a> {
    fn new(clerk: Clerk<'a>, text: &'a str, state: &'a State, facts: &'a Facts) -> Self {
        Self {
            schema: clerk.resolver.domain.schema(),
            act: Act { steps: Vec::new(), singled_out: false, mentioned: Vec::new() },
            pending: None,
            offered: Vec::new(),
            chosen: None,
            is_choice_hedged: false,
            references: Vec::new(),
            context_used: Vec::new(),
            notes: Vec::new(),
            ignored: Vec::new(),
            clerk,
            state,
            facts,
            text,
        }
    }

    fn agenda(&self) -> &'a Agenda {
        &self.state.agenda
    }

    /// Says whether the words were about actions.
    fn utterance(&mut self, run: Run) -> Result<bool, Halt> {
        if let Some(request) = run.past(&LEAD).after(Cue::HowTo).and_then(Request::read) {
            return Err(self.how_to(&request));
        }
        let mut is_ours = false;
        for clause in Clause::all(run) {
            match self.clause(&clause) {
                Ok(true) => is_ours = true,
                Ok(false) => self.ignore(clause.run),
                // Asking would lose what the earlier clauses did.
                Err(Halt::Doubt(_)) if is_ours && self.pending.take().is_some() => self.ignore(clause.run),
                Err(halt) => return Err(halt),
            }
        }
        if is_ours { Ok(true) } else { self.excused_follow_up(run) }
    }

    fn excused_follow_up(&mut self, run: Run) -> Result<bool, Halt> {
        let has_drafts = self.agenda().open().next().is_some();
        let Some((clause, excuse)) = has_drafts.then(|| Clause::after_excuse(run)).flatten() else { return Ok(false) };
        let is_question = excuse.units().any(|at| at.is_name() || at.noun().is_some()) && self.is_about_records(excuse);
        self.ignored.clear();
        Ok(!is_question && self.is_pointed(&clause.follow_up) && self.follow_up(&clause)?)
    }

    fn clause(&mut self, clause: &Clause) -> Result<bool, Halt> {
        let may_follow_up = clause.request.as_ref().is_none_or(|request| request.is_soft);
        if may_follow_up && self.follow_up(clause)? {
            return Ok(true);
        }
        clause.request.as_ref().map_or(Ok(false), |request| self.prepare(request).map(|()| true))
    }

    fn how_to(&self, request: &Request) -> Halt {
        let example = match request.action_type {
            Some(ActionType::Task) => "create a task to call them by Friday",
            Some(ActionType::Meeting) => "schedule a meeting with them on Friday at 2pm",
            Some(ActionType::Message) => "message the team about the deadline",
            Some(ActionType::Email) | None => "email them about the deadline",
        };
        let question = format!(
            "Ask for it, as in {}, and I will show you a draft to approve. What would you like?",
            quoted(example)
        );
        self.doubt(Reason::NotUnderstood, question, Vec::new())
    }

    fn conclude(mut self, outcome: Result<(), Halt>) -> Result<Resolution, Needs> {
        self.references.sort_by_key(|reference| reference.position);
        let (decision, resolved, confidence) = match outcome {
            Err(Halt::Needs(needs)) => return Err(needs),
            Err(Halt::Declined) => (Decision::Decline, self.text.to_owned(), confidence::FROM_CONTEXT),
            Err(Halt::Doubt(asked)) => {
                (self.notes, self.ignored) = (Vec::new(), Vec::new());
                (
                    Decision::ClarifyAction(*asked, self.pending.take().map(Box::new)),
                    self.text.to_owned(),
                    confidence::UNSURE,
                )
            }
            Ok(()) => {
                let confidence = if self.context_used.is_empty() { 1.0 } else { confidence::FROM_CONTEXT };
                let confidence = if self.ignored.is_empty() { confidence } else { confidence::WITH_IGNORED };
                let resolved = self.standalone();
                (Decision::Act(self.act), resolved, confidence)
            }
        };
        let Self { references, context_used, notes, ignored, text, .. } = self;
        Ok(Resolution {
            resolved,
            confidence,
            references,
            context_used,
            notes,
            ignored,
            ..Resolution::plain(text, decision)
        })
    }

    /// The words themselves, unless they leaned on the conversation.
    fn standalone(&self) -> String {
        if self.context_used.is_empty() || self.act.steps.is_empty() {
            return self.text.to_owned();
        }
        let sentence = |(step, action): &(Step, Action)| {
            let verb = match step {
                Step::Prepare => "prepare",
                Step::Edit => "change",
                Step::Show | Step::List | Step::Report => "show",
                Step::Hold => "keep",
                Step::Dismiss => "dismiss",
                Step::Send | Step::Resend => "send",
            };
            let topic = action.brief.topic.as_ref().filter(|_| !action.brief.recipients.is_empty());
            format!("{verb} {}{}", action.name(), topic.map(|topic| format!(" about {topic}")).unwrap_or_default())
        };
        capitalised(&listed(&self.act.steps.iter().map(sentence).collect::<Vec<_>>(), "and"))
    }

    fn doubt(&self, reason: Reason, question: String, options: Vec<Choice>) -> Halt {
        let utterance = self.text.to_owned();
        Halt::Doubt(Box::new(Clarification { utterance, question, reason, options, among: None, settled: Vec::new() }))
    }

    fn uses(&mut self, context: &'static str) {
        if !self.context_used.contains(&context) {
            self.context_used.push(context);
        }
    }

    fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn ignore(&mut self, run: Run) {
        self.ignored.push(run.trimmed().said());
    }

    /// Words that stand next to each other are reported as one phrase.
    fn ignore_all(&mut self, leftover: &[Run]) {
        let phrases = leftover.chunk_by(|a, b| b.span().start <= a.span().end + 1);
        let said = |phrase: &[Run]| phrase[0].span().to(phrase[phrase.len() - 1].span()).of(phrase[0].utterance());
        self.ignored.extend(phrases.map(said));
    }

    /// Words that were read again from an earlier turn have no place in this one's text.
    fn refer(&mut self, run: Run, kind: ReferenceKind, target: Option<Target>, rule: &'static str) {
        if run.utterance() == self.text && !run.is_empty() {
            self.references.push(run.span().reference(self.text, kind, target, rule));
        }
    }

    /// Whether the words make a question of their own over the records.
    fn is_about_records(&self, run: Run) -> bool {
        let utterance = self.clerk.resolver.read_tokens(run.utterance(), run.tokens());
        utterance.readings.first().is_some_and(|reading| reading.has_content() && reading.unknown.is_empty())
    }
}
