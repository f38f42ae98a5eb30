//! The noun phrase that names an action.

use super::{Request, Run};
use crate::lexicon::Cue;
use crate::{ActionType, Purpose};

pub(super) const NOUNS: [(Cue, ActionType); 5] = [
    (Cue::Email, ActionType::Email),
    (Cue::Task, ActionType::Task),
    (Cue::Message, ActionType::Message),
    (Cue::Occasion, ActionType::Meeting),
    (Cue::Meeting, ActionType::Meeting),
];

pub(super) const PURPOSES: [(Cue, Purpose); 3] = [
    (Cue::FollowUp, Purpose::FollowUp),
    (Cue::Reminder, Purpose::Reminder),
    (Cue::StatusUpdate, Purpose::StatusUpdate),
];

impl<'a> Request<'a> {
    /// "An urgent 30-minute review meeting".
    pub(super) fn head(mut self, run: Run<'a>) -> Option<(Self, Run<'a>)> {
        const MOST_MODIFIERS: usize = 4;
        let mut at = run
            .after_any(&[Cue::Indefinite, Cue::Definite])
            .filter(|_| !run.starts(Cue::Meeting) && run.minutes().is_none())
            .unwrap_or(run);
        while !self.is_task() && self.occasion.len() <= MOST_MODIFIERS {
            let noun = NOUNS
                .into_iter()
                .filter_map(|(cue, named)| Some((cue, named, at.after(cue)?)))
                .min_by_key(|(.., rest)| rest.len());
            let purpose = PURPOSES.into_iter().find_map(|(cue, purpose)| Some((purpose, at.after(cue)?)));
            at = if let Some((purpose, rest)) = purpose {
                (self.purpose, self.has_noun) = (purpose, true);
                rest
            } else if let Some((cue, named, rest)) = noun
                .filter(|_| !self.has_noun || !at.starts(Cue::Make) || at.step().is_empty() || !at.step().opens_party())
            {
                let is_telling = cue == Cue::Occasion && !["time", "slot", "event"].contains(&at.word())
                    || named == ActionType::Meeting && at.word() != "meeting" && !at.word().starts_with("invit");
                self.occasion
                    .extend((is_telling && !["time", "slot", "calendar"].contains(&at.word())).then(|| at.up_to(rest)));
                (self.action_type, self.has_noun) = (Some(named), true);
                rest
            } else if self.has_noun {
                break;
            } else if let Some(rest) = at
                .after(Cue::Manner)
                .or_else(|| self.parts.modifier(at))
                .or_else(|| at.after_word(&[",", "and"]).filter(|_| at.len() < run.len()))
            {
                rest
            } else {
                let rest = at.after(Cue::Thanks).or(at.is_open_word().then(|| at.step()))?;
                self.occasion.push(at.up_to(rest));
                rest
            };
        }
        self.has_noun.then_some((self, at))
    }
}
