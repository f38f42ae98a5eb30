//! What a deployment relies on: owners, limits, logs, replicas and recovery.

mod browsers;
mod crashes;
mod limits;
mod observing;
mod owners;
mod replicas;
mod scopes;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Client, PATIENCE, Response, Sandbox, Server};

const QUERY: &str = "/api/v2/conversation/query";
const ACTION: &str = "/api/v2/conversation/action";
const CLIENTS: &str = "id,name,email\nC1,Alder Joinery,alder@example.com\nC2,Birch Bakery,birch@example.com\n";

/// A server over the cars, with these lines as its `segue.toml`.
fn serve(settings: &str) -> Server {
    Server::start(Sandbox::new().file("segue.toml", settings), &["--data", "cars.csv"])
}

/// Why a server with these settings does not start.
fn refusal(settings: &str) -> String {
    let run = Sandbox::new()
        .file("segue.toml", settings)
        .run(&["serve", "--data", "cars.csv", "--listen", "127.0.0.1:0"], "");
    assert!(!run.succeeded, "{run:?}");
    run.stderr
}

fn ask(client: &Client, session: &str, query: &str) -> Response {
    client.post(QUERY, json!({"session_id": session, "query": query}))
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never happened that {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A turn whose handler is waiting for the body.
struct Stalled(TcpStream);

impl Stalled {
    const BODY: &str = r#"{"query": "BMWs"}"#;

    fn on(server: &Client) -> Self {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        let head = "Host: localhost\r\nContent-Type: application/json\r\nConnection: close\r\nExpect: 100-continue";
        write!(stream, "POST {QUERY} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n", Self::BODY.len()).unwrap();
        let mut invitation = *b"HTTP/1.1 100 Continue\r\n\r\n";
        stream.read_exact(&mut invitation).unwrap();
        assert!(invitation.starts_with(b"HTTP/1.1 100"));
        Self(stream)
    }

    fn finish(mut self) -> String {
        self.0.write_all(Self::BODY.as_bytes()).unwrap();
        self.answer()
    }

    fn answer(mut self) -> String {
        let mut answer = String::new();
        self.0.read_to_string(&mut answer).unwrap();
        answer
    }
}
