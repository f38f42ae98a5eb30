//! `segue chat`: a conversation at a terminal, or one turn for each line of a pipe.

mod editor;
mod grid;
mod input;
mod page;
mod passages;
mod piped;
mod records;
mod reply;
mod terminal;
pub mod text;
mod trace;
mod welcome;

use std::io::{self, IsTerminal};

use clap::Args;
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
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
    /// The IANA time zone that "Friday at 3pm" is in [default: the system's]
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
}

pub async fn run(segue: Segue, args: ChatArgs) -> anyhow::Result<()> {
    if let Some(zone) = &args.timezone {
        anyhow::ensure!(TimeZone::get(zone).is_ok(), "--timezone must be an IANA name such as Europe/London");
    }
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
        let zone = self.timezone.clone().or_else(|| TimeZone::system().iana_name().map(str::to_owned));
        // A system whose zone has no name still has an offset.
        let request = match zone {
            Some(zone) => Request::new(utterance).timezone(zone),
            None => Request::new(utterance).now(ZonedDateTime::now().strftime("%FT%T%:z").to_string()),
        };
        request.explain(self.explain).key_labels(!self.json)
    }

    fn print(&self, mut page: Page, segue: &Segue, reply: &Reply) -> io::Result<()> {
        if self.json {
            page.json(&ConversationReply::from(reply).to_json());
        } else {
            reply
                .trace()
                .filter(|_| reply.retrieval().is_none())
                .into_iter()
                .for_each(|found| trace::write(&mut page, found));
            reply
                .retrieval()
                .filter(|_| self.explain)
                .into_iter()
                .for_each(|it| passages::write_attempts(&mut page, it));
            reply::write(&mut page, segue, reply);
        }
        page.print()
    }
}
