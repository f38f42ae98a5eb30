//! Where a model is, and one request to it.

use std::io::ErrorKind;
use std::time::Duration;

use segue_http::{Secrets, agent_config, host, service_url};
use segue_ports::LlmError;
use ureq::http::Response;
use ureq::{Agent, Error};
use url::Url;

use crate::config::Connection;

/// Any of these may be pasted with the base URL.
const ROUTES: [&str; 3] = ["/chat/completions", "/messages", "/embeddings"];

/// What is fixed about one route of a provider.
pub struct Api {
    pub base_url: &'static str,
    pub route: &'static str,
    /// The header that carries the key, and what stands before the key in it.
    pub key_header: (&'static str, &'static str),
    pub headers: &'static [(&'static str, &'static str)],
    /// In bytes.
    pub longest_reply: u64,
}

pub struct Endpoint {
    api: &'static Api,
    url: Url,
    key: Option<String>,
    agent: Agent,
    pub timeout: Duration,
    pub secrets: Secrets,
}

impl Endpoint {
    pub fn new(api: &'static Api, connection: &Connection, timeout: Duration) -> Result<Self, String> {
        let Connection { prefix, url, key, .. } = connection;
        if url.is_none() && key.is_none() {
            return Err(format!("{prefix}_key is not set; for a server that needs none, set {prefix}_url"));
        }
        let mut url = service_url(prefix, url.as_deref().unwrap_or(api.base_url), key.as_deref())?;
        let path = url.path().trim_end_matches('/');
        let base = ROUTES.iter().find_map(|route| path.strip_suffix(route)).unwrap_or(path).to_owned();
        url.set_path(&format!("{base}{}", api.route));
        let (agent, secrets) =
            (agent_config(&url, timeout).build().into(), Secrets::of_url(&url, api.route, key.as_deref()));
        Ok(Self { api, url, key: key.clone(), agent, timeout, secrets })
    }

    pub fn host(&self) -> &str {
        host(&self.url)
    }

    /// The base URL is a host and no more, which few servers accept.
    pub fn is_bare(&self) -> bool {
        self.url.path() == self.api.route
    }

    /// `time_left` replaces the whole timeout. A first attempt gives none, because ureq keeps its TLS set-up only from
    /// a request that has no settings of its own.
    pub fn post(&self, json: &str, time_left: Option<Duration>) -> Result<Response<Vec<u8>>, LlmError> {
        let request = self.agent.post(self.url.as_str()).content_type("application/json");
        let mut request = self.api.headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        if let Some(key) = &self.key {
            let (name, scheme) = self.api.key_header;
            request = request.header(name, format!("{scheme}{key}"));
        }
        if time_left.is_some() {
            request = request.config().timeout_global(time_left).build();
        }
        let (head, mut body) = request.send(json).map_err(|error| self.failure(error))?.into_parts();
        let bytes = match body.with_config().limit(self.api.longest_reply).read_to_vec() {
            Ok(bytes) => bytes,
            Err(error) if head.status.is_success() => return Err(self.failure(error)),
            // The status stands even if the reason breaks off.
            Err(_) => Vec::new(),
        };
        Ok(Response::from_parts(head, bytes))
    }

    fn failure(&self, error: Error) -> LlmError {
        match error {
            Error::Timeout(_) => LlmError::Timeout,
            Error::Io(error) if error.kind() == ErrorKind::TimedOut => LlmError::Timeout,
            Error::BodyExceedsLimit(_) => LlmError::Malformed("it is too long".to_owned()),
            Error::Io(error) => LlmError::Unreachable(self.secrets.quote(&error.to_string())),
            error => LlmError::Unreachable(self.secrets.quote(&error.to_string())),
        }
    }
}
