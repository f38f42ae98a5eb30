//! Preparing actions and deciding on them, by words or from a program's own controls.

use jiff::ZonedDateTime;
use segue_core::{Clerk, Details, Resolver, TargetName, Templates, Turn, Verdict};

use crate::request::check_utterance;
use crate::turn::Move;
use crate::{Answered, Engine, EngineError, Request, SessionId};

/// How drafts are worded and signed.
#[derive(Debug, Default)]
pub struct Drafting {
    pub templates: Templates,
    pub sender: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ActionDecision {
    pub action_id: String,
    /// The revision that the user saw.
    pub revision: Option<u32>,
    pub verdict: Verdict,
}

impl Engine {
    /// Of `request`, only the clock and the zone are read.
    pub async fn prepare_action(
        &self,
        id: &SessionId,
        details: &Details,
        request: &Request,
    ) -> Result<Answered, EngineError> {
        let named = if let Some(TargetName::Words(words)) = &details.target { Some(words) } else { None };
        for text in named.into_iter().chain(&details.instructions).chain(&details.time_reference) {
            if let Err(too_long @ EngineError::QueryTooLong(_)) = check_utterance(text) {
                return Err(too_long);
            }
        }
        self.play_and_save(id, Move::Prepare(details), request).await
    }

    pub async fn decide_action(&self, id: &SessionId, decision: &ActionDecision) -> Result<Answered, EngineError> {
        self.play_and_save(id, Move::Decide(decision), &Request::default()).await
    }

    pub(crate) fn clerk<'a>(&'a self, resolver: Resolver<'a>, now: &'a ZonedDateTime, nonce: u128) -> Clerk<'a> {
        let Drafting { templates, sender } = &*self.drafting;
        Clerk { resolver, templates, sender: sender.as_deref(), now, nonce }
    }

    /// Adds to a request for approval what approving does, since that depends on the settings.
    pub(crate) fn add_promise(&self, turn: &mut Turn) {
        let awaiting: Vec<_> = turn.resolution.act().into_iter().flat_map(|act| act.awaiting()).collect();
        let mut promises: Vec<_> =
            awaiting.iter().map(|action| self.dispatcher.promise(action.brief.action_type)).collect();
        promises.sort();
        promises.dedup();
        if !promises.is_empty() {
            let subject = if awaiting.len() == 1 { "It" } else { "Each" };
            turn.reply += &format!(" {subject} would be {}.", promises.join(", or "));
        }
    }
}
