use async_trait::async_trait;
use jiff::Timestamp;
use segue_core::ActionId;

use crate::{Delivery, StoreError};

/// Remembers the last attempt to send each action. It outlives sessions, so that restoring one resends nothing.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait Ledger: Send + Sync {
    /// The last attempt at each of these that has had one, with its outcome if it has ended.
    async fn last_attempts(
        &self,
        owner: &str,
        actions: &[ActionId],
    ) -> Result<Vec<(Attempt, Option<Delivery>)>, StoreError>;

    /// Records durably that an attempt is under way. It is a conflict unless the last attempt's number is
    /// `attempt.number - 1`, where an action with none has 0.
    async fn begin(&self, owner: &str, attempt: &Attempt) -> Result<(), StoreError>;

    /// Records an attempt's outcome, unless a later attempt has begun.
    async fn finish(&self, owner: &str, attempt: &Attempt, delivery: &Delivery) -> Result<(), StoreError>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub action: ActionId,
    /// Counts from 1.
    pub number: u32,
    /// The revision of the action that was approved.
    pub revision: u32,
    pub began_at: Timestamp,
}
