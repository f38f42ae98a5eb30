//! Carries rmcp's Streamable HTTP messages with ureq. rmcp's own carrier would bring a second HTTP stack.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::thread;

use futures::stream::BoxStream;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpError, StreamableHttpPostResponse as Reply,
};
use sse_stream::Sse;
use ureq::http::{HeaderName, HeaderValue, Response};
use ureq::{Body, RequestBuilder};

use super::failure::Failure;
use crate::clients::LONGEST_REPLY;
use crate::clients::endpoint::Endpoint;

const SESSION: &str = "mcp-session-id";

type Headers = HashMap<HeaderName, HeaderValue>;
type Outcome<T> = Result<T, StreamableHttpError<Failure>>;

#[derive(Clone)]
pub struct Http(pub Arc<Endpoint>);

impl StreamableHttpClient for Http {
    type Error = Failure;

    async fn post_message(
        &self,
        _uri: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _key: Option<String>,
        headers: Headers,
    ) -> Outcome<Reply> {
        let http = self.clone();
        let outcome = tokio::task::spawn_blocking(move || http.post(&message, session.as_deref(), headers)).await;
        outcome.unwrap_or_else(|_| Err(Failure::cut_short())).map_err(StreamableHttpError::Client)
    }

    async fn delete_session(
        &self,
        _uri: Arc<str>,
        session: Arc<str>,
        _key: Option<String>,
        headers: Headers,
    ) -> Outcome<()> {
        let request = self.with_headers(self.0.agent.delete(self.0.url.as_str()), Some(&session), headers);
        // A courtesy, for which a runtime that is shutting down must not wait.
        thread::Builder::new().spawn(move || request.call().is_ok())?;
        Ok(())
    }

    /// A search needs nothing that a server says unasked.
    async fn get_stream(
        &self,
        _uri: Arc<str>,
        _session: Option<Arc<str>>,
        _last_event: Option<String>,
        _key: Option<String>,
        _headers: Headers,
    ) -> Outcome<BoxStream<'static, Result<Sse, SseError>>> {
        Err(StreamableHttpError::ServerDoesNotSupportSse)
    }
}

impl Http {
    fn post(&self, message: &ClientJsonRpcMessage, session: Option<&str>, headers: Headers) -> Result<Reply, Failure> {
        let json = serde_json::to_string(message).map_err(|_| Failure::cut_short())?;
        let request = self.with_headers(self.0.agent.post(self.0.url.as_str()), session, headers);
        let mut response = request.content_type("application/json").send(json).map_err(|error| self.broken(error))?;
        if !response.status().is_success() {
            return Err(self.rejection(&mut response));
        }
        if !matches!(message, JsonRpcMessage::Request(_)) {
            return Ok(Reply::Accepted);
        }
        let session = response.headers().get(SESSION).and_then(|id| id.to_str().ok()).map(str::to_owned);
        let answer = if response.body().mime_type().is_some_and(|mime| mime.eq_ignore_ascii_case("text/event-stream")) {
            self.answer_among_events(response.body_mut())?
        } else {
            let json = self.0.json(&mut response).map_err(Failure::Broken)?;
            serde_json::from_value(json).map_err(|_| Failure::malformed())?
        };
        Ok(Reply::Json(answer, session))
    }

    fn with_headers<B>(
        &self,
        request: RequestBuilder<B>,
        session: Option<&str>,
        headers: Headers,
    ) -> RequestBuilder<B> {
        let mut request = request.header("accept", "application/json, text/event-stream");
        if let Some(key) = &self.0.key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        if let Some(session) = session {
            request = request.header(SESSION, session);
        }
        headers.into_iter().fold(request, |request, (name, value)| request.header(name, value))
    }

    /// Notifications may come before the answer, and the stream may stay open after it.
    fn answer_among_events(&self, body: &mut Body) -> Result<ServerJsonRpcMessage, Failure> {
        let mut data = String::new();
        for line in BufReader::new(body.with_config().limit(LONGEST_REPLY as u64).reader()).lines() {
            let line = line.map_err(|error| self.broken(error.into()))?;
            if let Some(more) = line.strip_prefix("data:") {
                data.extend([more, "\n"]);
            } else if line.is_empty() {
                match serde_json::from_str(&data) {
                    Ok(answer @ (JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_))) => return Ok(answer),
                    _ => data.clear(),
                }
            }
        }
        Err(Failure::closed())
    }

    fn rejection(&self, response: &mut Response<Body>) -> Failure {
        let (status, reply) = (response.status().as_u16(), self.0.json(response).unwrap_or_default());
        let message = self.0.rejection(status, reply["error"]["message"].as_str().unwrap_or_default());
        match status {
            401 | 403 => Failure::Refused(format!("{message} (check search_mcp_key)")),
            300..400 | 429 => Failure::Refused(message),
            400..500 => Failure::Mismatch(message),
            _ => Failure::Broken(message),
        }
    }

    fn broken(&self, error: ureq::Error) -> Failure {
        Failure::Broken(self.0.failure(error))
    }
}
