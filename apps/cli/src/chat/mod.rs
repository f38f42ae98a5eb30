//! `segue chat`: a conversation at a terminal, or one turn for each line of a pipe.

mod editor;
mod grid;
mod input;
mod page;
mod piped;
mod records;
mod reply;
mod terminal;
mod text;
mod trace;
mod welcome;

use std::io::{self, IsTerminal};

use clap::Args;
use segue::{Reply, Request, Segue};
use segue_api::ConversationReply;

use page::Page;

#[derive(Args)]
pub struct ChatArgs {
    /// Print each reply as one line of JSON, in the shape of the conversation API
    #[arg(long)]
    json: bool,
    /// Show what each stage made of every turn, down to the query that ran
    #[arg(long)]
    explain: bool,
    /// Resume the session with this id
    #[arg(long, value_name = "ID")]
    session: Option<String>,
}

pub async fn run(segue: Segue, args: ChatArgs) -> anyhow::Result<()> {
    let conversation = args.session.as_ref().map_or_else(|| Ok(segue.conversation()), |id| segue.resume(id))?;
    let outcome = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::chat(&segue, &conversation, &args).await
    } else {
        piped::chat(&segue, &conversation, &args).await
    };
    // Whoever was reading, such as `head`, has had enough.
    outcome.or_else(|error| match error.downcast_ref::<io::Error>() {
        Some(closed) if closed.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}

impl ChatArgs {
    fn request(&self, utterance: &str) -> Request {
        Request::new(utterance).explain(self.explain).key_labels(!self.json)
    }

    fn print(&self, mut page: Page, segue: &Segue, reply: &Reply) -> io::Result<()> {
        if self.json {
            page.json(&ConversationReply::from(reply).to_json());
        } else {
            reply.trace().into_iter().for_each(|found| trace::write(&mut page, found));
            reply::write(&mut page, segue, reply);
        }
        page.print()
    }
}
