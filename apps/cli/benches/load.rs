//! Times the real binary's start on generated CSV files of growing size, and reports its peak memory.

#[path = "turns/server.rs"]
mod server;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use server::Server;

const SIZES: [u64; 4] = [100_000, 250_000, 500_000, 1_000_000];
const STARTS: usize = 3;
const CITIES: [&str; 6] = ["Leeds", "Porto", "Graz", "Lyon", "Turku", "Ghent"];
const TAGS: [&str; 4] = ["gift", "gift|express", "bulk|express|fragile", ""];

fn main() -> Result<()> {
    // `cargo test --all-targets` runs a benchmark with no arguments, to see that it starts.
    if std::env::args_os().len() == 1 {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("orders.csv");
    println!("{:>9}  {:>7}  {:>8}  {:>11}", "rows", "file", "start-up", "peak memory");
    for rows in SIZES {
        write_orders(&path, rows)?;
        let mut runs = (0..STARTS).map(|_| start(&path)).collect::<Result<Vec<_>>>()?;
        runs.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (seconds, memory) = runs[STARTS / 2];
        println!(
            "{rows:>9}  {:>4} MB  {seconds:>6.2} s  {:>8} MB",
            path.metadata()?.len() / 1_000_000,
            memory / 1_000_000
        );
    }
    Ok(())
}

fn start(path: &Path) -> Result<(f64, u64)> {
    let started = Instant::now();
    let server = Server::start(path)?;
    let seconds = started.elapsed().as_secs_f64();
    server.say("paid orders in Porto under £50")?;
    Ok((seconds, server.peak_memory_bytes().unwrap_or_default()))
}

/// Ten columns as people type them. Two are distinct in every row, and two more in most.
fn write_orders(path: &Path, rows: u64) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    writeln!(file, "order id,reference,customer,city,placed at,price,weight,quantity,paid,tags")?;
    for row in 0..rows {
        let draw = |column: u64, below: u64| {
            ((row ^ column << 40).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23)) % below
        };
        let (city, tags) = (CITIES[draw(1, 6) as usize], TAGS[draw(2, 4) as usize]);
        let placed = format!(
            "{:02}/{:02}/{} {:02}:{:02}",
            1 + draw(3, 28),
            1 + draw(4, 12),
            2020 + draw(5, 5),
            draw(6, 23),
            draw(7, 59)
        );
        let price = format!("\"£{},{:03}.{:02}\"", 1 + draw(8, 9), draw(9, 997), draw(10, 97));
        let (customer, grams, quantity, paid) =
            (draw(11, 50_021), draw(12, 4999), 1 + draw(13, 19), ["yes", "no"][draw(14, 2) as usize]);
        writeln!(
            file,
            "{},R-{row:07X},Client {customer},{city},{placed},{price},{grams}g,{quantity},{paid},{tags}",
            row + 1
        )?;
    }
    Ok(file.flush()?)
}
