//! The dispatch ledger, beside the sessions.

use async_trait::async_trait;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Ledger, StoreError};
use sqlx::SqlitePool;

use crate::sessions::rows::{self, unavailable};

const SELECT: &str = "
    SELECT action_id, attempt, revision, began_at, state, report FROM action_dispatches
    WHERE owner = ? AND action_id IN (SELECT value FROM json_each(?))";

const FIRST: &str = "
    INSERT INTO action_dispatches (owner, action_id, attempt, revision, began_at, state, report)
    VALUES (?1, ?2, ?3, ?4, ?5, 'dispatching', '')
    ON CONFLICT DO NOTHING";

const NEXT: &str = "
    UPDATE action_dispatches SET attempt = ?3, revision = ?4, began_at = ?5, state = 'dispatching', report = ''
    WHERE owner = ?1 AND action_id = ?2 AND attempt = ?3 - 1";

const FINISH: &str =
    "UPDATE action_dispatches SET state = ?, report = ? WHERE owner = ? AND action_id = ? AND attempt = ?";

#[derive(Debug)]
pub struct SqliteLedger {
    pub(super) writer: SqlitePool,
    pub(super) readers: SqlitePool,
}

#[async_trait]
impl Ledger for SqliteLedger {
    async fn last_attempts(
        &self,
        owner: &str,
        actions: &[ActionId],
    ) -> Result<Vec<(Attempt, Option<Delivery>)>, StoreError> {
        let ids = serde_json::Value::from_iter(actions.iter().map(ActionId::as_str)).to_string();
        let found = sqlx::query_as(SELECT).bind(owner).bind(ids).fetch_all(&self.readers).await.map_err(unavailable)?;
        found.into_iter().map(rows::attempt).collect()
    }

    async fn begin(&self, owner: &str, attempt: &Attempt) -> Result<(), StoreError> {
        let write = sqlx::query(if attempt.number == 1 { FIRST } else { NEXT })
            .bind(owner)
            .bind(attempt.action.as_str())
            .bind(attempt.number)
            .bind(attempt.revision)
            .bind(attempt.began_at.as_microsecond());
        rows::swapped(write.execute(&self.writer).await.map_err(unavailable)?.rows_affected())
    }

    async fn finish(&self, owner: &str, attempt: &Attempt, delivery: &Delivery) -> Result<(), StoreError> {
        let (state, report) = delivery.stored();
        let write =
            sqlx::query(FINISH).bind(state).bind(report).bind(owner).bind(attempt.action.as_str()).bind(attempt.number);
        write.execute(&self.writer).await.map(drop).map_err(unavailable)
    }
}
