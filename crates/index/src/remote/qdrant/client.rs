//! Calls Qdrant's REST API. Its own client would bring a second TLS provider, and the two do not start together.

use std::sync::Arc;
use std::time::Duration;

use segue_http::Secrets;
use segue_ports::SearchError;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::{Method, Request};
use url::Url;

use crate::search::failed;

/// How many requests one call of the store has under way.
pub const AT_ONCE: usize = 8;

const LONGEST_ANSWER: u64 = 256 << 20;

#[derive(Clone)]
pub struct Client(Arc<Endpoint>);

struct Endpoint {
    url: Url,
    key: Option<String>,
    agent: Agent,
    deadline: Duration,
}

#[derive(Deserialize)]
struct Envelope<T> {
    result: T,
}

impl Client {
    pub fn new(url: &Url, key: Option<&str>, deadline: Duration) -> Self {
        let config = segue_http::agent_config(url, deadline).timeout_connect(Some(super::SEARCH_DEADLINE));
        let agent = config.max_idle_connections(4 * AT_ONCE).max_idle_connections_per_host(4 * AT_ONCE).build().into();
        Self(Arc::new(Endpoint { url: url.clone(), key: key.map(str::to_owned), agent, deadline }))
    }

    /// `route` follows `/collections/`, and may have a query. A null body is none.
    pub async fn call<T>(&self, method: Method, route: String, body: Value) -> Result<T, SearchError>
    where
        T: DeserializeOwned + Send + 'static,
    {
        let Self(endpoint) = self.clone();
        let call = move || endpoint.call(method, &route, &body).map_err(|cause| endpoint.error(&cause));
        tokio::task::spawn_blocking(call).await.map_err(failed)?
    }
}

impl Endpoint {
    fn call<T: DeserializeOwned>(&self, method: Method, route: &str, body: &Value) -> Result<T, String> {
        let base = self.url[..url::Position::AfterPath].trim_end_matches('/');
        let request = Request::builder().method(method).uri(format!("{base}/collections/{route}"));
        let request = self.key.iter().fold(request, |request, key| request.header("api-key", key));
        let response = match body {
            Value::Null => request.body(()).map(|request| self.agent.run(request)),
            _ => request.header("content-type", "application/json").body(body.to_string()).map(|it| self.agent.run(it)),
        };
        let in_words = |error| match error {
            ureq::Error::Timeout(ureq::Timeout::Global) => format!("no answer within {:?}", self.deadline),
            ureq::Error::Io(cause) => cause.to_string(),
            other => other.to_string(),
        };
        let (head, mut body) = response.map_err(|error| error.to_string())?.map_err(in_words)?.into_parts();
        let answer = body.with_config().limit(LONGEST_ANSWER).read_to_vec().map_err(in_words)?;
        match head.status.as_u16() {
            200 => serde_json::from_slice(&answer)
                .map(|Envelope { result }| result)
                .map_err(|error| format!("the answer is not one of Qdrant's: {error}")),
            status @ (401 | 403) => Err(format!("status {status}; check qdrant_key: {}", complaint(&answer))),
            status => Err(format!("status {status}: {}", complaint(&answer))),
        }
    }

    fn error(&self, cause: &str) -> SearchError {
        let (host, port) = (segue_http::host(&self.url), self.url.port_or_known_default().unwrap_or_default());
        let cause = Secrets::of_url(&self.url, "", self.key.as_deref()).quote(cause);
        failed(format!("Qdrant at {host}:{port}: {cause}"))
    }
}

/// Qdrant's own errors are JSON, but those about a key, and a proxy's, are plain text.
fn complaint(answer: &[u8]) -> String {
    let json: Value = serde_json::from_slice(answer).unwrap_or_default();
    json["status"]["error"].as_str().map_or_else(|| String::from_utf8_lossy(answer).into_owned(), str::to_owned)
}
