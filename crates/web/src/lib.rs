//! Search outside the user's documents, by Brave or an MCP server. Without the `clients` feature there are only the
//! settings.

#[cfg(feature = "clients")]
mod clients;
mod config;

use std::sync::Arc;

use segue_ports::WebSearch;

pub use config::Config;

impl Config {
    /// None unless a provider is set. Nothing is contacted or started before the first search, which needs a Tokio
    /// runtime with its time and I/O drivers.
    pub fn search(&self) -> Result<Option<Arc<dyn WebSearch>>, String> {
        self.provider()?.map(|provider| clients::client(self, provider)).transpose()
    }
}

#[cfg(not(feature = "clients"))]
mod clients {
    use super::config::Provider;
    use super::{Arc, Config, WebSearch};

    pub fn client(_: &Config, provider: Provider) -> Result<Arc<dyn WebSearch>, String> {
        Err(format!("{} is set, but this build has no client for external search", provider.setting()))
    }
}
