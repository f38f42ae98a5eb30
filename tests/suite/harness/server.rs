//! `segue serve` on a free loopback port.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::process::{Child, Stdio};
use std::thread::{self, JoinHandle};

use super::{Client, Sandbox};

/// It is also a client of itself.
pub struct Server {
    process: Process,
    sandbox: Sandbox,
    log: JoinHandle<String>,
    client: Client,
}

/// Killed when dropped.
struct Process(Child);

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
            said += &format!("{line}\n");
            line.split_once("Listening on http://")?.1.split('"').next().map(str::to_owned)
        });
        let address = address.unwrap_or_else(|| panic!("the server did not start: {said}"));
        let log = thread::spawn(move || said + &lines.collect::<Vec<_>>().join("\n"));
        Self { process, sandbox, log, client: Client::of(address) }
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
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
