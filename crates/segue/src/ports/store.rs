use std::sync::Arc;
use std::time::SystemTime;

use jiff::Timestamp;
use segue_adapters::snapshot;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Ledger, Session, SessionKey, SessionStore, StoreError};
use serde_json::json;

use super::{Adapted, Failure, async_trait};
use crate::Builder;

/// Keeps sessions and the dispatch ledger, as versioned text.
#[async_trait]
pub trait Store: Send + Sync + 'static {
    /// What was last put under the key.
    async fn get(&self, key: &Key) -> Result<Option<Entry>, Failure>;

    /// Stores the entry, durably and atomically, only if the stored revision is one less; a key with no entry has
    /// revision 0. Says whether it did. That no turn is lost, and no action sent twice, rests on this.
    async fn put(&self, key: &Key, entry: Entry) -> Result<bool, Failure>;

    /// Says whether there was an entry.
    async fn delete(&self, key: &Key) -> Result<bool, Failure>;

    /// Deletes the sessions that were last put before `cutoff`, and counts them. It must leave the ledger alone. A
    /// store that expires sessions by itself needs none of this.
    async fn sweep(&self, _cutoff: SystemTime) -> Result<u64, Failure> {
        Ok(0)
    }

    /// How many sessions an owner has. Without it, `max_sessions` is not kept to.
    async fn count(&self, _owner: &str) -> Result<u64, Failure> {
        Ok(0)
    }
}

/// Names an [`Entry`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Key {
    /// What the entry is.
    pub kind: Kind,
    /// Empty for the anonymous owner.
    pub owner: String,
    /// The session's, or the action's.
    pub id: String,
}

/// What a [`Store`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A conversation, which expires.
    Session,
    /// The last attempt to send an action, which must outlive its session.
    Dispatch,
}

/// What is stored under a [`Key`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Counts from 1.
    pub revision: u64,
    /// JSON that is Segue's own.
    pub text: String,
}

impl Entry {
    /// An entry as your store has read it.
    pub fn new(revision: u64, text: impl Into<String>) -> Self {
        Self { revision, text: text.into() }
    }
}

impl Builder {
    /// Keeps sessions and the dispatch ledger in this.
    pub fn store(mut self, store: impl Store) -> Self {
        let store = Arc::new(Adapted(store));
        self.plugged.stores = Some((store.clone(), store));
        self
    }
}

impl<T: Store> Adapted<T> {
    async fn swap(&self, key: &Key, entry: Entry) -> Result<(), StoreError> {
        if self.0.put(key, entry).await.map_err(unavailable)? { Ok(()) } else { Err(StoreError::Conflict) }
    }

    /// The entry's revision, with the attempt.
    async fn last_attempt(&self, owner: &str, action: &ActionId) -> Result<(u64, Option<Recorded>), StoreError> {
        let Some(entry) = self.0.get(&of_action(owner, action)).await.map_err(unavailable)? else {
            return Ok((0, None));
        };
        let recorded =
            read_attempt(action, &entry.text).ok_or_else(|| unreadable("an entry of the ledger is malformed"))?;
        Ok((entry.revision, Some(recorded)))
    }
}

#[async_trait]
impl<T: Store> SessionStore for Adapted<T> {
    async fn load(&self, key: &SessionKey) -> Result<Option<Session>, StoreError> {
        let entry = self.0.get(&of_session(key)).await.map_err(unavailable)?;
        entry.map(|entry| snapshot::from_text(&entry.text).map_err(unreadable)).transpose()
    }

    async fn save(&self, key: &SessionKey, session: &Session) -> Result<(), StoreError> {
        self.swap(&of_session(key), Entry::new(session.revision, snapshot::to_stored(session).map_err(unreadable)?))
            .await
    }

    async fn erase(&self, key: &SessionKey) -> Result<bool, StoreError> {
        self.0.delete(&of_session(key)).await.map_err(unavailable)
    }

    async fn sweep(&self, cutoff: Timestamp) -> Result<u64, StoreError> {
        self.0
            .sweep(
                SystemTime::UNIX_EPOCH
                    + cutoff.max(Timestamp::UNIX_EPOCH).duration_since(Timestamp::UNIX_EPOCH).unsigned_abs(),
            )
            .await
            .map_err(unavailable)
    }

    async fn count(&self, owner: &str) -> Result<u64, StoreError> {
        self.0.count(owner).await.map_err(unavailable)
    }

    async fn ping(&self) -> Result<(), StoreError> {
        let key = Key { kind: Kind::Session, owner: String::new(), id: "ping".to_owned() };
        self.0.get(&key).await.map(drop).map_err(unavailable)
    }
}

type Recorded = (Attempt, Option<Delivery>);

#[async_trait]
impl<T: Store> Ledger for Adapted<T> {
    async fn last_attempts(&self, owner: &str, actions: &[ActionId]) -> Result<Vec<Recorded>, StoreError> {
        let mut found = Vec::new();
        for action in actions {
            found.extend(self.last_attempt(owner, action).await?.1);
        }
        Ok(found)
    }

    async fn begin(&self, owner: &str, attempt: &Attempt) -> Result<(), StoreError> {
        let (revision, last) = self.last_attempt(owner, &attempt.action).await?;
        if attempt.number.checked_sub(1) != Some(last.map_or(0, |(last, _)| last.number)) {
            return Err(StoreError::Conflict);
        }
        self.swap(&of_action(owner, &attempt.action), write_attempt(revision, attempt, None)).await
    }

    async fn finish(&self, owner: &str, attempt: &Attempt, delivery: &Delivery) -> Result<(), StoreError> {
        match self.last_attempt(owner, &attempt.action).await? {
            (revision, Some((last, _))) if last.number == attempt.number => {
                self.swap(&of_action(owner, &attempt.action), write_attempt(revision, attempt, Some(delivery))).await
            }
            _ => Ok(()),
        }
    }
}

/// The entry that follows revision `after`.
fn write_attempt(after: u64, attempt: &Attempt, delivery: Option<&Delivery>) -> Entry {
    let (state, report) = delivery.map_or((Delivery::UNDER_WAY, ""), Delivery::stored);
    let text = json!([attempt.number, attempt.revision, attempt.began_at.as_microsecond(), state, report]);
    Entry::new(after.saturating_add(1), text.to_string())
}

fn read_attempt(action: &ActionId, text: &str) -> Option<Recorded> {
    let (number, revision, began_at, state, report): (_, _, _, String, _) = serde_json::from_str(text).ok()?;
    let began_at = Timestamp::from_microsecond(began_at).ok()?;
    Some((Attempt { action: action.clone(), number, revision, began_at }, Delivery::from_stored(&state, report)))
}

fn of_session(SessionKey { owner, id }: &SessionKey) -> Key {
    Key { kind: Kind::Session, owner: owner.clone(), id: id.clone() }
}

fn of_action(owner: &str, action: &ActionId) -> Key {
    Key { kind: Kind::Dispatch, owner: owner.to_owned(), id: action.to_string() }
}

fn unavailable(failure: Failure) -> StoreError {
    StoreError::Unavailable(failure.to_string())
}

fn unreadable(cause: impl ToString) -> StoreError {
    StoreError::Unreadable(cause.to_string())
}
