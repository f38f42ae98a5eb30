//! Turns that ask nothing new of the records: small talk, yes and no, starting over, help.

use super::{Attempt, Halt};
use crate::english::{listed, quoted};
use crate::lexicon::{Grade, Role, Roles};
use crate::{Condition, Course, Decision, Question, ReferenceKind, Target, Waiting};

impl Attempt<'_> {
    pub(super) fn decide(&mut self) -> Result<Decision, Halt> {
        if let Some(decision) = self.aside() {
            return Ok(decision);
        }
        if self.schema.classes.is_empty() {
            return Err(self.without_data());
        }
        if let Some(decision) = self.change_shortlist()? {
            return Ok(decision);
        }
        match self.turn_page()? {
            Some(decision) => Ok(decision),
            None => self.question().map(Decision::Ask),
        }
    }

    fn aside(&mut self) -> Option<Decision> {
        let reading = &self.reading;
        let relates = self.schema.is_graph()
            && (reading.noun.is_some()
                || !reading.links.is_empty() && reading.cued_any(&[Role::Who, Role::What, Role::More]))
            && !reading.referents.is_empty();
        if reading.has_content()
            || reading.page.is_some()
            || relates
            || reading.cued(Role::Save) && self.focus.is_some()
        {
            return None;
        }
        let is_plain = reading.unknown.is_empty();
        Some(match &self.state.waiting {
            _ if reading.cued(Role::Reset) && !(reading.noun.is_some() && reading.cued(Role::Show)) => {
                let has_drafts = self.state.agenda.open().next().is_some();
                self.notes.extend(has_drafts.then(|| "The drafts that were waiting are dropped.".to_owned()));
                Decision::StartOver
            }
            Some(Waiting::Relaxation(set))
                if is_plain
                    && reading.cued_any(&[Role::Yes, Role::Drop])
                    && !reading.cued_any(&[Role::No, Role::Back])
                    && (reading.says_yes || !reading.cued(Role::Undo))
                    && !self.is_only_polite() =>
            {
                self.uses("offered relaxation");
                self.refer(
                    self.whole_text(),
                    ReferenceKind::Implicit,
                    Target::Earlier(self.schema.describe(set)),
                    "accept-relaxation",
                );
                Decision::Ask(Question::listing(Course::Continue, set.clone()))
            }
            _ if reading.cued_any(&[Role::Undo, Role::Back, Role::More, Role::PreviousPage]) => return None,
            Some(_) if is_plain && reading.cued(Role::No) && !reading.cued(Role::Show) => Decision::Decline,
            _ if is_plain && reading.cued(Role::Help) && !reading.cued_any(&[Role::Thanks, Role::Show]) => {
                Decision::Acknowledge(self.help())
            }
            _ if is_plain && reading.cued(Role::Why) => Decision::Acknowledge(self.why()),
            // "All right" alone would sound as if it had gone.
            Some(Waiting::Approval { .. }) if self.is_small_talk() => {
                Decision::Acknowledge(format!("The draft has not been sent. {}", self.pleasantry()))
            }
            _ if self.is_small_talk() => Decision::Acknowledge(self.pleasantry().to_owned()),
            _ => return None,
        })
    }

    /// "OK, thanks" takes its leave; it does not accept an offer.
    fn is_only_polite(&self) -> bool {
        !self.reading.says_yes && self.reading.cued_any(&[Role::Thanks, Role::Farewell])
    }

    fn is_small_talk(&self) -> bool {
        use Role::{
            All, And, Details, Drop, In, Instead, Not, Ones, Only, Request, Show, Something, Waive, What, WhatAbout,
            Which, With,
        };
        let reading = &self.reading;
        let is_chatty = reading.cued_any(&Roles::SMALL_TALK) || reading.cued_any(&[Role::Yes, Role::No]);
        let wants_records = reading.cued_any(&[Show, Details, Which, WhatAbout, Ones, Something])
            || reading.cued(What) && reading.cued(Role::QuestionMark) && !reading.referents.is_empty()
            || (reading.noun.is_some() && (!is_chatty || reading.cued_any(&[Request, Role::Who])));
        if reading.unknown.is_empty() {
            let points =
                !reading.referents.is_empty() || reading.cued_any(&[All, Request, Only, Role::Who, Role::QuestionMark]);
            let removes = reading.cued_any(&[Drop, Waive]) && !reading.referents.is_empty();
            return !wants_records && !removes && (is_chatty || !points);
        }
        let may_ask = reading.cued_any(&[
            Request,
            Role::Must,
            Role::Who,
            With,
            What,
            Only,
            Not,
            In,
            Instead,
            And,
            Role::Also,
            Role::QuestionMark,
        ]);
        let merely_agrees = reading.cued(Role::Yes) && !reading.cued_any(&[Role::Thanks, Role::Farewell]);
        is_chatty && !wants_records && !may_ask && !merely_agrees
    }

    fn pleasantry(&self) -> &'static str {
        match self.reading.cues {
            cues if cues.has(Role::Farewell) => "Goodbye.",
            cues if cues.has(Role::Thanks) => "You're welcome.",
            cues if cues.has(Role::Greeting) => "Hello. What are you looking for?",
            _ => "All right.",
        }
    }

    fn help(&self) -> String {
        let examples: Vec<_> = self.scene.resolver.domain.examples().iter().map(|example| quoted(example)).collect();
        let moves = "You can also say \"more\", \"undo\" or \"start over\".";
        if examples.is_empty() {
            "No data is loaded.".to_owned()
        } else {
            format!("Try {}. {moves}", listed(&examples, "and then"))
        }
    }

    fn why(&self) -> String {
        let Some(topic) = self.state.topic().filter(|topic| !topic.query.conditions.is_empty()) else {
            return "No filters are active.".to_owned();
        };
        let credited =
            |(condition, words): (&Condition, String)| match topic.origins.iter().find(|(own, _)| own == condition) {
                Some((_, said)) => format!("{words} (from {})", quoted(said)),
                None => words,
            };
        let conditions = topic.query.conditions.iter().zip(self.schema.describe_conditions(&topic.query));
        format!("The active filters are {}.", listed(&conditions.map(credited).collect::<Vec<_>>(), "and"))
    }

    /// With no records, whatever points at one is unresolved, and anything else is left alone.
    fn without_data(&mut self) -> Halt {
        let comparative = self.reading.graded(Grade::Comparative).next().map(|said| said.span);
        let pointer = self.reading.referents.first().map(|said| (said.span, said.what.kind()));
        match (comparative, pointer) {
            (Some(span), _) => self.compared_with_what(span),
            (None, Some((span, kind))) => self.which_record(span, kind),
            (None, None) => self.not_understood(),
        }
    }
}
