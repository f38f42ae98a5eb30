//! One lock for each session that is in use, and none for the rest.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use segue_ports::SessionKey;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

#[derive(Default)]
pub(crate) struct SessionLocks(Mutex<HashMap<SessionKey, Queue>>);

#[derive(Default)]
struct Queue {
    lock: Arc<AsyncMutex<()>>,
    /// The holder and those waiting.
    length: usize,
}

/// A place in a session's queue. Dropping it gives the place up, whether or not its turn had come.
pub(crate) struct Place<'a> {
    locks: &'a SessionLocks,
    key: &'a SessionKey,
    held: Option<OwnedMutexGuard<()>>,
}

impl SessionLocks {
    pub async fn acquire<'a>(&'a self, key: &'a SessionKey) -> Place<'a> {
        let lock = self.join(key);
        let mut place = Place { locks: self, key, held: None };
        place.held = Some(lock.lock_owned().await);
        place
    }

    fn join(&self, key: &SessionKey) -> Arc<AsyncMutex<()>> {
        let mut queues = self.queues();
        let queue = queues.entry(key.clone()).or_default();
        queue.length += 1;
        Arc::clone(&queue.lock)
    }

    fn queues(&self) -> MutexGuard<'_, HashMap<SessionKey, Queue>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let mut queues = self.locks.queues();
        match queues.get_mut(self.key) {
            Some(queue) if queue.length > 1 => queue.length -= 1,
            _ => drop(queues.remove(self.key)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};

    use super::*;
    use crate::SessionId;

    #[tokio::test]
    async fn a_waiter_that_gives_up_leaves_no_lock_behind() {
        let (locks, id, other) = (SessionLocks::default(), SessionId::random(), SessionId::random());
        let holder = locks.acquire(id.key()).await;
        let mut waiter = Box::pin(locks.acquire(id.key()));
        assert!(waiter.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
        drop(locks.acquire(other.key()).await);

        drop(holder);
        assert_eq!(locks.queues().len(), 1);
        drop(waiter);
        assert!(locks.queues().is_empty());
    }
}
