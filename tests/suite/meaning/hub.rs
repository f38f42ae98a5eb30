//! A stand-in for the model hub, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

pub struct StandIn {
    pub url: String,
    /// The paths asked for, each sent before it is answered.
    pub requests: Receiver<String>,
}

impl StandIn {
    /// `respond` gives the status and the body for a path.
    pub fn start(respond: impl Fn(&str) -> (u16, &'static str) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (log, requests) = mpsc::channel();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
                log.send(path.to_owned()).ok();
                let (status, body) = respond(path);
                let length = body.len();
                write!(stream, "HTTP/1.1 {status} \r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
                    .ok();
            }
        });
        Self { url, requests }
    }

    pub fn asked(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}
