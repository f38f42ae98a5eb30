use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::args::Cli;

#[derive(Args)]
#[command(after_help = "Examples:
  source <(segue completions bash)
  segue completions fish > ~/.config/fish/completions/segue.fish")]
pub struct CompletionsArgs {
    shell: Shell,
}

pub fn run(CompletionsArgs { shell }: CompletionsArgs) -> io::Result<()> {
    // The generator panics if it cannot write, as when the reader has left.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "segue", &mut script);
    io::stdout()
        .write_all(&script)
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
