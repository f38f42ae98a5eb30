//! A fragment that asks the last question again, of something new.

use super::question::Draft;
use super::{Attempt, Halt};
use crate::lexicon::Role;
use crate::{Ask, Course, Output, Topic};

impl Attempt<'_> {
    /// With nothing asked, a fragment asks the last question again, of its new subject.
    pub(super) fn repeated(&mut self, draft: &mut Draft, previous: Option<&Topic>) -> Result<Ask, Halt> {
        let plain = Ask::of(if draft.subject.is_some() { Output::Record } else { Output::List });
        let Some(topic) = previous else { return Ok(plain) };
        let reading = &self.reading;
        let is_cued = reading.cued(Role::WhatAbout) || reading.opening.has(Role::And);
        let wants_records = reading.cued_any(&[Role::Details, Role::Which])
            || reading.cued(Role::Show) && !reading.cued(Role::Same)
            || reading.cued(Role::Request) && !is_cued;
        let is_substitution = reading.degrees.is_empty()
            && !reading.reorders()
            && reading.top.is_none()
            && reading.unknown.len() <= reading.criteria.len();
        let is_new = draft.course == Course::Fresh && !draft.is_named && !self.plan.is_parallel;
        if wants_records || !is_substitution || is_new {
            return Ok(plain);
        }
        let changes_set = !reading.criteria.is_empty()
            || !reading.removals.is_empty()
            || reading.negates_previous.is_some()
            || self.plan.is_parallel;
        let repeats = match &topic.asked {
            Ask { pick: Some(_), .. } => {
                draft.subject.is_none()
                    && !draft.is_named
                    && changes_set
                    && (is_cued && !reading.cued(Role::Ones)
                        || reading.cued(Role::WhatAbout)
                        || draft.replaced && reading.criteria.len() == 1)
            }
            Ask { output: Output::Measure(_) | Output::Group(..) | Output::Leader(..), .. } => {
                let never_listed = topic.shown.is_none();
                draft.subject.is_none()
                    && !draft.is_named
                    && changes_set
                    && (reading.cued(Role::WhatAbout)
                        || never_listed
                        || reading.cued(Role::QuestionMark)
                            && draft.replaced
                            && !reading.cued_any(&[Role::Ones, Role::Something])
                        || is_cued && (draft.replaced || topic.shown.is_none()))
            }
            Ask { output: Output::Properties(_) | Output::Whether(_), .. } => {
                let is_asking = is_cued
                    || draft.is_named
                    || self.plan.wants_one
                    || reading.cued_any(&[Role::QuestionMark, Role::Instead]);
                if is_asking && draft.subject.is_none() && changes_set && (draft.is_named || topic.shown.is_none()) {
                    draft.subject = self.single_out(draft)?;
                }
                is_asking && draft.subject.is_some()
            }
            _ => false,
        };
        if repeats {
            self.uses("last question");
        }
        Ok(if repeats { topic.asked.clone() } else { plain })
    }
}
