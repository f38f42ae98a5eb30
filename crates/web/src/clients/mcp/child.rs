//! An MCP server that runs as a child process.

use std::env;
use std::process::Stdio;

use tokio::process::{Child, Command};

use super::failure::Failure;
use segue_http::Secrets;

/// A variable with one of these in its name is taken for a key that the server might echo.
const SECRET_NAMES: [&str; 4] = ["KEY", "TOKEN", "SECRET", "PASSWORD"];

pub struct Program {
    name: String,
    arguments: Vec<String>,
    pub secrets: Secrets,
}

impl Program {
    pub fn new(command_line: &str) -> Result<Self, String> {
        let words = shlex::split(command_line).unwrap_or_default();
        let (name, arguments) =
            words.split_first().ok_or("search_mcp_command must be a command line, with every quote closed")?;
        if name.contains('=') {
            return Err("search_mcp_command is not run by a shell; to set a variable, start it with env".to_owned());
        }
        let keys = env::vars_os()
            .filter(|(name, _)| SECRET_NAMES.iter().any(|part| name.to_string_lossy().to_uppercase().contains(part)))
            .filter_map(|(_, value)| value.into_string().ok());
        let secrets = Secrets::among(arguments.iter().cloned().chain(keys));
        Ok(Self { name: name.clone(), arguments: arguments.to_vec(), secrets })
    }

    /// The child is killed when it is dropped.
    pub fn start(&self) -> Result<Child, Failure> {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // They hold our keys to other services.
        for (name, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SEGUE_")) {
            command.env_remove(name);
        }
        let child = command.kill_on_drop(true).spawn();
        child.map_err(|error| Failure::Broken(format!("search_mcp_command could not be started: {error}")))
    }
}
