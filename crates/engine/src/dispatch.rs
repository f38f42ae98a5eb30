//! Sends each approved action once, whatever happens to the session, the request or the process.
//!
//! An attempt is committed to the ledger before anything leaves, and the ledger overrules what a session remembers.

use std::sync::Arc;

use segue_core::{Act, Action, ActionState};
use segue_ports::{Attempt, Delivery, Dispatcher, Event, Ledger, Session, SessionKey, SessionStore, StoreError};

use crate::sessions::Opened;
use crate::watch::Watch;
use crate::{Engine, EngineError, SessionId};

const UNFINISHED: &str = "the attempt was cut short, or is still under way";

/// One attempt. It owns what it needs, so that it runs to its end even if the caller hangs up.
struct Errand {
    ledger: Arc<dyn Ledger>,
    sessions: Arc<dyn SessionStore>,
    dispatcher: Arc<dyn Dispatcher>,
    watch: Watch,
    key: SessionKey,
    /// The session as the approval found it, at its next revision.
    session: Session,
    action: Action,
    attempt: Attempt,
}

impl Engine {
    /// Brings the session's open actions up to date with the ledger, and gives their last attempts.
    pub(crate) async fn consult_ledger(
        &self,
        id: &SessionId,
        session: &mut Session,
    ) -> Result<Vec<Attempt>, StoreError> {
        let open: Vec<_> = session.state.agenda.open().map(|action| action.id.clone()).collect();
        if open.is_empty() {
            return Ok(Vec::new());
        }
        let entries = self.ledger.last_attempts(&id.key().owner, &open).await?;
        for action in session.state.agenda.actions.iter_mut().filter(|action| action.state.is_open()) {
            match entries.iter().find(|(attempt, _)| attempt.action == action.id) {
                // It has been edited since it failed.
                Some((attempt, Some(Delivery::Failed(_)))) if attempt.revision < action.revision => {}
                Some((_, delivery)) => {
                    let delivery = delivery.clone().unwrap_or_else(|| Delivery::Unknown(UNFINISHED.to_owned()));
                    session.counters.actions_dispatched += settle(action, delivery);
                }
                None => {}
            }
        }
        Ok(entries.into_iter().map(|(attempt, _)| attempt).collect())
    }

    /// Sends the actions that the turn approves, and notes in each how that went.
    pub(crate) async fn dispatch(&self, id: &SessionId, opened: &mut Opened, act: &mut Act) -> Result<(), EngineError> {
        let mut sent = 0;
        for (_, action) in act.steps.iter_mut().filter(|(step, _)| step.approves()) {
            let last = opened.attempts.iter().find(|attempt| attempt.action == action.id);
            let number = last.map_or(0, |last| last.number).saturating_add(1);
            opened.session.revision = opened.session.revision.saturating_add(1);
            let errand = Errand {
                ledger: Arc::clone(&self.ledger),
                sessions: Arc::clone(&self.sessions),
                dispatcher: Arc::clone(&self.dispatcher),
                watch: self.watch.clone(),
                key: id.key().clone(),
                session: Session { last_active_at: opened.now, ..opened.session.clone() },
                action: action.clone(),
                attempt: Attempt { action: action.id.clone(), number, revision: action.revision, began_at: opened.now },
            };
            let outcome = tokio::spawn(errand.run()).await;
            sent += settle(action, outcome.unwrap_or_else(|_| Ok(Delivery::Unknown(UNFINISHED.to_owned())))?);
        }
        opened.session.counters.actions_dispatched += sent;
        Ok(())
    }
}

impl Errand {
    async fn run(self) -> Result<Delivery, StoreError> {
        self.ledger.begin(&self.key.owner, &self.attempt).await?;
        // Winning the swap shows that no other process has edited or dismissed the draft. From here on, one that
        // tries either loses its own swap or finds the attempt in the ledger.
        if let Err(error) = self.sessions.save(&self.key, &self.session).await {
            self.finish(&Delivery::Failed(error.to_string())).await;
            return Err(error);
        }
        let delivery = self.watch.timed("dispatch", self.dispatcher.dispatch(&self.action)).await;
        let outcome = match delivery {
            Delivery::Sent(_) => "sent",
            Delivery::Failed(_) => "failed",
            Delivery::Unknown(_) => "unknown",
        };
        self.watch.note(Event::Dispatch { outcome });
        self.finish(&delivery).await;
        Ok(delivery)
    }

    /// An outcome that cannot be recorded reads as unknown later, which is safe.
    async fn finish(&self, delivery: &Delivery) {
        if let Err(error) = self.ledger.finish(&self.key.owner, &self.attempt, delivery).await {
            tracing::warn!(%error, "the outcome of a dispatch could not be recorded");
        }
    }
}

/// Notes the outcome in the action, and gives how many that dispatched: 1 or 0.
fn settle(action: &mut Action, delivery: Delivery) -> u64 {
    let (state, report) = match delivery {
        Delivery::Sent(report) => (ActionState::Dispatched, report),
        Delivery::Failed(report) => (ActionState::Failed, report),
        Delivery::Unknown(report) => (ActionState::Unknown, report),
    };
    (action.state, action.report) = (state, Some(report));
    (state == ActionState::Dispatched).into()
}
