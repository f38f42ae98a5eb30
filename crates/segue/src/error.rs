use segue_engine::EngineError;
use segue_ports::StoreError;

/// Why a call failed: a stable [`ErrorCode`] for programs, and a message for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
}

/// The kinds of failure. The HTTP API and the command line report the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The query is empty or blank.
    EmptyQuery,
    /// The query has more than 2,000 characters.
    QueryTooLong,
    /// The session id is too long, or has a character that is not allowed.
    InvalidSessionId,
    /// The request id is empty or too long.
    InvalidRequestId,
    /// `now` is not an RFC 3339 time.
    InvalidNow,
    /// `timezone` is not an IANA name.
    InvalidTimezone,
    /// A filter does not fit its operator or the data.
    InvalidFilter,
    /// A message of the caller's history is out of bounds.
    InvalidHistory,
    /// What was given to restore is not an exported session.
    InvalidSnapshot,
    /// An action's details cannot be used.
    InvalidAction,
    /// The session has no action with that id.
    ActionNotFound,
    /// The action was edited after the revision that the decision names.
    StaleRevision,
    /// The action was dismissed, and cannot be approved.
    ActionDismissed,
    /// A setting is unknown, or its value is not allowed.
    InvalidSettings,
    /// A data file is missing or malformed, or two tables have one name.
    InvalidData,
    /// The call needs data, and none is loaded.
    NoData,
    /// Another process changed the session during the call, and nothing was saved.
    Conflict,
    /// The stored session cannot be read. Erasing it makes its id usable again.
    SessionUnreadable,
    /// The session store cannot be reached.
    StoreUnavailable,
    /// The records or the documents cannot be read.
    SourceUnavailable,
    /// A fault in Segue.
    Internal,
    /// The call needs documents, and none are loaded.
    NoDocuments,
    /// An option of the request has a value that is not allowed.
    InvalidOptions,
    /// The documents' vectors are still being built. Questions are answered meanwhile.
    Indexing,
    /// The owner's name is too long, or has a character that is not allowed.
    InvalidOwner,
    /// The owner stores as many sessions as `max_sessions` allows.
    TooManySessions,
    /// There is too much work waiting. Nothing was changed, and the call may be tried again.
    Overloaded,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    /// What kind of failure this is.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    // Not a `From`, which would make the engine's error a part of the public API.
    pub(crate) fn of(error: impl Into<EngineError>) -> Self {
        let error = error.into();
        let code = match &error {
            EngineError::EmptyQuery => ErrorCode::EmptyQuery,
            EngineError::QueryTooLong(_) => ErrorCode::QueryTooLong,
            EngineError::InvalidSessionId => ErrorCode::InvalidSessionId,
            EngineError::InvalidRequestId => ErrorCode::InvalidRequestId,
            EngineError::InvalidNow => ErrorCode::InvalidNow,
            EngineError::InvalidTimezone => ErrorCode::InvalidTimezone,
            EngineError::InvalidFilter(_) => ErrorCode::InvalidFilter,
            EngineError::InvalidHistory(_) => ErrorCode::InvalidHistory,
            EngineError::InvalidAction(_) => ErrorCode::InvalidAction,
            EngineError::NoSuchAction => ErrorCode::ActionNotFound,
            EngineError::StaleRevision(_) => ErrorCode::StaleRevision,
            EngineError::ActionDismissed => ErrorCode::ActionDismissed,
            EngineError::TooManySessions(_) => ErrorCode::TooManySessions,
            EngineError::Overloaded => ErrorCode::Overloaded,
            EngineError::NoData => ErrorCode::NoData,
            EngineError::NoDocuments => ErrorCode::NoDocuments,
            EngineError::InvalidOptions(_) => ErrorCode::InvalidOptions,
            EngineError::Store(StoreError::Conflict) => ErrorCode::Conflict,
            EngineError::Store(StoreError::Unreadable(_)) => ErrorCode::SessionUnreadable,
            EngineError::Store(StoreError::Unavailable(_)) => ErrorCode::StoreUnavailable,
            EngineError::Records(segue_ports::QueryError::Unavailable(_)) | EngineError::Documents(_) => {
                ErrorCode::SourceUnavailable
            }
            EngineError::Records(_) | EngineError::Unsettled => ErrorCode::Internal,
        };
        Self::new(code, error)
    }
}

impl ErrorCode {
    /// The code's stable name, such as `empty_query`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::EmptyQuery => "empty_query",
            Self::QueryTooLong => "query_too_long",
            Self::InvalidSessionId => "invalid_session_id",
            Self::InvalidRequestId => "invalid_request_id",
            Self::InvalidNow => "invalid_now",
            Self::InvalidTimezone => "invalid_timezone",
            Self::InvalidFilter => "invalid_filter",
            Self::InvalidHistory => "invalid_history",
            Self::InvalidSnapshot => "invalid_snapshot",
            Self::InvalidAction => "invalid_action",
            Self::ActionNotFound => "action_not_found",
            Self::StaleRevision => "stale_revision",
            Self::ActionDismissed => "action_dismissed",
            Self::InvalidSettings => "invalid_settings",
            Self::InvalidData => "invalid_data",
            Self::NoData => "no_data",
            Self::NoDocuments => "no_documents",
            Self::InvalidOptions => "invalid_options",
            Self::Indexing => "indexing",
            Self::InvalidOwner => "invalid_owner",
            Self::TooManySessions => "too_many_sessions",
            Self::Overloaded => "overloaded",
            Self::Conflict => "conflict",
            Self::SessionUnreadable => "session_unreadable",
            Self::StoreUnavailable => "store_unavailable",
            Self::SourceUnavailable => "source_unavailable",
            Self::Internal => "internal",
        }
    }
}
