use std::fmt;

/// Something the caller should know about a call that succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// Unknown and expired sessions are not told apart, since a sweep turns the one into the other.
    UnknownSession,
    DataChanged,
    ForeignMessages,
    NoData,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownSession => "The session is unknown or has expired, so it starts empty.",
            Self::DataChanged => "The data has changed, so part of the earlier conversation was forgotten.",
            Self::ForeignMessages => "The session's messages are not about the loaded data, so they were left out.",
            Self::NoData => "No data is loaded, so there is nothing to answer from.",
        })
    }
}
