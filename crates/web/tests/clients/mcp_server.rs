//! Runs `mcp_server.py`, or has the client run it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use segue_ports::WebSearch;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{KEY, client};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/mcp_server.py");
pub const OLDER: &str = "2025-03-26";
pub const CURRENT: &str = "2026-07-28";

pub struct McpServer {
    settings: Vec<(&'static str, String)>,
    log: NamedTempFile,
    listener: Option<Child>,
}

impl McpServer {
    /// Both transports, in both versions.
    pub fn of_each_kind() -> [Self; 4] {
        [Self::stdio(OLDER, json!({})), Self::stdio(CURRENT, json!({})), Self::http(OLDER), Self::http(CURRENT)]
    }

    pub fn stdio(version: &str, options: Value) -> Self {
        let (log, options) = (NamedTempFile::new().unwrap(), options.to_string());
        let key = format!("--key={KEY}");
        let words = ["python3", SCRIPT, "stdio", version, log.path().to_str().unwrap(), &options, &key];
        Self { settings: vec![("search_mcp_command", shlex::try_join(words).unwrap())], log, listener: None }
    }

    pub fn http(version: &str) -> Self {
        let (log, mut python) = (NamedTempFile::new().unwrap(), Command::new("python3"));
        python.args([SCRIPT, "http", version]).arg(log.path()).arg(json!({"key": KEY}).to_string());
        let mut listener = python.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(listener.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let settings = vec![("search_mcp_url", url), ("search_mcp_key", KEY.to_owned())];
        Self { settings, log, listener: Some(listener) }
    }

    pub fn client(&self, more: &[(&str, &str)]) -> Arc<dyn WebSearch> {
        let settings = self.settings.iter().map(|(name, text)| (*name, text.as_str()));
        // Python starts slowly on a busy machine.
        client(&settings.chain([("search_deadline", "30s")]).chain(more.iter().copied()).collect::<Vec<_>>())
    }

    /// `event` is a method, or `start`.
    pub fn times(&self, event: &str) -> usize {
        fs::read_to_string(&self.log).unwrap().lines().filter(|line| *line == event).count()
    }
}

impl Drop for McpServer {
    fn drop(&mut self) {
        if let Some(listener) = &mut self.listener {
            listener.kill().and_then(|()| listener.wait()).ok();
        }
    }
}

/// The text of the first result.
pub async fn said(client: &Arc<dyn WebSearch>, query: &str) -> String {
    client.search(query, 3).await.unwrap().remove(0).text
}
