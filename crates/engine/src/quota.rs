//! Bounds how many sessions each owner stores, without asking the store on every new one.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::Mutex;

use crate::{Engine, EngineError};

/// How long a count stands in for what other replicas have added or erased.
const TRUSTED_WITH_ROOM: Duration = Duration::from_secs(10);
const TRUSTED_WHEN_FULL: Duration = Duration::from_secs(1);

pub(crate) struct Quota {
    most: u64,
    /// Each has its own lock, so that one owner's count holds up no other.
    tallies: Mutex<HashMap<String, Arc<Mutex<Option<Tally>>>>>,
}

struct Tally {
    sessions: u64,
    /// The store itself had no room, and not only this process's running count.
    was_full: bool,
    counted_at: Timestamp,
}

impl Quota {
    pub fn new(most: u64) -> Self {
        Self { most, tallies: Mutex::default() }
    }

    pub async fn forget(&self, owner: &str) {
        self.tallies.lock().await.remove(owner);
    }

    fn trusts(&self, tally: &Tally, now: Timestamp) -> bool {
        let is_within = |trusted| now.duration_since(tally.counted_at).unsigned_abs() < trusted;
        if tally.sessions < self.most {
            is_within(TRUSTED_WITH_ROOM)
        } else {
            tally.was_full && is_within(TRUSTED_WHEN_FULL)
        }
    }
}

impl Engine {
    /// Takes a place for a session that is about to be stored for the first time.
    pub(crate) async fn admit_session(&self, owner: &str) -> Result<(), EngineError> {
        let Some(quota) = &self.quota else { return Ok(()) };
        let own = Arc::clone(quota.tallies.lock().await.entry(owner.to_owned()).or_default());
        let (mut own, now) = (own.lock().await, self.clock.now());
        let tally = match own.take().filter(|tally| quota.trusts(tally, now)) {
            Some(tally) => tally,
            None => {
                let mut sessions = self.sessions.count(owner).await?;
                if sessions >= quota.most && self.sweep().await? > 0 {
                    sessions = self.sessions.count(owner).await?;
                }
                Tally { sessions, was_full: sessions >= quota.most, counted_at: now }
            }
        };
        let has_room = tally.sessions < quota.most;
        *own = Some(Tally { sessions: tally.sessions + u64::from(has_room), ..tally });
        if has_room { Ok(()) } else { Err(EngineError::TooManySessions(quota.most)) }
    }
}
