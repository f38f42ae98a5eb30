mod brave;
mod endpoint;
mod mcp;
mod plain;

use std::sync::Arc;
use std::time::Duration;

use segue_ports::WebSearch;

use crate::config::{Config, Provider};
use brave::Brave;
use mcp::{Mcp, Server};

/// In bytes.
const LONGEST_REPLY: usize = 4 << 20;

pub fn client(config: &Config, provider: Provider) -> Result<Arc<dyn WebSearch>, String> {
    Ok(match provider {
        Provider::Brave => Arc::new(Brave::new(config)?),
        Provider::McpCommand => Arc::new(Mcp::new(Server::child(config)?, config)),
        Provider::McpUrl => Arc::new(Mcp::new(Server::http(config)?, config)),
    })
}

fn too_slow(service: &str, deadline: Duration) -> String {
    format!("{service} did not answer within {}", humantime::format_duration(deadline))
}

fn too_long(service: &str) -> String {
    format!("{service} sent a reply that is too long")
}

/// `reason` is empty if the other side gave none.
fn with_reason(what: &str, reason: &str) -> String {
    if reason.is_empty() { what.to_owned() } else { format!("{what}: {reason}") }
}
