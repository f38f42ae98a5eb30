//! What follows the verb, in any order: recipient, topic, dictated words, time and urgency.

use super::{Manner, Run, Saying};
use crate::action::schedule::When;
use crate::lexicon::{Cue, Entry, Role, is_english};
use crate::{ActionType, Urgency};

#[derive(Clone, Debug, Default)]
pub(in crate::action) struct Parts<'a> {
    pub setting: Setting,
    /// More than one only in an edit: "change the email to Ash to Birch".
    pub recipients: Vec<Run<'a>>,
    /// The one in "not Birch".
    pub spared: Option<Run<'a>>,
    pub copies: Vec<Run<'a>>,
    /// In pieces, where a time was taken out of the middle.
    pub topic: Vec<Run<'a>>,
    pub heading: Option<Run<'a>>,
    pub sayings: Vec<Saying<'a>>,
    pub when: Option<(When, Run<'a>)>,
    pub minutes: Option<u32>,
    pub urgency: Option<Urgency>,
    /// "By email", "on Slack".
    pub medium: Option<ActionType>,
    pub place: Option<Run<'a>>,
    /// It asks to skip the confirmation.
    pub waives: bool,
    /// "No", "sorry", "I meant".
    pub corrects: bool,
    /// "Instead", which is surer.
    pub replaces: bool,
    /// "Too".
    pub adds: bool,
    pub leftover: Vec<Run<'a>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::action) struct Setting {
    /// A time beside the topic is the action's own.
    pub is_timed: bool,
    /// It changes a draft, so a bare name is a recipient.
    pub is_edit: bool,
    /// A bare number is a time.
    pub expects_time: bool,
}

impl<'a> Parts<'a> {
    pub fn new(setting: Setting) -> Self {
        Self { setting, ..Self::default() }
    }

    pub fn read(&mut self, mut run: Run<'a>) {
        while !run.is_empty() {
            run = (self.modifier(run))
                .or_else(|| self.former(run))
                .or_else(|| self.copy(run))
                .or_else(|| self.dictation(run))
                .or_else(|| run.after(Cue::Topic).map(|text| self.read_topic(text)))
                .or_else(|| run.after(Cue::Heading).map(|text| self.read_heading(text)))
                .or_else(|| self.recipient(run))
                .or_else(|| restatement(run).filter(|_| !self.setting.is_edit))
                .or_else(|| self.aside(run))
                .or_else(|| self.unmarked(run))
                .unwrap_or_else(|| self.leave(run));
        }
    }

    /// Whether it would change a draft.
    pub fn has_changes(&self) -> bool {
        self.has_details() || !(self.recipients.is_empty() && self.copies.is_empty() && self.topic.is_empty())
    }

    /// Whether it says anything that only an action can have.
    pub fn has_details(&self) -> bool {
        self.when.is_some()
            || self.minutes.is_some()
            || self.urgency.is_some()
            || self.place.is_some()
            || self.medium.is_some()
            || self.heading.is_some()
            || !self.sayings.is_empty()
    }

    /// Urgency, time, a medium or a waiver, which may stand anywhere.
    pub fn modifier(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let urgencies =
            [(Cue::Routine, Urgency::Normal), (Cue::Urgent, Urgency::Urgent), (Cue::AtOnce, Urgency::Urgent)];
        if let Some(rest) = run.after(Cue::Waiver) {
            self.waives = true;
            Some(rest)
        } else if let Some((urgency, rest)) =
            urgencies.into_iter().find_map(|(cue, urgency)| Some((urgency, run.after(cue)?)))
        {
            self.urgency = Some(urgency);
            Some(rest)
        } else if let Some(rest) = run.after_any(&[Cue::ByEmail, Cue::ByChat]).filter(|_| !self.setting.is_timed) {
            self.medium = Some(if run.starts(Cue::ByEmail) { ActionType::Email } else { ActionType::Message });
            Some(rest)
        } else {
            self.time(run)
        }
    }

    pub(super) fn time(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let moved = run.after_word(&["to"]).filter(|_| self.setting.is_edit).unwrap_or(run);
        let when = moved.when(self.setting.expects_time).filter(|(_, rest)| rest.word() != "'s");
        let minutes =
            run.minutes().filter(|(_, rest)| when.as_ref().is_none_or(|(_, after)| rest.len() <= after.len()));
        if let Some((minutes, rest)) = minutes {
            self.minutes = Some(minutes);
            return Some(rest);
        }
        let (when, rest) = when?;
        self.minutes = when.minutes.or(self.minutes);
        self.when = Some(match self.when.take() {
            Some((earlier, said)) => (when.or(earlier), said),
            None => (when, moved.up_to(rest)),
        });
        Some(rest)
    }

    /// Passes over what is being replaced: "not Friday", "instead of Ash".
    fn former(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let old = run.after(Cue::Former).filter(|_| self.setting.is_edit)?;
        let old_party = old.after(Cue::Recipient).unwrap_or(old);
        let rest = old.when(true).map(|(_, rest)| rest).or_else(|| old_party.is_name().then(|| old_party.step()))?;
        self.spared = old_party.is_name().then(|| old_party.up_to(rest)).or(self.spared);
        self.corrects = true;
        Some(rest)
    }

    fn copy(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let at = run.after(Cue::Copy)?;
        let is_mention = run.starts(Cue::Mention) && !(at.is_name() || at.is_address() || at.starts(Cue::Title));
        let (party, rest) = (at.opens_party() && !is_mention).then(|| at.party())?;
        self.copies.push(party);
        Some(rest.after(Cue::Particle).unwrap_or(rest))
    }

    fn recipient(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let is_bare = self.setting.is_edit && (run.is_name() || run.is_address() || run.starts(Cue::Title));
        let at = run.after(Cue::Recipient).or(is_bare.then_some(run))?;
        let is_lone_word = at.is_open_word()
            && at.party().0.len() == 1
            && (at.step().is_empty() || at.step().after_any(&[Cue::Topic, Cue::State]).is_some());
        let is_wanted = (self.recipients.is_empty() || self.setting.is_edit) && !at.starts(Cue::Me);
        let (party, rest) =
            (is_wanted && (at.may_open_party() || is_lone_word && !self.setting.is_edit)).then(|| at.party())?;
        self.recipients.push(party);
        Some(rest)
    }

    pub(super) fn aside(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        self.corrects |= run.starts(Cue::Correction);
        self.replaces |= run.word() == "instead";
        self.adds |= run.starts(Cue::Too);
        let asides = [Cue::Correction, Cue::Too, Cue::Courtesy, Cue::Thanks, Cue::Glue, Cue::Aspect];
        let cues = if self.setting.is_edit { &asides[..] } else { &asides[..asides.len() - 1] };
        run.after_any(cues).or_else(|| run.after_stop()).or_else(|| run.after_word(&["and", "but"]))
    }

    /// Words that no cue opens, which their first word sorts.
    fn unmarked(&mut self, run: Run<'a>) -> Option<Run<'a>> {
        let next = run.step();
        if self.setting.is_edit {
            return None;
        }
        Some(match run.word() {
            "to" if !next.is_empty() => self.read_saying(Manner::Errand, run, next),
            _ if self.setting.is_timed
                && run.starts(Cue::Place)
                && !next.is_empty()
                && next.entry(|entry| matches!(entry, Entry::Month(_)).then_some(())).is_none()
                && self.place.is_none()
                && (run.word() != "on" || next.is_proper()) =>
            {
                let rest = next.units().skip(1).find(|at| {
                    at.after_stop().is_some()
                        || at.when(false).is_some()
                        || at.after_any(&[Cue::Topic, Cue::Recipient]).is_some()
                        || self.is_tail(*at, true)
                });
                let rest = rest.unwrap_or(run.skip(run.len()));
                self.place = Some(next.up_to(rest));
                rest
            }
            "for" | "on" | "with" | "of" if !next.is_empty() && self.topic.is_empty() => self.read_topic(next),
            word if word.ends_with("ing") && is_english(word) && !next.is_empty() => {
                self.read_saying(Manner::Errand, run, run)
            }
            _ if self.recipients.is_empty() || self.setting.is_timed => return None,
            _ if self.topic.is_empty() && !run.starts(Cue::Speaker) && !run.units().any(Run::is_finite_verb) => {
                self.read_topic(run)
            }
            _ => self.read_saying(Manner::Statement, run, run),
        })
    }

    fn leave(&mut self, run: Run<'a>) -> Run<'a> {
        let is_glue = !run.is_open_word() && run.plays(&[Role::To, Role::For, Role::The, Role::A]);
        self.leftover.extend((!is_glue).then(|| run.up_to(run.step())));
        run.step()
    }
}

/// Passes over a request that is made a second time: "sit down with them, set up a meeting".
fn restatement(run: Run) -> Option<Run> {
    run.after(Cue::Make)?.after(Cue::Indefinite)?.after_any(&[Cue::Meeting, Cue::Email, Cue::Message])
}
