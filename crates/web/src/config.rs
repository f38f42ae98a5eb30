//! The settings of the external search, by name.

use std::fmt;
use std::time::Duration;

const NAMES: [&str; 7] = [
    "brave_key",
    "brave_url",
    "search_mcp_command",
    "search_mcp_url",
    "search_mcp_key",
    "search_mcp_tool",
    "search_deadline",
];

#[derive(Clone, PartialEq, Eq)]
pub struct Config {
    pub(crate) brave_key: Option<String>,
    pub(crate) brave_url: Option<String>,
    pub(crate) mcp_command: Option<String>,
    pub(crate) mcp_url: Option<String>,
    pub(crate) mcp_key: Option<String>,
    pub(crate) mcp_tool: Option<String>,
    /// For one search, with any retry.
    pub(crate) deadline: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provider {
    Brave,
    McpCommand,
    McpUrl,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            brave_key: None,
            brave_url: None,
            mcp_command: None,
            mcp_url: None,
            mcp_key: None,
            mcp_tool: None,
            deadline: Duration::from_secs(5),
        }
    }
}

impl Config {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter()
    }

    /// `name` is one of [`names`](Self::names). An empty text unsets anything but the deadline.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        // A secret that is pasted or read from a file often ends in a line break.
        let trimmed = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        match name {
            "brave_key" => self.brave_key = trimmed,
            "brave_url" => self.brave_url = trimmed,
            "search_mcp_command" => self.mcp_command = trimmed,
            "search_mcp_url" => self.mcp_url = trimmed,
            "search_mcp_key" => self.mcp_key = trimmed,
            "search_mcp_tool" => self.mcp_tool = trimmed,
            "search_deadline" => {
                let deadline = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text)).ok();
                let deadline = deadline.filter(|deadline| !deadline.is_zero() && deadline.as_secs() <= 600);
                self.deadline = deadline
                    .ok_or_else(|| format!("{name} must be a duration such as 5s, up to 10m, not \"{text}\""))?;
            }
            _ => return Err(format!("there is no setting called {name}")),
        }
        Ok(())
    }

    /// Whoever gave a setting meant it to be used, and should hear if it is not.
    pub(crate) fn provider(&self) -> Result<Option<Provider>, String> {
        let providers = self.providers();
        if let [first, second, ..] = providers[..] {
            return Err(format!("{} and {} are both set; choose one", first.setting(), second.setting()));
        }
        let stray = if self.brave_url.is_some() && self.brave_key.is_none() {
            "brave_url is set, but brave_key is not"
        } else if self.mcp_key.is_some() && self.mcp_url.is_none() {
            "search_mcp_key is set, but search_mcp_url is not"
        } else if self.mcp_tool.is_some() && self.mcp_url.is_none() && self.mcp_command.is_none() {
            "search_mcp_tool is set, but neither search_mcp_command nor search_mcp_url is"
        } else {
            return Ok(providers.first().copied());
        };
        Err(stray.to_owned())
    }

    fn providers(&self) -> Vec<Provider> {
        let settings = [
            (Provider::Brave, &self.brave_key),
            (Provider::McpCommand, &self.mcp_command),
            (Provider::McpUrl, &self.mcp_url),
        ];
        settings.into_iter().filter(|(_, setting)| setting.is_some()).map(|(provider, _)| provider).collect()
    }
}

impl Provider {
    /// The one that chooses it.
    pub fn setting(self) -> &'static str {
        match self {
            Self::Brave => "brave_key",
            Self::McpCommand => "search_mcp_command",
            Self::McpUrl => "search_mcp_url",
        }
    }
}

/// A URL or a command line may hold a secret, so it is shown no more than a key is.
impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("providers", &self.providers())
            .field("mcp_tool", &self.mcp_tool)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}
