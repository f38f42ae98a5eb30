//! Where a service is, and what to say when a request to it fails.

use std::io::ErrorKind;
use std::time::Duration;

use segue_http::{Secrets, agent_config, service_url};
use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body, Error};
use url::Url;

use super::{LONGEST_REPLY, too_long, too_slow, with_reason};

pub struct Endpoint {
    /// What messages call it.
    service: &'static str,
    pub url: Url,
    pub key: Option<String>,
    pub agent: Agent,
    pub deadline: Duration,
    pub secrets: Secrets,
}

impl Endpoint {
    /// `prefix` is what the names of its settings start with.
    pub fn new(
        service: &'static str,
        prefix: &str,
        url: &str,
        key: Option<&str>,
        deadline: Duration,
    ) -> Result<Self, String> {
        let url = service_url(prefix, url, key)?;
        let (agent, secrets) = (agent_config(&url, deadline).build().into(), Secrets::of_url(&url, "", key));
        Ok(Self { service, url, key: key.map(str::to_owned), agent, deadline, secrets })
    }

    pub fn json(&self, response: &mut Response<Body>) -> Result<Value, String> {
        let bytes = response.body_mut().with_config().limit(LONGEST_REPLY as u64).read_to_vec();
        serde_json::from_slice(&bytes.map_err(|error| self.failure(error))?)
            .map_err(|_| format!("{} sent a reply that is not JSON", self.service))
    }

    pub fn failure(&self, error: Error) -> String {
        let reason = match error {
            Error::Timeout(_) => return too_slow(self.service, self.deadline),
            Error::Io(error) if error.kind() == ErrorKind::TimedOut => return too_slow(self.service, self.deadline),
            Error::BodyExceedsLimit(_) => return too_long(self.service),
            Error::Io(error) => error.to_string(),
            error => error.to_string(),
        };
        format!("{} could not be reached: {}", self.service, self.secrets.quote(&reason))
    }

    pub fn rejection(&self, status: u16, said: &str) -> String {
        let reason = match status {
            300..400 => "a redirect, which is not followed".to_owned(),
            _ => self.secrets.quote(said),
        };
        with_reason(&format!("{} answered with status {status}", self.service), &reason)
    }
}
