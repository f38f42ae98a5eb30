//! The Brave Search API.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use segue_ports::{WebError, WebResult, WebSearch};
use serde_json::Value;
use ureq::Body;
use ureq::http::{HeaderMap, Response};

use super::endpoint::Endpoint;
use super::{plain, with_reason};
use crate::Config;

const SERVICE: &str = "Brave Search";
const ORIGIN: &str = "https://api.search.brave.com";
const ROUTE: &str = "/res/v1/web/search";
// Brave refuses a request that is over any of these.
const MOST_CHARACTERS: usize = 400;
const MOST_WORDS: usize = 50;
const MOST_RESULTS: usize = 20;

#[derive(Clone)]
pub struct Brave(Arc<Endpoint>);

#[async_trait]
impl WebSearch for Brave {
    async fn search(&self, query: &str, count: usize) -> Result<Vec<WebResult>, WebError> {
        let (query, count) = (within_limits(query), count.min(MOST_RESULTS));
        if query.is_empty() || count == 0 {
            return Ok(Vec::new());
        }
        let brave = self.clone();
        let outcome = tokio::task::spawn_blocking(move || brave.find(&query, count)).await;
        outcome.unwrap_or_else(|_| Err("the attempt was cut short".to_owned())).map_err(WebError)
    }
}

impl Brave {
    pub fn new(config: &Config) -> Result<Self, String> {
        let url = config.brave_url.as_deref().unwrap_or(ORIGIN);
        let mut endpoint = Endpoint::new(SERVICE, "brave", url, config.brave_key.as_deref(), config.deadline)?;
        if endpoint.url.path() == "/" {
            endpoint.url.set_path(ROUTE);
        }
        Ok(Self(Arc::new(endpoint)))
    }

    fn find(&self, query: &str, count: usize) -> Result<Vec<WebResult>, String> {
        let started = Instant::now();
        let time_left = || self.0.deadline.saturating_sub(started.elapsed());
        let mut response = self.get(query, count, None)?;
        if response.status() == 429
            && let Some(pause) = reset(response.headers()).filter(|pause| *pause < time_left())
        {
            thread::sleep(pause);
            response = self.get(query, count, Some(time_left()))?;
        }
        let reply = self.0.json(&mut response);
        if !response.status().is_success() {
            return Err(self.rejection(response.status().as_u16(), &reply.unwrap_or_default()["error"]));
        }
        // With no results there is no `web`.
        Ok(reply?["web"]["results"].as_array().into_iter().flatten().filter_map(result).take(count).collect())
    }

    /// A first attempt gives no `time_left`: ureq keeps its TLS set-up only from a request with no settings of its own.
    fn get(&self, query: &str, count: usize, time_left: Option<Duration>) -> Result<Response<Body>, String> {
        let mut url = self.0.url.clone();
        url.query_pairs_mut().extend_pairs([
            ("q", query),
            ("count", &count.to_string()),
            ("result_filter", "web"),
            ("text_decorations", "false"),
            // It would search for its own spelling of a name, and not for the one in the question.
            ("spellcheck", "false"),
        ]);
        let request = self.0.agent.get(url.as_str()).header("accept", "application/json");
        let mut request = request.header("x-subscription-token", self.0.key.as_deref().unwrap_or_default());
        if time_left.is_some() {
            request = request.config().timeout_global(time_left).build();
        }
        request.call().map_err(|error| self.0.failure(error))
    }

    fn rejection(&self, status: u16, error: &Value) -> String {
        let detail = error["detail"].as_str().unwrap_or_default();
        // A wrong key and a wrong parameter are both a 422.
        match (status, error["code"].as_str()) {
            (_, Some("SUBSCRIPTION_TOKEN_INVALID")) => format!("{SERVICE} does not accept brave_key"),
            (_, Some("VALIDATION")) => {
                with_reason(&format!("{SERVICE} does not accept the query"), &self.0.secrets.quote(detail))
            }
            (429, _) => format!("{SERVICE} allows this key no more searches for now"),
            _ => self.0.rejection(status, detail),
        }
    }
}

fn within_limits(query: &str) -> String {
    let query = query.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>().join(" ");
    let Some((end, next)) = query.char_indices().nth(MOST_CHARACTERS) else { return query };
    // Half a word would be searched for as if it were whole.
    let end = if next == ' ' { end } else { query[..end].rfind(' ').unwrap_or(end) };
    query[..end].to_owned()
}

/// Each header has a number for each window: the second, then the month. A limit of 0 is no limit.
fn reset(headers: &HeaderMap) -> Option<Duration> {
    let numbers = |name: &str| -> Vec<Option<u64>> {
        let list = headers.get(name).and_then(|list| list.to_str().ok()).unwrap_or_default();
        list.split(',').map(|number| number.trim().parse().ok()).collect()
    };
    let [limits, remaining, resets] = ["x-ratelimit-limit", "x-ratelimit-remaining", "x-ratelimit-reset"].map(numbers);
    let is_spent = |window: &usize| remaining.get(*window) == Some(&Some(0)) && limits.get(*window) != Some(&Some(0));
    let seconds = (0..resets.len()).filter(is_spent).filter_map(|window| resets[window]).max().or(resets[0]);
    seconds.map(Duration::from_secs).or_else(|| segue_http::retry_after(headers))
}

fn result(found: &Value) -> Option<WebResult> {
    let field = |name: &str| found[name].as_str().unwrap_or_default();
    plain::result(field("title"), field("url"), field("description")).filter(|_| plain::is_web_address(field("url")))
}
