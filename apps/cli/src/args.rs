use clap::{Args, Parser, Subcommand};

use crate::chat::ChatArgs;
use crate::inspect::InspectArgs;
use crate::rewrite::{EvalArgs, RewriteArgs};
use crate::serve::ServeArgs;
use crate::setup::{SettingFlags, Sources};

/// Hold a conversation with your data. With no command, chat.
#[derive(Parser)]
#[command(name = "segue", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    chat: Chat,
}

#[derive(Subcommand)]
pub enum Command {
    /// Chat in the terminal. With no source, over the built-in demo
    Chat(Chat),
    /// Serve the HTTP API. With no source, it still rewrites follow-ups and resolves them against your own results
    Serve(ServeArgs),
    /// Show what is inferred from your data and every doubt, and write a starter profile
    Inspect(InspectArgs),
    /// Turn follow-ups into standalone questions: JSON Lines of {query, history} in, resolutions out
    Rewrite(RewriteArgs),
    /// Score the rewriter on a file of follow-ups and their expected rewrites
    Eval(EvalArgs),
}

#[derive(Args)]
pub struct Chat {
    #[command(flatten)]
    pub chat: ChatArgs,
    #[command(flatten)]
    pub sources: Sources,
    #[command(flatten)]
    pub settings: SettingFlags,
}

impl Cli {
    pub fn into_command(self) -> Command {
        self.command.unwrap_or(Command::Chat(self.chat))
    }
}
