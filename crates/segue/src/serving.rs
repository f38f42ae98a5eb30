use std::num::NonZeroU32;
use std::time::Duration;

use crate::access::entries;
use crate::setting_value::{count, duration, must_be, switch};

/// The [`Settings`](crate::Settings) that only a server reads. Each field has the name of its setting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Serving {
    /// Whether to listen beyond loopback with no keys.
    pub allow_unauthenticated: bool,
    /// Host names that requests may have, besides those of loopback.
    pub allowed_hosts: Vec<String>,
    /// The origins whose pages may call the API, or `*`.
    pub cors_origins: Vec<String>,
    /// The largest request body.
    pub max_body_bytes: usize,
    /// The most messages that one request may send as its history.
    pub max_history_messages: usize,
    /// The most requests that are worked on at once.
    pub max_concurrent_requests: usize,
    /// How many requests an owner may make in how long.
    pub rate_limit: Option<(NonZeroU32, Duration)>,
    /// How long a request may take, from its headers to its answer.
    pub request_timeout: Duration,
    /// How long open requests get to finish when the server is told to stop.
    pub shutdown_grace: Duration,
    /// How the log is written.
    pub log_format: LogFormat,
    /// Whether every request is logged, and not only those that fail on the server's side.
    pub log_requests: bool,
}

/// How a server writes its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogFormat {
    /// Text on a terminal, and otherwise JSON after the plain lines of start-up.
    Auto,
    /// Lines for people.
    Text,
    /// One JSON object a line, from the start.
    Json,
}

impl Default for Serving {
    fn default() -> Self {
        Self {
            allow_unauthenticated: false,
            allowed_hosts: Vec::new(),
            cors_origins: Vec::new(),
            max_body_bytes: 2 * 1024 * 1024,
            max_history_messages: 5000,
            max_concurrent_requests: 512,
            rate_limit: None,
            request_timeout: Duration::from_secs(60),
            shutdown_grace: Duration::from_secs(5),
            log_format: LogFormat::Auto,
            log_requests: false,
        }
    }
}

impl Serving {
    pub(crate) const NAMES: [&str; 11] = [
        "allow_unauthenticated",
        "allowed_hosts",
        "cors_origins",
        "max_body_bytes",
        "max_history_messages",
        "max_concurrent_requests",
        "rate_limit",
        "request_timeout",
        "shutdown_grace",
        "log_format",
        "log_requests",
    ];

    /// `name` is one of [`NAMES`](Self::NAMES).
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let each = |read: fn(&str) -> Option<String>, wanted| {
            entries(text).map(|entry| read(entry).ok_or_else(|| must_be(name, wanted, entry))).collect::<Result<_, _>>()
        };
        match name {
            "allow_unauthenticated" => self.allow_unauthenticated = switch(name, text)?,
            "allowed_hosts" => self.allowed_hosts = each(host, "host names with no port, such as chat.example.com")?,
            "cors_origins" => self.cors_origins = each(origin, "origins such as https://app.example.com, or *")?,
            "max_body_bytes" => self.max_body_bytes = count(name, text)?,
            "max_history_messages" => self.max_history_messages = count(name, text)?,
            "max_concurrent_requests" => self.max_concurrent_requests = count(name, text)?,
            "rate_limit" if text == "off" => self.rate_limit = None,
            "rate_limit" => {
                self.rate_limit =
                    Some(rate(text).ok_or_else(|| must_be(name, "a rate such as 50/s or 600/m, or off", text))?);
            }
            "request_timeout" => self.request_timeout = duration(name, text)?,
            "shutdown_grace" => self.shutdown_grace = duration(name, text)?,
            "log_requests" => self.log_requests = switch(name, text)?,
            _ => {
                self.log_format = match text {
                    "auto" => LogFormat::Auto,
                    "text" => LogFormat::Text,
                    "json" => LogFormat::Json,
                    _ => return Err(must_be(name, "auto, text or json", text)),
                }
            }
        }
        Ok(())
    }
}

fn host(text: &str) -> Option<String> {
    let is_name = text.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    (is_name || text == "*" || text.starts_with('[') && text.ends_with(']')).then(|| text.to_ascii_lowercase())
}

/// As a browser sends it: in lower case, with no path.
fn origin(text: &str) -> Option<String> {
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let is_authority = |rest: &str| rest.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c));
    let is_origin = origin.split_once("://").is_some_and(|(scheme, rest)| is_authority(scheme) && is_authority(rest));
    (is_origin || origin == "*").then_some(origin)
}

/// A bare number is so many a second.
fn rate(text: &str) -> Option<(NonZeroU32, Duration)> {
    let (requests, period) = text.split_once('/').unwrap_or((text, "s"));
    let count = if period.trim().starts_with(|first: char| first.is_ascii_digit()) { "" } else { "1" };
    let period =
        humantime::parse_duration(&format!("{count}{}", period.trim())).ok().filter(|period| !period.is_zero())?;
    Some((requests.trim().parse().ok()?, period))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_may_count_its_period() {
        let seconds = ["50", "50/m", "1/5s", "1/0s"].map(|text| rate(text).map(|(_, period)| period.as_secs()));
        assert_eq!(seconds, [Some(1), Some(60), Some(5), None]);
    }
}
