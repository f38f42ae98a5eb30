//! Why an exchange with an MCP server failed, and what that says about the connection.

use rmcp::ErrorData;
use rmcp::service::{ClientInitializeError, ServiceError};
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;
use segue_ports::WebError;

use super::SERVICE;
use crate::clients::{too_long, with_reason};
use segue_http::Secrets;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// A new connection would fare no better.
    #[error("{0}")]
    Refused(String),
    /// The server does not know our version of the protocol, or our session.
    #[error("{0}")]
    Mismatch(String),
    #[error("{0}")]
    Broken(String),
}

// rmcp's own messages are not repeated: they print whole replies, in which a secret may be escaped beyond recognition.
impl Failure {
    pub fn of_handshake(error: ClientInitializeError, secrets: &Secrets) -> Self {
        match error {
            ClientInitializeError::JsonRpcError(error) => Self::Mismatch(complaint(&error, secrets)),
            ClientInitializeError::NoCompatibleProtocolVersion { .. }
            | ClientInitializeError::UncorrelatedErrorResponse { .. } => {
                Self::Mismatch(format!("{SERVICE} speaks no version of MCP that Segue does"))
            }
            ClientInitializeError::TransportError { error, .. } => Self::of_transport(&error),
            ClientInitializeError::ConnectionClosed(_) => Self::closed(),
            ClientInitializeError::ResponseTooLarge { .. } => Self::Refused(too_long(SERVICE)),
            _ => Self::malformed(),
        }
    }

    pub fn of_request(error: ServiceError, secrets: &Secrets) -> Self {
        match error {
            ServiceError::McpError(error) => Self::Refused(complaint(&error, secrets)),
            ServiceError::TransportSend(error) => Self::of_transport(&error),
            ServiceError::TransportClosed | ServiceError::Cancelled { .. } => Self::closed(),
            ServiceError::ResponseTooLarge { .. } => Self::Refused(too_long(SERVICE)),
            _ => Self::malformed(),
        }
    }

    fn of_transport(error: &DynamicTransportError) -> Self {
        match error.error.downcast_ref::<StreamableHttpError<Self>>() {
            Some(StreamableHttpError::Client(failure)) => failure.clone(),
            _ => Self::closed(),
        }
    }

    pub fn closed() -> Self {
        Self::Broken(format!("{SERVICE} closed the connection"))
    }

    pub fn malformed() -> Self {
        Self::Broken(format!("{SERVICE} sent a reply that is not MCP"))
    }

    pub fn cut_short() -> Self {
        Self::Broken("the attempt was cut short".to_owned())
    }
}

impl From<Failure> for WebError {
    fn from(failure: Failure) -> Self {
        Self(failure.to_string())
    }
}

fn complaint(error: &ErrorData, secrets: &Secrets) -> String {
    with_reason(&format!("{SERVICE} answered with an error"), &secrets.quote(&error.message))
}
