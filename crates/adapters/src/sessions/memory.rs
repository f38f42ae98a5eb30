//! Sessions that last as long as the process.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use jiff::Timestamp;
use segue_ports::{Session, SessionKey, SessionStore, StoreError};

#[derive(Debug, Default)]
pub struct MemorySessions(Mutex<HashMap<SessionKey, Session>>);

impl MemorySessions {
    fn sessions(&self) -> MutexGuard<'_, HashMap<SessionKey, Session>> {
        // Every change is one whole insert or removal, so the map is sound even if a holder panicked.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl SessionStore for MemorySessions {
    async fn load(&self, key: &SessionKey) -> Result<Option<Session>, StoreError> {
        Ok(self.sessions().get(key).cloned())
    }

    async fn save(&self, key: &SessionKey, session: &Session) -> Result<(), StoreError> {
        let mut sessions = self.sessions();
        let stored = sessions.get(key).map_or(0, |stored| stored.revision);
        if session.revision.checked_sub(1) != Some(stored) {
            return Err(StoreError::Conflict);
        }
        sessions.insert(key.clone(), session.clone());
        Ok(())
    }

    async fn erase(&self, key: &SessionKey) -> Result<bool, StoreError> {
        Ok(self.sessions().remove(key).is_some())
    }

    async fn sweep(&self, cutoff: Timestamp) -> Result<u64, StoreError> {
        Ok(self.sessions().extract_if(|_, session| session.last_active_at < cutoff).count() as u64)
    }

    async fn count(&self, owner: &str) -> Result<u64, StoreError> {
        Ok(self.sessions().keys().filter(|key| key.owner == owner).count() as u64)
    }

    async fn ping(&self) -> Result<(), StoreError> {
        Ok(())
    }
}
