//! What the clients of other systems have in common.

mod secrets;

use std::time::Duration;

use segue_core::one_line;
use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::http::HeaderMap;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use url::Url;

pub use self::secrets::Secrets;

/// How much of what a service answered is repeated to the user.
const LONGEST_QUOTE: usize = 200;

/// For requests to `url` alone. A redirect is not followed, since it could take a secret elsewhere.
pub fn agent_config(url: &Url, timeout: Duration) -> ConfigBuilder<AgentScope> {
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .max_redirects(0);
    if is_loopback(url) { config.proxy(None) } else { config }
}

/// The URL of a service, if it is fit to carry `key`. `prefix` is what the names of their settings start with.
pub fn service_url(prefix: &str, url: &str, key: Option<&str>) -> Result<Url, String> {
    let url = Url::parse(url).ok().filter(|url| ["https", "http"].contains(&url.scheme()) && url.has_host());
    let mut url = url.ok_or_else(|| format!("{prefix}_url must be a URL that starts with https:// or http://"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(format!("{prefix}_url must not hold a user name or a password; use {prefix}_key"));
    }
    if key.is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
        return Err(format!("{prefix}_key must be printable ASCII, with no spaces"));
    }
    if key.is_some() && url.scheme() != "https" && !is_loopback(&url) {
        return Err(format!("{prefix}_url must use https to carry {prefix}_key, unless it is on loopback"));
    }
    url.set_fragment(None);
    Ok(url)
}

pub fn host(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_matches(['[', ']'])
}

pub fn is_loopback(url: &Url) -> bool {
    host(url) == "localhost" || host(url).parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
}

/// `Retry-After` is a number of seconds or a date.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("retry-after")?.to_str().ok()?;
    let until_date = || {
        let left = jiff::Timestamp::now().duration_until(jiff::fmt::rfc2822::parse(text).ok()?.timestamp());
        Some(left.as_secs().saturating_add(1).max(0).unsigned_abs())
    };
    text.trim().parse().ok().or_else(until_date).map(Duration::from_secs)
}

/// Another system's words, short and without the secrets that it may have echoed.
pub fn quote(said: &str, secrets: &[&str]) -> String {
    let secrets = secrets.iter().filter(|secret| secret.len() > 1);
    let said = secrets.fold(said.to_owned(), |said, secret| said.replace(secret, "…"));
    one_line(&said).trim_end_matches('.').chars().take(LONGEST_QUOTE).collect()
}
