//! A dispatch ledger that lasts as long as the process.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Ledger, StoreError};

type Entries = HashMap<(String, ActionId), (Attempt, Option<Delivery>)>;

#[derive(Debug, Default)]
pub struct MemoryLedger(Mutex<Entries>);

impl MemoryLedger {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Ledger for MemoryLedger {
    async fn last_attempts(
        &self,
        owner: &str,
        actions: &[ActionId],
    ) -> Result<Vec<(Attempt, Option<Delivery>)>, StoreError> {
        let entries = self.entries();
        Ok(actions.iter().filter_map(|action| entries.get(&(owner.to_owned(), action.clone())).cloned()).collect())
    }

    async fn begin(&self, owner: &str, attempt: &Attempt) -> Result<(), StoreError> {
        let (mut entries, key) = (self.entries(), (owner.to_owned(), attempt.action.clone()));
        if attempt.number.checked_sub(1) != Some(entries.get(&key).map_or(0, |(last, _)| last.number)) {
            return Err(StoreError::Conflict);
        }
        entries.insert(key, (attempt.clone(), None));
        Ok(())
    }

    async fn finish(&self, owner: &str, attempt: &Attempt, delivery: &Delivery) -> Result<(), StoreError> {
        if let Some((last, outcome)) = self.entries().get_mut(&(owner.to_owned(), attempt.action.clone()))
            && last.number == attempt.number
        {
            *outcome = Some(delivery.clone());
        }
        Ok(())
    }
}
