//! `segue serve` on a free loopback port, with default settings and a state folder of its own.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use anyhow::{Context, Result};
use serde_json::json;
use tempfile::TempDir;
use ureq::Agent;

pub struct Server {
    process: Child,
    url: String,
    agent: Agent,
    _folder: TempDir,
}

impl Server {
    /// Returns once the server is ready.
    pub fn start(data: &Path) -> Result<Self> {
        // The system's temporary folder may be in memory, which would flatter the writes.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_segue"));
        let data = if data.exists() { path::absolute(data)? } else { data.to_owned() };
        command.args(["serve", "--listen", "127.0.0.1:0", "--state-dir", ".", "--data"]).arg(data);
        command.env("SEGUE_EMBEDDING_MODEL", "off");
        let mut process = command.current_dir(&folder).stderr(Stdio::piped()).spawn()?;
        let mut log = BufReader::new(process.stderr.take().context("the server has no log")?);
        let mut server = Self { process, url: String::new(), agent: Self::agent(), _folder: folder };

        let mut said = String::new();
        let url = log.by_ref().lines().map_while(Result::ok).find_map(|line| {
            said += &line;
            line.strip_prefix("Listening on ").map(str::to_owned)
        });
        server.url = url.with_context(|| format!("the server did not start: {said}"))?;
        thread::spawn(move || io::copy(&mut log, &mut io::stderr()));
        server.agent.get(format!("{}/ready", server.url)).call()?;
        Ok(server)
    }

    /// A client with a connection of its own.
    pub fn agent() -> Agent {
        Agent::config_builder().proxy(None).build().into()
    }

    pub fn say(&self, query: &str) -> Result<()> {
        self.say_in(&self.agent, "bench", query)
    }

    pub fn say_in(&self, agent: &Agent, session: &str, query: &str) -> Result<()> {
        let request = agent.post(format!("{}/api/v2/conversation/query", self.url));
        let body = json!({"session_id": session, "query": query}).to_string();
        let mut response = request.content_type("application/json").send(body).with_context(|| query.to_owned())?;
        response.body_mut().read_to_vec()?;
        Ok(())
    }

    /// The most that has been resident at once, loading included.
    pub fn peak_memory_bytes(&self) -> Option<u64> {
        self.memory_bytes("VmHWM:")
    }

    /// A line of Linux's status of the process.
    pub fn memory_bytes(&self, name: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(name)?.strip_suffix("kB"))?;
        Some(kibibytes.trim().parse::<u64>().ok()? * 1024)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
