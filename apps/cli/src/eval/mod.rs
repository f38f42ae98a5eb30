//! `segue eval`: scores whole conversations over your data, or rewrites of free text.

mod conversations;
mod rewrites;
mod score;
mod suite;

use std::path::PathBuf;

use clap::Args;

use crate::setup::{SettingFlags, Sources};

#[derive(Args)]
#[command(after_help = r#"Examples:
  segue eval checks.toml --data stock.csv
  segue eval rewrites.jsonl --min 60

A file of conversations:
  [[conversation]]
  turns = [
    { say = "red chairs", total = 2 },
    { say = "the cheapest", kind = "superlative", first = "Birch" },
  ]"#)]
pub struct EvalArgs {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Args)]
struct Options {
    /// A .toml file of conversations, or JSON Lines of {query, history, rewrite}
    file: PathBuf,
    /// Fail under this percentage of right turns [default: 100]; for rewrites, under this context F1
    #[arg(long, value_name = "SCORE")]
    min: Option<f64>,
    /// Print the turns that are right too; for rewrites, those that add other words than were expected
    #[arg(long, short)]
    verbose: bool,
}

pub async fn run(EvalArgs { options, sources, settings }: EvalArgs) -> anyhow::Result<()> {
    anyhow::ensure!(options.min.is_none_or(|min| (0.0..=100.0).contains(&min)), "--min must be from 0 to 100");
    if options.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return conversations::run(&options, sources, settings.read()?).await;
    }
    anyhow::ensure!(sources.is_empty(), "rewrites are scored with no data; conversations go in a .toml file");
    rewrites::run(&options, settings.read()?).await
}
