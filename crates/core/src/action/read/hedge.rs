//! What makes a decision less than sure: a question, a condition or, in an approval, a negation or a second thought.

use super::Run;
use crate::lexicon::Cue;

/// A hedge that is only part of one of these is none: "no need to ask", "no worries", "if you can".
const SET_PHRASES: [Cue; 6] = [Cue::Waiver, Cue::Again, Cue::Content, Cue::Courtesy, Cue::LeadIn, Cue::GoAhead];

impl Run<'_> {
    /// "Could you send it?" is a request, and "ready to send?" is not.
    pub(in crate::action) fn is_doubtful(self) -> bool {
        let is_question = self.units().any(|at| at.word() == "?") && !self.has(Cue::Bidding);
        is_question || self.has_outside_set_phrases(&[Cue::Doubt])
    }

    pub(in crate::action) fn is_hedged(self) -> bool {
        let trails_off = self.utterance().trim_end().ends_with("..")
            || ["and", "so"].contains(&self.skip(self.len().saturating_sub(1)).word());
        let has_other_emoji = self.units().any(|at| at.is_emoji() && !at.starts(Cue::Content));
        trails_off
            || has_other_emoji
            || self.is_doubtful()
            || self.has_outside_set_phrases(&[Cue::Hedge, Cue::Hold, Cue::Aspect])
    }

    fn has_outside_set_phrases(mut self, cues: &[Cue]) -> bool {
        while !self.is_empty() {
            let found = self.after_any(cues);
            self = match self.after_any(&SET_PHRASES).filter(|rest| found.is_none_or(|found| rest.len() < found.len()))
            {
                Some(rest) => rest,
                None if found.is_some() => return true,
                None => self.step(),
            };
        }
        false
    }
}
