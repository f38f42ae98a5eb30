//! Stands between a client and a server, as a network does, and can fall silent.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

#[derive(Debug)]
pub struct Relay {
    address: String,
    line: Arc<Line>,
}

#[derive(Debug, Default)]
struct Line {
    is_silent: AtomicBool,
    is_answered: AtomicBool,
    round_trips: AtomicUsize,
}

impl Relay {
    pub fn to(server: String) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: listener.local_addr().unwrap().to_string(), line: Arc::default() };
        let line = Arc::clone(&relay.line);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&server) else { continue };
                for (from, to, is_answer) in [(&client, &server, false), (&server, &client, true)] {
                    let (from, to, line) = (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&line));
                    thread::spawn(move || line.carry(from, to, is_answer));
                }
            }
        });
        relay
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    /// While it is silent, connections stay open and whatever is sent is lost.
    pub fn set_silent(&self, is_silent: bool) {
        self.line.is_silent.store(is_silent, Ordering::SeqCst);
    }

    /// How often the client has spoken after the server had.
    pub fn round_trips(&self) -> usize {
        self.line.round_trips.load(Ordering::SeqCst)
    }
}

impl Line {
    fn carry(&self, mut from: TcpStream, mut to: TcpStream, is_answer: bool) {
        let mut buffer = [0; 1 << 14];
        to.set_nodelay(true).ok();
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if self.is_answered.swap(is_answer, Ordering::SeqCst) && !is_answer {
                self.round_trips.fetch_add(1, Ordering::SeqCst);
            }
            if !self.is_silent.load(Ordering::SeqCst) && to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        to.shutdown(Shutdown::Both).ok();
    }
}
