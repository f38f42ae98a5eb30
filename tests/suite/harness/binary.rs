//! Runs the real `segue` binary, away from the user's own settings and state.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use super::CARS;

/// Cargo builds a binary only for its own package's tests, so it is asked for this one. Naming this suite as well
/// selects the features that `cargo test --workspace` did, and so nothing is compiled twice.
static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let this_test = env::current_exe().unwrap();
    let profile_dir = this_test.ancestors().nth(2).unwrap();
    let profile = profile_dir.file_name().unwrap().to_str().unwrap();
    let profile = if profile == "debug" { "dev" } else { profile };
    let target = profile_dir.parent().unwrap().to_str().unwrap();
    cargo(&["build", "--workspace", "--bin=segue", "--test=suite", "--profile", profile, "--target-dir", target]);
    profile_dir.join("segue").with_extension(env::consts::EXE_EXTENSION)
});

/// A temporary working directory that holds `cars.csv` and the state folder.
pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(String, String)>,
}

/// A finished run of the binary.
#[derive(Debug)]
pub struct Run {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }.file("cars.csv", CARS)
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Runs to the end, with `input` on standard input.
    pub fn run(&self, arguments: &[&str], input: &str) -> Run {
        let input_file = self.path().join("input.txt");
        fs::write(&input_file, input).unwrap();
        let output = self.command(arguments).stdin(fs::File::open(input_file).unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { succeeded: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The name and the text of each file in the outbox.
    pub fn outbox(&self) -> Vec<(String, String)> {
        let files = fs::read_dir(self.path().join("state/outbox")).into_iter().flatten().flatten();
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&*BINARY);
        remove_variables(&mut command, "SEGUE_");
        command.args(arguments).current_dir(self.path()).stdin(Stdio::null());
        // A test that wants a model must name a hub of its own.
        command.env("SEGUE_EMBEDDING_MODEL", "off").env("SEGUE_CACHE_DIR", self.path().join("cache"));
        command.env("SEGUE_STATE_DIR", self.path().join("state")).envs(self.variables.clone());
        command
    }
}

impl Run {
    /// The replies of `chat --json`.
    pub fn replies(&self) -> Vec<Value> {
        assert!(self.succeeded, "{self:?}");
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs cargo on this workspace, and gives what it printed.
pub fn cargo(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO"));
    // Build scripts that watch these would otherwise see this package's values, and run again.
    remove_variables(&mut command, "CARGO_PKG_");
    remove_variables(&mut command, "CARGO_MANIFEST_");
    let output = command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "cargo {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn remove_variables(command: &mut Command, prefix: &str) {
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(prefix)) {
        command.env_remove(name);
    }
}
