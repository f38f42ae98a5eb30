//! Loads the real binary with many clients at once, and watches its memory as sessions pile up.

#[path = "turns/server.rs"]
#[expect(dead_code, reason = "it is shared with the other benchmarks")]
mod server;
#[path = "turns/timings.rs"]
#[expect(dead_code, reason = "it is shared with the other benchmarks")]
mod timings;

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Parser;
use server::Server;
use timings::Timings;

const CLIENTS: usize = 64;
const WHOLE_CONVERSATIONS: usize = 2560;
const SHORT_TURNS: usize = 2;
const ROUNDS: usize = 10;
const SESSIONS_A_ROUND: usize = 10_000;

#[derive(Parser)]
struct Args {
    /// A table file, or a folder of them
    data: PathBuf,
    /// One utterance a line; lines that start with # are comments
    script: PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs a benchmark with no arguments, to see that it starts.
    if std::env::args_os().len() == 1 {
        return Ok(());
    }
    let args = Args::parse();
    let script = fs::read_to_string(&args.script).with_context(|| args.script.display().to_string())?;
    let lines: Vec<_> = script.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).collect();
    let server = Server::start(&args.data)?;

    println!("sessions  turns each  turns/s  errors{}  resident MB", Timings::HEADINGS);
    play(&server, 0..WHOLE_CONVERSATIONS, &lines);
    for first in (WHOLE_CONVERSATIONS..).step_by(SESSIONS_A_ROUND).take(ROUNDS) {
        play(&server, first..first + SESSIONS_A_ROUND, &lines[..lines.len().min(SHORT_TURNS)]);
    }
    Ok(())
}

/// Each client takes a new session through the lines, and then the next, with no pause.
fn play(server: &Server, sessions: std::ops::Range<usize>, lines: &[&str]) {
    let (next, errors, timings) =
        (AtomicUsize::new(sessions.start), AtomicUsize::new(0), Mutex::new(Timings::default()));
    let client = || {
        let agent = Server::agent();
        while let number = next.fetch_add(1, Ordering::Relaxed)
            && number < sessions.end
        {
            let session = format!("{}-{number}", std::process::id());
            for line in lines {
                let started = Instant::now();
                let outcome = server.say_in(&agent, &session, line);
                timings.lock().unwrap().add(line, started.elapsed());
                errors.fetch_add(outcome.is_err().into(), Ordering::Relaxed);
            }
        }
    };
    let started = Instant::now();
    thread::scope(|scope| (0..CLIENTS).for_each(|_| _ = scope.spawn(client)));
    let rate = (sessions.len() * lines.len()) as f64 / started.elapsed().as_secs_f64();
    let resident = server.memory_bytes("VmRSS:").map_or("?".to_owned(), |bytes| (bytes / 1_000_000).to_string());
    let (errors, timings) = (errors.into_inner(), timings.into_inner().unwrap());
    println!("{:8}  {:10}  {rate:7.0}  {errors:6}{timings}  {resident:>11}", sessions.end, lines.len());
}
