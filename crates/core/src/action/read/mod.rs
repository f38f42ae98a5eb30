//! Reads words as a request for an action or a follow-up to one. It knows the data's names, but not the conversation.
//!
//! Each construction is a function from a [`Run`] of words to what it found and the run that is left.

mod follow_up;
mod free_text;
mod head;
mod hedge;
mod parts;
mod party;
mod pointer;
mod request;
mod run;
mod time;
mod words;

pub(super) use follow_up::{FollowUp, Stance, Verb};
pub(super) use free_text::{Manner, Saying};
pub(super) use parts::{Parts, Setting};
pub(super) use pointer::{Place, Pointer};
pub(super) use request::{LEAD, Request};
pub(super) use run::Run;
pub use words::Words;

use crate::lexicon::Cue;

/// The ways to read one part of an utterance. The conversation decides between them.
pub(super) struct Clause<'a> {
    pub run: Run<'a>,
    pub request: Option<Request<'a>>,
    pub follow_up: FollowUp<'a>,
}

impl<'a> Clause<'a> {
    const MOST: usize = 4;

    /// "Send the email and cancel the meeting" is two.
    pub fn all(mut run: Run<'a>) -> Vec<Self> {
        if let Some(only) = Self::put_off_with_reason(run) {
            return vec![only];
        }
        let mut clauses = Vec::new();
        while let Some((first, rest)) = Self::split(run).filter(|_| clauses.len() + 1 < Self::MOST) {
            clauses.push(first);
            run = rest;
        }
        clauses.push(Self::of(run));
        clauses
    }

    /// A follow-up, and the excuse before it: "she is away then, try Monday".
    pub fn after_excuse(run: Run<'a>) -> Option<(Self, Run<'a>)> {
        Self::halves(run).find_map(|(first, mut last)| {
            let said = &mut last.follow_up;
            let edits = said.is_understood() && said.parts.has_changes() && last.request.is_none();
            (edits || said.decides()).then_some(())?;
            // What seems an excuse may be a condition, so an approval after one is put to the user again.
            said.parts.leftover.extend((!edits && !said.puts_off()).then_some(first.run));
            Some((last, first.run))
        })
    }

    /// "Not yet, I must ask my boss", "forget it, he is here".
    fn put_off_with_reason(run: Run<'a>) -> Option<Self> {
        let is_reason = |last: &Self| {
            let is_request = last.request.as_ref().is_some_and(|request| request.has_noun);
            last.run.starts(Cue::Speaker)
                && !is_request
                && !last.run.units().any(|at| at.is_name() || at.noun().is_some())
        };
        run.past(&LEAD).after_any(&[Cue::Hold, Cue::Dismiss, Cue::Drop])?;
        Self::halves(run).find(|(first, last)| first.follow_up.puts_off() && is_reason(last)).map(|(first, _)| first)
    }

    /// The two sides of each of the first few punctuation marks.
    fn halves(run: Run<'a>) -> impl Iterator<Item = (Self, Self)> {
        let stops = run.units().skip(1).filter(|at| at.after_stop().is_some()).take(Self::MOST);
        stops.map(move |stop| (Self::of(run.up_to(stop)), Self::of(stop.past(&[]))))
    }

    fn of(run: Run<'a>) -> Self {
        Self { run, request: Request::read(run), follow_up: FollowUp::read(run) }
    }

    fn split(run: Run<'a>) -> Option<(Self, Run<'a>)> {
        let joints = run.units().skip(1).filter(|at| at.past_joints().len() < at.len());
        joints.take(Self::MOST * 2).find_map(|joint| {
            let first = Self::of(run.up_to(joint));
            let rest = joint.past_joints();
            (first.may_end() && first.is_followed_by(&Self::of(rest))).then_some((first, rest))
        })
    }

    /// Dictated words run on to the end, whatever they say.
    fn may_end(&self) -> bool {
        match &self.request {
            Some(request) if !request.is_soft => request.parts.sayings.is_empty(),
            _ => self.follow_up.decides() && self.follow_up.pointer.is_some() || self.follow_up.is_only_yes(),
        }
    }

    fn is_followed_by(&self, next: &Self) -> bool {
        let is_task = self.request.as_ref().is_some_and(|request| request.is_task() && !request.is_soft);
        match &next.request {
            Some(request) if !request.is_soft => {
                // "Yes, email Birch" may only be the same request over again.
                let is_apart = !self.follow_up.is_only_yes() || next.run.has(Cue::Too) || request.is_task();
                let is_restated = request.parts.recipients.is_empty()
                    && self.request.as_ref().is_some_and(|own| !own.has_noun && own.action_type == request.action_type);
                request.preamble.is_empty() && !is_restated && is_apart && (request.has_noun || !is_task)
            }
            _ => {
                let is_named = next.follow_up.pointer.as_ref().is_some_and(Pointer::is_specific);
                next.follow_up.decides() && is_named && self.follow_up.decides()
            }
        }
    }
}
