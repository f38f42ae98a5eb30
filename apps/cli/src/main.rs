//! The `segue` command.

mod args;
mod chat;
mod completions;
mod demo;
mod download;
mod eval;
mod indexing;
mod inspect;
mod lines;
mod log;
mod mcp;
mod rewrite;
mod serve;
mod setup;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};

#[tokio::main]
async fn main() -> ExitCode {
    match run(Cli::parse().into_command()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let code = error.downcast_ref::<segue::Error>().map(|coded| format!("[{}]", coded.code().as_str()));
            let lines: Vec<_> = format!("{error:#}").lines().map(chat::text::printable).collect();
            // `eprintln!` would panic on a closed pipe.
            writeln!(io::stderr(), "error{}: {}", code.unwrap_or_default(), lines.join("\n")).ok();
            ExitCode::FAILURE
        }
    }
}

async fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Chat(args) => {
            let (sources, progress) = (args.sources.or_demo(), indexing::Indexing::new());
            let segue = sources.load(args.settings.read()?, segue::Download::OnFirstUse, &progress).await?;
            progress.wait(&segue).await;
            segue.sweep().await?;
            chat::run(segue, args.chat).await?;
        }
        Command::Inspect(args) => inspect::run(args).await?,
        Command::Rewrite(args) => rewrite::run(args).await?,
        Command::Eval(args) => eval::run(args).await?,
        Command::Mcp(args) => mcp::run(args).await?,
        Command::Completions(args) => completions::run(args)?,
        Command::Serve(args) => serve::run(args).await?,
    }
    Ok(())
}
