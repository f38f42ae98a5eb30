//! The dispatch ledger, beside the sessions.

use std::sync::Arc;

use async_trait::async_trait;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Ledger, StoreError};
use segue_postgres::{Database, Query, Text};

use super::returned;
use crate::sessions::rows::{self, unavailable};

const SELECT: &str = "
    SELECT action_id, attempt, revision, began_at, state, report FROM segue_dispatches
    WHERE owner = $1 AND action_id = ANY($2)";

const FIRST: &str = "
    INSERT INTO segue_dispatches (owner, action_id, attempt, revision, began_at, state, report)
    VALUES ($1, $2, $3, $4, $5, 'dispatching', '')
    ON CONFLICT DO NOTHING RETURNING 1";

const NEXT: &str = "
    UPDATE segue_dispatches SET attempt = $3, revision = $4, began_at = $5, state = 'dispatching', report = ''
    WHERE owner = $1 AND action_id = $2 AND attempt = $3 - 1 RETURNING 1";

const FINISH: &str =
    "UPDATE segue_dispatches SET state = $4, report = $5 WHERE owner = $1 AND action_id = $2 AND attempt = $3";

#[derive(Debug)]
pub struct PostgresLedger(pub(super) Arc<Database>);

#[async_trait]
impl Ledger for PostgresLedger {
    async fn last_attempts(
        &self,
        owner: &str,
        actions: &[ActionId],
    ) -> Result<Vec<(Attempt, Option<Delivery>)>, StoreError> {
        let ids: Vec<_> = actions.iter().map(ActionId::as_str).collect();
        let found = self.0.rows(sqlx::query(SELECT).bind(Text(owner)).bind(ids)).await.map_err(unavailable)?;
        let attempt = |(action, number, revision, began_at, state, Text(report))| {
            rows::attempt((action, number, revision, began_at, state, report))
        };
        found.into_iter().map(attempt).collect()
    }

    async fn begin(&self, owner: &str, attempt: &Attempt) -> Result<(), StoreError> {
        let write = keyed(if attempt.number == 1 { FIRST } else { NEXT }, owner, attempt);
        let write = write.bind(i64::from(attempt.revision)).bind(attempt.began_at.as_microsecond());
        rows::swapped(returned(&self.0, write).await?)
    }

    async fn finish(&self, owner: &str, attempt: &Attempt, delivery: &Delivery) -> Result<(), StoreError> {
        let (state, report) = delivery.stored();
        returned(&self.0, keyed(FINISH, owner, attempt).bind(state).bind(Text(report))).await.map(drop)
    }
}

fn keyed(sql: &'static str, owner: &str, attempt: &Attempt) -> Query {
    sqlx::query(sql).bind(Text(owner)).bind(attempt.action.as_str()).bind(i64::from(attempt.number))
}
