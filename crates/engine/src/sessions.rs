//! The life of a session: opened, saved, exported, restored, erased and swept.

use std::time::Duration;

use jiff::Timestamp;
use segue_core::State;
use segue_ports::{Attempt, Counters, Message, Session};

use crate::{Engine, EngineError, SessionId, Warning, history};

const SHORTEST_SWEEP_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_SWEEP_PAUSE: Duration = Duration::from_secs(600);

/// A working copy of a session.
pub(crate) struct Opened {
    pub session: Session,
    /// The last attempt at each open action that has had one.
    pub attempts: Vec<Attempt>,
    pub warnings: Vec<Warning>,
    pub now: Timestamp,
}

impl Engine {
    /// Adds to the history that a caller keeps with Segue, and creates the session if need be.
    pub async fn append(&self, id: &SessionId, messages: Vec<Message>) -> Result<(), EngineError> {
        history::check(&messages)?;
        self.rewrite(id, |session| {
            session.messages.extend(messages);
            history::trim(&mut session.messages, &self.policy);
        })
        .await
    }

    pub async fn reset(&self, id: &SessionId) -> Result<(), EngineError> {
        self.rewrite(id, |session| *session = empty(session.revision, self.clock.now())).await
    }

    /// The session without its receipts, which make sense only under its own id.
    pub async fn export(&self, id: &SessionId) -> Result<(Session, Vec<Warning>), EngineError> {
        let Opened { session, warnings, .. } = self.open(id).await?;
        Ok((Session { receipts: Vec::new(), ..session }, warnings))
    }

    /// Replaces the session with an exported one, cut down to this engine's bounds.
    pub async fn restore(&self, id: &SessionId, exported: Session) -> Result<(), EngineError> {
        let Session { started_at, counters, state, mut messages, .. } = exported;
        history::check(&messages)?;
        history::trim(&mut messages, &self.policy);
        let mut state = state.bounded(&self.policy);
        id.mark().into_iter().for_each(|mark| state.mark_actions(mark));
        self.rewrite(id, |session| {
            *session = Session { counters, state, messages, ..empty(session.revision, started_at) }
        })
        .await
    }

    /// Whether there was a session to erase.
    pub async fn erase(&self, id: &SessionId) -> Result<bool, EngineError> {
        let _place = self.locks.acquire(id.key()).await;
        let was_stored = self.sessions.erase(id.key()).await?;
        if let Some(quota) = self.quota.as_ref().filter(|_| was_stored) {
            quota.forget(&id.key().owner).await;
        }
        Ok(was_stored)
    }

    /// Erases the expired sessions, and counts them.
    pub async fn sweep(&self) -> Result<u64, EngineError> {
        Ok(self.sessions.sweep(self.expiry_cutoff(self.clock.now())).await?)
    }

    /// Sweeps now and then, until it is dropped. A sweep that fails is logged, and the next makes up for it.
    pub async fn keep_sweeping(&self) {
        loop {
            match self.sweep().await {
                Ok(erased) => tracing::debug!(erased, "swept expired sessions"),
                Err(error) => tracing::warn!(%error, "could not sweep expired sessions"),
            }
            tokio::time::sleep(self.session_ttl.clamp(SHORTEST_SWEEP_PAUSE, LONGEST_SWEEP_PAUSE)).await;
        }
    }

    pub async fn check_ready(&self) -> Result<(), EngineError> {
        let documents = async {
            match &self.shelf {
                Some(shelf) => Ok(shelf.index.ping().await?),
                None => Ok(()),
            }
        };
        let (sessions, records) =
            (async { Ok(self.sessions.ping().await?) }, async { Ok(self.loaded.records.ping().await?) });
        tokio::try_join!(sessions, records, documents).map(drop)
    }

    pub(crate) async fn open(&self, id: &SessionId) -> Result<Opened, EngineError> {
        let now = self.clock.now();
        Ok(match self.watch.timed("load", self.sessions.load(id.key())).await? {
            Some(mut session) if session.last_active_at >= self.expiry_cutoff(now) => {
                let attempts = self.consult_ledger(id, &mut session).await?;
                Opened { session, attempts, warnings: Vec::new(), now }
            }
            // An expired session lends its revision, so that saving replaces it.
            expired => {
                let session = empty(expired.map_or(0, |session| session.revision), now);
                Opened { session, attempts: Vec::new(), warnings: vec![Warning::UnknownSession], now }
            }
        })
    }

    /// A lost swap is never retried: the turn was read against a list that is no longer the latest.
    pub(crate) async fn save(&self, id: &SessionId, session: Session, now: Timestamp) -> Result<(), EngineError> {
        if session.revision == 0 {
            self.admit_session(&id.key().owner).await?;
        }
        let session = Session { revision: session.revision.saturating_add(1), last_active_at: now, ..session };
        Ok(self.watch.timed("save", self.sessions.save(id.key(), &session)).await?)
    }

    async fn rewrite(&self, id: &SessionId, edit: impl FnOnce(&mut Session)) -> Result<(), EngineError> {
        let _place = self.locks.acquire(id.key()).await;
        let Opened { mut session, now, .. } = self.open(id).await?;
        edit(&mut session);
        self.save(id, session, now).await
    }

    fn expiry_cutoff(&self, now: Timestamp) -> Timestamp {
        now.checked_sub(self.session_ttl).unwrap_or(Timestamp::MIN)
    }
}

pub(crate) fn empty(revision: u64, now: Timestamp) -> Session {
    Session {
        revision,
        started_at: now,
        last_active_at: now,
        counters: Counters::default(),
        state: State::default(),
        messages: Vec::new(),
        receipts: Vec::new(),
    }
}
