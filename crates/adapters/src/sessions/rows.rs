//! Sessions and attempts as the columns that SQLite and PostgreSQL both have.

use jiff::Timestamp;
use segue_core::ActionId;
use segue_ports::{Attempt, Delivery, Session, StoreError};
use sqlx::query::Query;
use sqlx::{Database, Encode, Type};

use crate::snapshot;

type Statement<DB> = Query<'static, DB, <DB as Database>::Arguments>;

/// The action, the attempt's number, the revision, when it began, its state and its report.
pub type AttemptRow = (String, i64, i64, i64, String, String);

/// Binds the columns that follow the key.
pub fn bind_session<DB: Database>(write: Statement<DB>, session: &Session) -> Result<Statement<DB>, StoreError>
where
    i64: Type<DB> + for<'q> Encode<'q, DB>,
    String: Type<DB> + for<'q> Encode<'q, DB>,
{
    let integer = |count: u64| count.try_into().unwrap_or(i64::MAX);
    Ok(write
        .bind(integer(session.revision))
        .bind(session.started_at.as_microsecond())
        .bind(session.last_active_at.as_microsecond())
        .bind(integer(session.counters.queries))
        .bind(integer(session.counters.actions_prepared))
        .bind(integer(session.counters.actions_dispatched))
        .bind(integer(snapshot::VERSION))
        .bind(snapshot::to_stored(session).map_err(unreadable)?))
}

pub fn session((version, json): (i64, impl AsRef<[u8]>)) -> Result<Session, StoreError> {
    snapshot::from_stored(version.try_into().ok(), json.as_ref()).map_err(unreadable)
}

pub fn attempt(row: AttemptRow) -> Result<(Attempt, Option<Delivery>), StoreError> {
    let (action, number, revision, began_at, state, report) = row;
    let delivery = Delivery::from_stored(&state, report);
    let attempt = || {
        Some(Attempt {
            action: ActionId::parse(&action)?,
            number: number.try_into().ok()?,
            revision: revision.try_into().ok()?,
            began_at: Timestamp::from_microsecond(began_at).ok()?,
        })
    };
    Ok((attempt().ok_or_else(|| unreadable("a row of the dispatch ledger is malformed"))?, delivery))
}

/// A compare-and-swap that changed no row was lost.
pub fn swapped(rows: u64) -> Result<(), StoreError> {
    if rows == 0 { Err(StoreError::Conflict) } else { Ok(()) }
}

pub fn unavailable(cause: impl ToString) -> StoreError {
    StoreError::Unavailable(cause.to_string())
}

fn unreadable(cause: impl ToString) -> StoreError {
    StoreError::Unreadable(cause.to_string())
}
