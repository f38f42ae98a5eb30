//! Calls the HTTP API of a server that a test has started.

use std::time::Duration;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

/// Only so that a hang fails and does not stall the run.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct Client {
    address: String,
    headers: Vec<(String, String)>,
    agent: Agent,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Client {
    pub(super) fn of(address: String) -> Self {
        let client = Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE));
        Self { address, headers: Vec::new(), agent: client.build().into() }
    }

    /// Another client, which also sends this header.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    pub fn with_key(&self, key: &str) -> Self {
        self.with("authorization", &format!("Bearer {key}"))
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// Takes a turn that must succeed.
    pub fn say(&self, session_id: &str, query: &str) -> Value {
        self.post("/api/v2/conversation/query", json!({"session_id": session_id, "query": query})).ok()
    }

    pub fn context(&self, session_id: &str) -> Value {
        self.get(&format!("/api/v2/conversation/context?session_id={session_id}")).ok()
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, "application/json", "")
    }

    pub fn delete(&self, path: &str) -> Response {
        self.send("DELETE", path, "application/json", "")
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.send("POST", path, "application/json", &body.to_string())
    }

    pub fn put(&self, path: &str, body: Value) -> Response {
        self.send("PUT", path, "application/json", &body.to_string())
    }

    pub fn send(&self, method: &str, path: &str, content_type: &str, body: &str) -> Response {
        self.try_send(method, path, content_type, body).unwrap()
    }

    /// Fails if the server is gone before it has answered.
    pub fn try_send(&self, method: &str, path: &str, content_type: &str, body: &str) -> Result<Response, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        // The server hangs up after refusing a body unread, so a connection is not safe to use twice.
        let request = request.header("content-type", content_type).header("connection", "close");
        let response = match body {
            "" => self.agent.run(request.body(())?),
            _ => self.agent.run(request.body(body)?),
        };
        let (head, mut body) = response?.into_parts();
        Ok(Response { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string()? })
    }
}

impl Response {
    /// The JSON of a response that must have succeeded.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_str(&self.text).unwrap()
    }

    /// The `detail` of a response that must be this problem.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> String {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!((&problem["status"], &problem["code"]), (&json!(status), &json!(code)), "{problem}");
        assert!(problem["type"].is_string() && problem["title"].is_string(), "{problem}");
        problem["detail"].as_str().unwrap().to_owned()
    }
}

/// The ids of the records in a reply of the conversation API.
#[track_caller]
pub fn item_ids(reply: &Value) -> Vec<&str> {
    let items = reply["result"]["items"].as_array().unwrap_or_else(|| panic!("no records in {reply}"));
    items.iter().map(|item| item["id"].as_str().unwrap()).collect()
}
