use clap::{Args, Parser, Subcommand};

use crate::chat::ChatArgs;
use crate::completions::CompletionsArgs;
use crate::eval::EvalArgs;
use crate::inspect::InspectArgs;
use crate::mcp::McpArgs;
use crate::rewrite::RewriteArgs;
use crate::serve::ServeArgs;
use crate::setup::{SettingFlags, Sources};

/// Hold a conversation with your data. With no command, chat.
#[derive(Parser)]
#[command(name = "segue", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  segue                          chat with the built-in demo
  segue --data stock.csv         chat with a file, a folder or a database
  segue serve --demo agency      the web page and the API, at http://127.0.0.1:8080
  segue help serve               every flag of a command")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    chat: Chat,
}

#[derive(Subcommand)]
pub enum Command {
    /// Chat in the terminal. With no source, over the built-in demo
    #[command(after_help = "Examples:
  segue chat --demo geography
  segue chat --data exports/ --docs manuals/
  echo 'the cheapest BMW' | segue chat --json")]
    Chat(Chat),
    /// Serve the web page and the HTTP API. With no source, it still rewrites follow-ups and resolves them against your own results
    #[command(after_help = "Examples:
  segue serve --demo agency
  SEGUE_API_KEYS=ann:KEY segue serve --listen 0.0.0.0:8080 --data postgres://reader@db/shop")]
    Serve(ServeArgs),
    /// Show what is inferred from your data and every doubt, and write a starter profile
    Inspect(InspectArgs),
    /// Turn follow-ups into standalone questions: JSON Lines of {query, history} in, resolutions out
    Rewrite(RewriteArgs),
    /// Score Segue on your own conversations, or the rewriter on follow-ups and their expected rewrites
    Eval(EvalArgs),
    /// Serve MCP on standard input and output
    Mcp(McpArgs),
    /// Print a script that completes commands and flags in a shell
    Completions(CompletionsArgs),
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
