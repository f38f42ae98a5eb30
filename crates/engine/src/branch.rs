//! Turns for callers who send the whole conversation each time, and may send it again or change its end.
//!
//! Each turn starts from one stored session and is kept as another, so every earlier point can be taken up again.

use segue_core::{Act, ActionState, Step};
use segue_ports::Session;

use crate::request::check_utterance;
use crate::sessions::Opened;
use crate::turn::Move;
use crate::watch::Watch;
use crate::{Answered, Engine, EngineError, Request, Sending, SessionId, Warning};

const LONG_AGO: &str = "it was approved in a part of the conversation that is no longer stored";

impl Engine {
    /// The turn after the session `from` or, where that is not stored, after the user's `earlier` words.
    pub async fn branch(
        &self,
        from: &SessionId,
        earlier: &[&str],
        request: &Request,
    ) -> Result<(Answered, Session), EngineError> {
        let said = Move::Say(check_utterance(&request.query)?);
        let local_time = request.local_time(self.clock.now())?;
        let _place = self.locks.acquire(from.key()).await;
        let mut opened = self.open(from).await?;
        if !opened.warnings.contains(&Warning::UnknownSession) {
            return Ok((self.play(from, &mut opened, said, &local_time, request).await?, opened.session));
        }

        self.replay(from, &mut opened, earlier, request).await?;
        // A draft that was made anew may differ from the one that the user saw, and may have been sent already.
        let request = Request { sending: Sending::Withheld, ..request.clone() };
        let answered = self.play(from, &mut opened, said, &local_time, &request).await?;
        let shown: Vec<_> = answered.turn.resolution.act().into_iter().flat_map(Act::awaiting).collect();
        opened.session.state.agenda.actions.retain(|action| !action.state.is_waiting() || shown.contains(&action));
        Ok((answered, opened.session))
    }

    /// Nothing here leaves the machine, or counts as a turn.
    async fn replay(
        &self,
        id: &SessionId,
        opened: &mut Opened,
        earlier: &[&str],
        request: &Request,
    ) -> Result<(), EngineError> {
        let (unwatched, local_time) =
            (Self { watch: Watch::default(), ..self.clone() }, request.local_time(opened.now)?);
        let recent = &earlier[earlier.len().saturating_sub(self.policy.history_turns)..];
        for said in recent.iter().filter_map(|said| check_utterance(said).ok()) {
            let mut again = Request { skips_llm: true, sending: Sending::Replayed, ..Request::new(said) };
            again.reflection.external_search = Some(false);
            unwatched.play(id, opened, Move::Say(said), &local_time, &again).await?;
        }
        opened.warnings.clear();
        Ok(())
    }
}

/// Takes the approvals out of a turn that may not send.
pub(crate) fn disarm(act: &mut Act, sending: Sending, warnings: &mut Vec<Warning>) {
    for (step, action) in act.steps.iter_mut().filter(|(step, _)| step.approves()) {
        match sending {
            Sending::Allowed => {}
            Sending::Withheld => {
                *step = Step::Show;
                warnings.extend((!warnings.contains(&Warning::NotSent)).then_some(Warning::NotSent));
            }
            Sending::Replayed => {
                (*step, action.state, action.report) = (Step::Report, ActionState::Unknown, Some(LONG_AGO.to_owned()));
            }
        }
    }
}
