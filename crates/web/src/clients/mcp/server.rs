//! The two ways to reach an MCP server, and the handshake over either.

use std::sync::Arc;

use rmcp::RoleClient;
use rmcp::model::{ClientCapabilities, Implementation, InitializeRequestParams, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::streamable_http_client::{StreamableHttpClientTransport, StreamableHttpClientTransportConfig};
use tokio::process::Child;

use super::SERVICE;
use super::child::Program;
use super::failure::Failure;
use super::http::Http;
use crate::Config;
use crate::clients::LONGEST_REPLY;
use crate::clients::endpoint::Endpoint;
use segue_http::Secrets;

pub enum Server {
    Child(Program),
    Http(Http),
}

pub struct Session {
    pub client: RunningService<RoleClient, InitializeRequestParams>,
    _child: Option<Child>,
}

impl Server {
    pub fn child(config: &Config) -> Result<Self, String> {
        Program::new(config.mcp_command.as_deref().unwrap_or_default()).map(Self::Child)
    }

    pub fn http(config: &Config) -> Result<Self, String> {
        let url = config.mcp_url.as_deref().unwrap_or_default();
        let endpoint = Endpoint::new(SERVICE, "search_mcp", url, config.mcp_key.as_deref(), config.deadline)?;
        Ok(Self::Http(Http(Arc::new(endpoint))))
    }

    pub fn secrets(&self) -> &Secrets {
        match self {
            Self::Child(program) => &program.secrets,
            Self::Http(http) => &http.0.secrets,
        }
    }

    /// `initialize` comes first, since a newer server refuses it at once. An older one may meet `server/discover` with
    /// silence, for which rmcp's automatic mode waits ten seconds.
    pub async fn connect(&self) -> Result<Session, Failure> {
        let older = match self.shake_hands(ClientLifecycleMode::Initialize).await {
            Err(Failure::Mismatch(older)) => older,
            outcome => return outcome,
        };
        let discover = ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] };
        self.shake_hands(discover).await.map_err(|failure| match failure {
            // Only one of the two is about the version that the server speaks, and there is no telling which.
            Failure::Mismatch(newer) if newer != older => Failure::Mismatch(format!("{older}; then {newer}")),
            failure => failure,
        })
    }

    async fn shake_hands(&self, mode: ClientLifecycleMode) -> Result<Session, Failure> {
        let segue = Implementation::new("segue", env!("CARGO_PKG_VERSION"));
        let mut client = InitializeRequestParams::new(ClientCapabilities::default(), segue);
        client.protocol_version = ProtocolVersion::LATEST_WITH_INITIALIZE;
        let (client, child) = match self {
            Self::Child(program) => {
                let mut child = program.start()?;
                let (output, input) = child.stdout.take().zip(child.stdin.take()).ok_or_else(Failure::closed)?;
                let transport = AsyncRwTransport::new(output, input).with_max_line_length(LONGEST_REPLY);
                (client.serve_with_lifecycle(transport, mode).await, Some(child))
            }
            Self::Http(http) => {
                // `Http` has the URL and the key, so rmcp cannot log them.
                let config = StreamableHttpClientTransportConfig::with_uri("");
                let transport = StreamableHttpClientTransport::with_client(http.clone(), config);
                (client.serve_with_lifecycle(transport, mode).await, None)
            }
        };
        Ok(Session { client: client.map_err(|error| Failure::of_handshake(error, self.secrets()))?, _child: child })
    }
}
