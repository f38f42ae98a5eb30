//! Times the real binary over a live PostgreSQL table of a million rows, in a cluster that it makes and erases.

#[path = "turns/server.rs"]
mod server;
#[path = "turns/timings.rs"]
mod timings;

use std::time::Instant;

use anyhow::Result;
use segue_testbed::Postgres;
use server::Server;
use timings::Timings;

const TABLE: &str = include_str!("database/schema.sql");
const SCRIPT: &str = include_str!("database/turns.txt");
const ROUNDS: usize = 8;

fn main() -> Result<()> {
    let postgres = Postgres::start();
    postgres.execute(&postgres.url(), TABLE);
    let started = Instant::now();
    let server = Server::start(postgres.url().as_ref())?;
    println!("start-up: {:.2} s", started.elapsed().as_secs_f64());

    let mut timings = Timings::default();
    for said in SCRIPT.lines().cycle().take(ROUNDS * SCRIPT.lines().count()) {
        let started = Instant::now();
        server.say(said)?;
        timings.add(said, started.elapsed());
    }
    println!("{:10}{}\n{:10}{timings}", "", Timings::HEADINGS, "HTTP turn");
    println!("slowest: {}", timings.slowest());
    server.peak_memory_bytes().into_iter().for_each(|bytes| println!("peak memory: {} MB", bytes / 1_000_000));
    Ok(())
}
