//! A stand-in for another system's HTTP server, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName};

pub struct StandIn {
    pub url: String,
    /// Each is sent here before it is answered.
    pub requests: Receiver<Received>,
}

#[derive(Clone, Debug)]
pub struct Received {
    pub method: String,
    pub path: String,
    pub headers: HeaderMap,
    pub body: String,
}

#[derive(Clone)]
pub enum Answer {
    Status(u16, String),
    /// A 429, with its `Retry-After`.
    RateLimited(&'static str),
    Redirect(String),
    /// A status with no body, and these headers.
    Headers(u16, &'static [(&'static str, &'static str)]),
    HangUp,
    /// Keeps the connection open, and says nothing.
    Silence,
}

impl StandIn {
    pub fn start(mut respond: impl FnMut(&Received) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (log, requests) = mpsc::channel();
        thread::spawn(move || {
            let mut kept_waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let Some(request) = Received::read(&stream) else { continue };
                log.send(request.clone()).ok();
                let (status, header, body) = match respond(&request) {
                    Answer::Status(status, body) => (status, String::new(), body),
                    Answer::RateLimited(wait) => (429, format!("Retry-After: {wait}\r\n"), String::new()),
                    Answer::Redirect(url) => (307, format!("Location: {url}\r\n"), String::new()),
                    Answer::Headers(status, headers) => {
                        let lines = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
                        (status, lines.collect(), String::new())
                    }
                    Answer::HangUp => continue,
                    Answer::Silence => {
                        kept_waiting.push(stream);
                        continue;
                    }
                };
                let head = format!("HTTP/1.1 {status} \r\n{header}Content-Length: {}\r\nConnection: close", body.len());
                write!(stream, "{head}\r\n\r\n{body}").ok();
            }
        });
        Self { url, requests }
    }

    /// Gives these answers first, and then those of `contract`.
    pub fn after(faults: &[Answer], mut contract: impl FnMut(&Received) -> Answer + Send + 'static) -> Self {
        let mut faults = Vec::from(faults).into_iter();
        Self::start(move |request| faults.next().unwrap_or_else(|| contract(request)))
    }

    /// The requests since the last call.
    pub fn received(&self) -> Vec<Received> {
        self.requests.try_iter().collect()
    }

    pub fn asked(&self) -> Vec<String> {
        self.received().into_iter().map(|request| request.path).collect()
    }
}

impl Answer {
    pub fn of(status: u16, body: impl ToString) -> Self {
        Self::Status(status, body.to_string())
    }
}

impl Received {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let mut first = head.first()?.split(' ').map(str::to_owned);
        let fields = head.iter().skip(1).filter_map(|line| line.split_once(": "));
        let headers =
            fields.map(|(name, value)| (name.parse::<HeaderName>().unwrap(), value.parse().unwrap())).collect();
        let mut request = Self { method: first.next()?, path: first.next()?, headers, body: String::new() };
        let length = request.header("content-length").parse().unwrap_or(0);
        reader.take(length).read_to_string(&mut request.body).ok()?;
        Some(request)
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Null unless it is a POST of JSON.
    pub fn json(&self) -> Value {
        let is_json = self.method == "POST" && self.header("content-type") == "application/json";
        serde_json::from_str(&self.body).ok().filter(|_| is_json).unwrap_or_default()
    }
}
