//! The dispatch ledger, beside the sessions.

use async_trait::async_trait;
use jiff::Timestamp;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Ledger, StoreError};
use sqlx::SqlitePool;

use super::unavailable;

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

type Row = (String, u32, u32, i64, String, String);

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
        let rows = sqlx::query_as(SELECT).bind(owner).bind(ids).fetch_all(&self.readers).await.map_err(unavailable)?;
        let entries: Option<_> = rows.into_iter().map(entry).collect();
        entries.ok_or_else(|| StoreError::Unreadable("a row of action_dispatches is malformed".to_owned()))
    }

    async fn begin(&self, owner: &str, attempt: &Attempt) -> Result<(), StoreError> {
        let write = sqlx::query(if attempt.number == 1 { FIRST } else { NEXT })
            .bind(owner)
            .bind(attempt.action.as_str())
            .bind(attempt.number)
            .bind(attempt.revision)
            .bind(attempt.began_at.as_microsecond());
        match write.execute(&self.writer).await.map_err(unavailable)?.rows_affected() {
            0 => Err(StoreError::Conflict),
            _ => Ok(()),
        }
    }

    async fn finish(&self, owner: &str, attempt: &Attempt, delivery: &Delivery) -> Result<(), StoreError> {
        let (state, report) = match delivery {
            Delivery::Sent(report) => ("dispatched", report),
            Delivery::Failed(report) => ("failed", report),
            Delivery::Unknown(report) => ("unknown", report),
        };
        let write =
            sqlx::query(FINISH).bind(state).bind(report).bind(owner).bind(attempt.action.as_str()).bind(attempt.number);
        write.execute(&self.writer).await.map(drop).map_err(unavailable)
    }
}

fn entry((action, number, revision, began_at, state, report): Row) -> Option<(Attempt, Option<Delivery>)> {
    let delivery = match state.as_str() {
        "dispatching" => None,
        "dispatched" => Some(Delivery::Sent(report)),
        "failed" => Some(Delivery::Failed(report)),
        _ => Some(Delivery::Unknown(report)),
    };
    let (action, began_at) = (ActionId::parse(&action)?, Timestamp::from_microsecond(began_at).ok()?);
    Some((Attempt { action, number, revision, began_at }, delivery))
}
