//! Runs the programs of a server, as an account that they accept.

use std::path::Path;
use std::process::{Command, Stdio};

/// What the program printed, or why it failed.
pub fn run(command: &mut Command) -> Result<String, String> {
    let name = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().map_err(|error| format!("{name} cannot be run: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim_end().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(format!("{name}: {}", text(&output.stderr))) }
}

/// A command that runs in `folder`, as its owner.
pub fn command_in(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    #[cfg(unix)]
    if let Ok(metadata) = folder.metadata() {
        use std::os::unix::{fs::MetadataExt, process::CommandExt};
        command.uid(metadata.uid()).gid(metadata.gid());
    }
    command
}

/// PostgreSQL refuses to run as root, so a folder of root's goes to `nobody`.
#[cfg(unix)]
pub fn disown_if_root(folder: &Path) {
    use std::os::unix::fs::{MetadataExt, chown};
    if folder.metadata().unwrap().uid() == 0 {
        let id = |kind| run(Command::new("id").args([kind, "nobody"])).unwrap().parse().ok();
        chown(folder, id("-u"), id("-g")).unwrap();
    }
}

#[cfg(not(unix))]
pub fn disown_if_root(_: &Path) {}
