//! What makes an approval less than sure: a question, a negation, a condition or a second thought.

use super::Run;
use crate::lexicon::Cue;

/// A hedge that is only part of one of these is none: "no need to ask", "no worries", "if you can".
const SET_PHRASES: [Cue; 6] = [Cue::Waiver, Cue::Again, Cue::Content, Cue::Courtesy, Cue::LeadIn, Cue::GoAhead];

impl Run<'_> {
    pub(in crate::action) fn is_hedged(self) -> bool {
        let mut at = self;
        while !at.is_empty() {
            let hedge = at.after_any(&[Cue::Hedge, Cue::Hold]);
            at = match at.after_any(&SET_PHRASES).filter(|rest| hedge.is_none_or(|hedge| rest.len() < hedge.len())) {
                Some(rest) => rest,
                None if hedge.is_some() => return true,
                None => at.step(),
            };
        }
        self.wonders()
    }

    /// "Could you send it?" is a request. "Ready to send?" and "can you confirm that?" are not.
    pub(in crate::action) fn wonders(self) -> bool {
        let has_word = |word| self.units().any(|at| at.word() == word);
        has_word("?") && (!self.has(Cue::Bidding) || has_word("confirm"))
    }
}
