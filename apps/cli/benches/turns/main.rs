//! Times a scripted conversation over any data: resolution in this process, and whole turns against the real binary.

mod growth;
mod server;
mod timings;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use segue::{Segue, Settings, Status};

use server::Server;
use timings::Timings;

/// No turn is timed until the session has this many behind it.
const LEAST_HISTORY: usize = 10;
const STARTS: usize = 5;

#[derive(Parser)]
struct Args {
    /// A table file, or a folder of them
    data: PathBuf,
    /// One utterance a line; lines that start with # are comments
    script: PathBuf,
    /// How many turns to time
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
    /// Repeat the rows of a folder of CSV files this many times, with new keys and names
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

/// The script in a loop, in one session.
struct Play<'a> {
    history: Vec<&'a str>,
    timed: Vec<&'a str>,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs a benchmark with no arguments, to see that it starts.
    if std::env::args_os().len() == 1 {
        return Ok(());
    }
    let args = Args::parse();
    let script = fs::read_to_string(&args.script).with_context(|| args.script.display().to_string())?;
    let play = Play::of(&script, args.turns as usize)?;

    let grown = (args.scale > 1).then(|| growth::repeat(&args.data, args.scale)).transpose()?;
    let data = grown.as_ref().map_or(args.data.as_path(), |folder| folder.path());

    let resolution = time_resolution(data, &play)?;
    let start_up = time_start_up(data)?;
    let server = Server::start(data)?;
    let http = time_http(&server, &play)?;

    println!(
        "{} turns timed, after {} of history, with the embedding model off\n",
        play.timed.len(),
        play.history.len()
    );
    println!("{:12}{}", "", Timings::HEADINGS);
    println!("{:12}{resolution}\n{:12}{http}\n{:12}{start_up}", "resolution", "HTTP turn", "start-up");
    match server.peak_memory_bytes() {
        Some(bytes) => println!("\nPeak memory of the server: {:.0} MB", bytes as f64 / 1e6),
        None => println!("\nPeak memory is measured on Linux only"),
    }
    println!("Slowest to resolve: {}\nSlowest HTTP turn: {}", resolution.slowest(), http.slowest());
    Ok(())
}

impl<'a> Play<'a> {
    fn of(script: &'a str, turns: usize) -> Result<Self> {
        let lines: Vec<_> = script.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with('#')).collect();
        ensure!(!lines.is_empty(), "the script has no utterances");
        let mut looped = lines.iter().copied().cycle();
        let history = looped.by_ref().take(LEAST_HISTORY.next_multiple_of(lines.len())).collect();
        Ok(Self { history, timed: looped.take(turns).collect() })
    }
}

/// From text to a standalone question, with the facts that it needs (such as a median) and a copy of the session.
#[tokio::main(flavor = "current_thread")]
async fn time_resolution<'a>(data: &Path, play: &Play<'a>) -> Result<Timings<'a>> {
    let settings = Settings::default().with("embedding_model", "off")?;
    let segue = Segue::builder().settings(settings).data(data).in_memory_sessions().build().await?;
    segue.classes().for_each(|class| println!("{}: {} records", class.name(), class.rows()));
    let conversation = segue.conversation();
    for said in &play.history {
        // A script that does not fit the data would time the wrong work.
        let reply = conversation.ask(*said).await?;
        if reply.status() == Status::Clarify || !reply.resolution().ignored().is_empty() {
            println!("Not fully understood: \"{said}\": {}", reply.text());
        }
    }
    let mut timings = Timings::default();
    for said in &play.timed {
        let started = Instant::now();
        conversation.resolve(*said).await?;
        timings.add(said, started.elapsed());
        conversation.ask(*said).await?;
    }
    Ok(timings)
}

/// From launch, with an empty state folder, until `/ready` answers.
fn time_start_up(data: &Path) -> Result<Timings<'static>> {
    let mut timings = Timings::default();
    for _ in 0..STARTS {
        let started = Instant::now();
        let _server = Server::start(data)?;
        timings.add("", started.elapsed());
    }
    Ok(timings)
}

/// As a client on one kept-alive connection sees it. The server replies after it has written the session to SQLite.
fn time_http<'a>(server: &Server, play: &Play<'a>) -> Result<Timings<'a>> {
    play.history.iter().try_for_each(|said| server.say(said))?;
    let mut timings = Timings::default();
    for said in &play.timed {
        let started = Instant::now();
        server.say(said)?;
        timings.add(said, started.elapsed());
    }
    Ok(timings)
}
