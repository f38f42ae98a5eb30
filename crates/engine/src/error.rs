use segue_core::{Policy, Refusal};
use segue_ports::{QueryError, SearchError, StoreError};

use crate::request::LONGEST_ID;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("the query is empty")]
    EmptyQuery,
    #[error("the query has {0} characters, and the limit is {limit}", limit = Policy::LONGEST_UTTERANCE)]
    QueryTooLong(usize),
    #[error("a session id has 1 to {LONGEST_ID} characters, each an ASCII letter, a digit or one of - _ . : @")]
    InvalidSessionId,
    #[error("a request id has 1 to {LONGEST_ID} characters")]
    InvalidRequestId,
    #[error("`now` must be an RFC 3339 time such as 2025-03-01T09:30:00Z")]
    InvalidNow,
    #[error("`timezone` must be an IANA name such as Europe/London")]
    InvalidTimezone,
    #[error("{0}")]
    InvalidFilter(String),
    #[error("{0}")]
    InvalidHistory(String),
    #[error("{0}")]
    InvalidAction(String),
    #[error("the session has no such action")]
    NoSuchAction,
    #[error("the action has changed since that preview, and is now at revision {0}")]
    StaleRevision(u32),
    #[error("the action was dismissed, so it cannot be approved")]
    ActionDismissed,
    #[error("no data is loaded")]
    NoData,
    #[error("no documents are loaded")]
    NoDocuments,
    #[error("{0}")]
    InvalidOptions(String),
    #[error("the limit of {0} stored sessions is reached; erase one, or wait for one to expire")]
    TooManySessions(u64),
    #[error("the local model has too much work waiting")]
    Overloaded,
    #[error("the question still lacked facts after {} rounds", Policy::MOST_ROUNDS)]
    Unsettled,
    #[error(transparent)]
    Records(#[from] QueryError),
    #[error(transparent)]
    Documents(#[from] SearchError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<Refusal> for EngineError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoSuchAction => Self::NoSuchAction,
            Refusal::Stale(revision) => Self::StaleRevision(revision),
            Refusal::Dismissed => Self::ActionDismissed,
            Refusal::Invalid(cause) => Self::InvalidAction(cause),
        }
    }
}
