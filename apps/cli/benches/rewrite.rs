//! Times the rewriter in this process: each path, after a history of 1, 10 and 200 turns with long answers.

#[path = "turns/timings.rs"]
mod timings;

use std::time::Instant;

use anyhow::{Result, ensure};
use segue::{Message, Segue};
use timings::Timings;

const ROUNDS: usize = 100;
const ASKED: &str = "Which hosting plans do you offer in Spain?";
const ANSWER: &str = "There are three. The Lite costs $4 a month, the Team costs $12, and the Max costs $30. ";
const FILLER: &str = "Every plan comes with daily backups, which are kept for thirty days in another region. ";
const PATHS: [(&str, &[&str]); 2] = [
    ("rules", &["great, thanks", "Is the second one refundable?", "How do I get the cheapest one?"]),
    ("tagger", &["Can I cancel at any time?", "Where are they stored?", "What are the limits?"]),
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    // `cargo test --all-targets` runs a benchmark with no arguments, to see that it starts.
    if std::env::args_os().len() == 1 {
        return Ok(());
    }
    let segue = Segue::builder().in_memory_sessions().build().await?;
    let exchange = [Message::user(ASKED), Message::assistant(ANSWER.to_owned() + &FILLER.repeat(20))];
    segue.rewrite("Is it ready?", exchange.clone()).await?;

    println!("{:20}{}", "", Timings::HEADINGS);
    for (path, queries) in PATHS {
        for turns in [1, 10, 200] {
            let mut timings = Timings::default();
            for query in queries.repeat(ROUNDS) {
                let history: Vec<_> = exchange.iter().cycle().take(2 * turns).cloned().collect();
                let started = Instant::now();
                let resolution = segue.rewrite(query, history).await?;
                timings.add(query, started.elapsed());
                ensure!(path != "rules" || resolution.confidence() > 0.9, "no rule covers {query}");
            }
            println!("{:20}{timings}  slowest: {}", format!("{path}, {turns} turns"), timings.slowest());
        }
    }
    Ok(())
}
