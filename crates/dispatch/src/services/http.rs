//! Posts JSON, and tells a request that surely had no effect from one that may have had.

use std::io::Read;
use std::thread;
use std::time::Duration;

use segue_http::{Secrets, agent_config, retry_after};
use segue_ports::Delivery;
use ureq::{Agent, SendBody};
use url::Url;

const TOO_MANY_REQUESTS: u16 = 429;
const MOST_RETRIES: usize = 2;
/// The user is waiting for the reply.
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_ANSWER: u64 = 64 * 1024;

pub struct Endpoint {
    /// What the user calls the service.
    name: &'static str,
    url: Url,
    agent: Agent,
}

pub struct Answer {
    pub status: u16,
    pub body: String,
    retry_after: Option<Duration>,
}

impl Endpoint {
    pub fn new(name: &'static str, url: Url, timeout: Duration) -> Self {
        // A kept connection that the server has since closed would make a sure failure look unknown.
        let config = agent_config(&url, timeout).max_idle_connections(0);
        Self { name, url, agent: config.build().into() }
    }

    /// Waits out a short rate limit. Nothing else is tried again.
    pub fn post(&self, headers: &[(&str, &str)], json: &str) -> Result<Answer, Delivery> {
        let mut retries = 0;
        loop {
            let answer = self.post_once(headers, json)?;
            if answer.status != TOO_MANY_REQUESTS {
                return Ok(answer);
            }
            let pause = answer.retry_after.unwrap_or(Duration::from_secs(1));
            if pause > LONGEST_PAUSE || retries == MOST_RETRIES {
                let wait = humantime::format_duration(pause);
                return Err(Delivery::Failed(format!(
                    "{} is limiting requests, and asks for a wait of {wait}",
                    self.name
                )));
            }
            thread::sleep(pause);
            retries += 1;
        }
    }

    /// For an answer that is no success. After a fault of its own, a server may still have done the work.
    pub fn refusal(&self, status: u16, reason: &str) -> Delivery {
        let report = self.report(status, reason);
        if (300..500).contains(&status) { Delivery::Failed(report) } else { Delivery::Unknown(report) }
    }

    pub fn report(&self, status: u16, reason: &str) -> String {
        let reason = self.quote(reason);
        format!("{} answered {status}{}{reason}", self.name, if reason.is_empty() { "" } else { ", " })
    }

    fn post_once(&self, headers: &[(&str, &str)], json: &str) -> Result<Answer, Delivery> {
        let request = self.agent.post(self.url.as_str()).content_type("application/json");
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let mut unsent = json.as_bytes();
        let outcome = request.header("content-length", json.len()).send(SendBody::from_reader(&mut unsent));
        let response = outcome.map_err(|error| match (unsent.is_empty(), self.quote(&error.to_string())) {
            (true, cause) => Delivery::Unknown(format!("{} took the request but did not answer ({cause})", self.name)),
            (false, cause) => Delivery::Failed(format!("{} could not be reached ({cause})", self.name)),
        })?;
        let (head, body) = response.into_parts();
        let mut bytes = Vec::new();
        // The status stands even if the body breaks off.
        _ = body.into_reader().take(LONGEST_ANSWER).read_to_end(&mut bytes);
        let retry_after = retry_after(&head.headers);
        Ok(Answer { status: head.status.as_u16(), body: String::from_utf8_lossy(&bytes).into_owned(), retry_after })
    }

    fn quote(&self, said: &str) -> String {
        Secrets::of_url(&self.url, "", self.url.password()).quote(said)
    }
}
