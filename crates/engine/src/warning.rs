use segue_core::rewrite::Flaw;
use segue_ports::{LlmError, ModelError, WebError};

/// Something the caller should know about a call that succeeded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// Unknown and expired sessions are not told apart, since a sweep turns the one into the other.
    #[error("The session is unknown or has expired, so it starts empty.")]
    UnknownSession,
    #[error("Nothing was sent: the draft needs an approval of its own.")]
    NotSent,
    #[error("The data has changed, so part of the earlier conversation was forgotten.")]
    DataChanged,
    #[error("The session's messages are not about the loaded data, so they were left out.")]
    ForeignMessages,
    #[error("No data is loaded, so there is nothing to answer from.")]
    NoData,
    #[error("The query may depend on earlier messages, but no rewrite was sure enough, so it is left as it was.")]
    Unsure,
    #[error("The query is not in English, so it is left as it was.")]
    NotEnglish,
    #[error("Only rules were used, because {0}.")]
    NoTagger(ModelError),
    #[error("The LLM was not used: {0}.")]
    LlmFailed(LlmError),
    #[error("The LLM was not used: {0}.")]
    LlmRejected(Flaw),
    #[error("The documents were searched by keyword alone, because {0}.")]
    KeywordsOnly(ModelError),
    #[error("The external search failed: {0}.")]
    WebFailed(WebError),
}
