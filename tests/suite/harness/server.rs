//! `segue serve` on a free loopback port, and a client for it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

use super::Sandbox;

/// Only so that a hang fails and does not stall the run.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    process: Process,
    sandbox: Sandbox,
    address: String,
    log: JoinHandle<String>,
    agent: Agent,
}

/// Killed when dropped.
struct Process(Child);

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Server {
    pub fn with_cars() -> Self {
        Self::start(Sandbox::new(), &["--data", "cars.csv"])
    }

    pub fn without_data() -> Self {
        Self::start(Sandbox::new(), &[])
    }

    /// Returns once the server is listening.
    pub fn start(sandbox: Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command(&["serve", "--listen", "127.0.0.1:0"]);
        let mut process = Process(command.args(arguments).stderr(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(process.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let mut said = String::new();
        let address = lines.find_map(|line| {
            said += &line;
            line.strip_prefix("Listening on http://").map(str::to_owned)
        });
        let address = address.unwrap_or_else(|| panic!("the server did not start: {said}"));
        let log = thread::spawn(move || lines.collect::<Vec<_>>().join("\n"));
        let client = Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE));
        Self { process, sandbox, address, log, agent: client.build().into() }
    }

    /// Kills the server without warning, and gives back its folder for the next one.
    pub fn kill(self) -> Sandbox {
        drop(self.process);
        self.sandbox
    }

    /// Asks the server to stop, and gives whether it exited cleanly, and its log.
    #[cfg(unix)]
    pub fn terminate(mut self) -> (bool, String) {
        let kill = format!("kill -TERM {}", self.process.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        (self.process.0.wait().unwrap().success(), self.log.join().unwrap())
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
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
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        // The server hangs up after refusing a body unread, so a connection is not safe to use twice.
        let request = request.header("content-type", content_type).header("connection", "close");
        let response = match body {
            "" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        };
        let (head, mut body) = response.unwrap().into_parts();
        Response { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string().unwrap() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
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
