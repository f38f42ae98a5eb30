use async_trait::async_trait;
use jiff::Timestamp;
use segue_core::{Filter, State, Value};

/// Keeps sessions between turns.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait SessionStore: Send + Sync {
    /// The session as last saved, whether or not it has expired.
    async fn load(&self, key: &SessionKey) -> Result<Option<Session>, StoreError>;

    /// Writes the whole session or nothing. It succeeds only if the stored revision is `session.revision - 1`,
    /// where a session that is not stored has revision 0.
    async fn save(&self, key: &SessionKey, session: &Session) -> Result<(), StoreError>;

    /// Whether there was a session to erase.
    async fn erase(&self, key: &SessionKey) -> Result<bool, StoreError>;

    /// Erases the sessions last active before `cutoff`, and counts them.
    async fn sweep(&self, cutoff: Timestamp) -> Result<u64, StoreError>;

    /// How many sessions an owner has stored, whether or not they have expired. Its time grows with that number.
    async fn count(&self, owner: &str) -> Result<u64, StoreError>;

    async fn ping(&self) -> Result<(), StoreError>;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SessionKey {
    /// Empty for the anonymous owner.
    pub owner: String,
    pub id: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub revision: u64,
    pub started_at: Timestamp,
    pub last_active_at: Timestamp,
    pub counters: Counters,
    pub state: State,
    /// What a caller that holds its own data reported since Segue last answered a turn itself.
    pub messages: Vec<Message>,
    /// The latest replies to requests that had an id.
    pub receipts: Vec<Receipt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub queries: u64,
    pub actions_prepared: u64,
    pub actions_dispatched: u64,
}

/// An entry in a caller's own history.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub role: Role,
    pub content: String,
    /// What the caller showed, in order.
    pub results: Option<Vec<ShownResult>>,
    pub total: Option<usize>,
    /// What the caller applied.
    pub filters: Option<Vec<Filter>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    User,
    Assistant,
    System,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownResult {
    pub id: String,
    pub label: Option<String>,
    pub fields: Vec<(String, Value)>,
}

/// A reply kept as its front end rendered it, so that a repeated request gets the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub request_id: String,
    pub reply: String,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the session changed while this turn was being answered")]
    Conflict,
    #[error("the stored session cannot be read: {0}")]
    Unreadable(String),
    #[error("the session store is unavailable: {0}")]
    Unavailable(String),
}
