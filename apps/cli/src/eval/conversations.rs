//! Plays a file of conversations, and scores the turns by kind.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, ensure};
use segue::ports::{Delivery, Dispatcher, async_trait};
use segue::{Action, Builder, Download, Reply, Request, Segue, Settings, Status};

use super::Options;
use super::score::percent;
use super::suite::Suite;
use crate::chat::text::printable;
use crate::indexing::Indexing;
use crate::setup::Sources;

/// A check must never e-mail anyone.
struct Rehearsal;

#[derive(Default)]
struct Tally {
    turns: usize,
    right: usize,
    /// Wrong, after only right turns, and with no sign of doubt.
    silent: usize,
}

pub(super) async fn run(options: &Options, sources: Sources, settings: Settings) -> anyhow::Result<()> {
    let suite = Suite::read(&options.file).with_context(|| printable(&options.file.display().to_string()))?;
    let segue = load(&suite, sources, settings).await?;
    let now = suite
        .now
        .as_ref()
        .and_then(|now| now.as_str().map(str::to_owned).or(now.as_datetime().map(ToString::to_string)));
    let (mut kinds, mut all) = (BTreeMap::<String, Tally>::new(), Tally::default());
    for (number, conversation) in (1..).zip(&suite.conversations) {
        let name = conversation.name.clone().unwrap_or_else(|| format!("conversation {number}"));
        let (session, mut is_on_track) = (segue.conversation(), true);
        for (place, turn) in (1..).zip(&conversation.turns) {
            let place = printable(&format!("{name}, turn {place}: {}", turn.say));
            let request = now.iter().fold(Request::new(&turn.say), Request::now);
            let reply =
                session.ask(suite.timezone.iter().fold(request, Request::timezone)).await.context(place.clone())?;
            if !turn.is_scored() {
                continue;
            }
            let faults = turn.faults(&reply);
            report(&place, &reply, &faults, options.verbose);
            let kind = turn.kind.clone().unwrap_or_else(|| kind_of(&reply));
            for tally in [kinds.entry(kind).or_default(), &mut all] {
                tally.turns += 1;
                tally.right += usize::from(faults.is_empty());
                tally.silent += usize::from(!faults.is_empty() && is_on_track && !shows_doubt(&reply));
            }
            is_on_track &= faults.is_empty();
        }
    }

    print(&format!("{:<24} {:>6} {:>7} {:>15}", "Kind", "Turns", "Right", "Silently wrong"));
    for (kind, tally) in kinds.iter().map(|(kind, tally)| (printable(kind), tally)).chain([("All".to_owned(), &all)]) {
        print(&format!(
            "{kind:<24} {:>6} {:>6.1}% {:>15}",
            tally.turns,
            percent(tally.right, tally.turns),
            tally.silent
        ));
    }
    let (score, least) = (percent(all.right, all.turns), options.min.unwrap_or(100.0));
    ensure!(score >= least, "{} of {} turns are right, which is under the minimum of {least}%", all.right, all.turns);
    Ok(())
}

/// Sources on the command line take the place of the file's.
async fn load(suite: &Suite, sources: Sources, settings: Settings) -> anyhow::Result<Segue> {
    let own = Some(suite).filter(|_| sources.is_empty());
    let profile = suite.profile.as_ref().filter(|_| !sources.has_profile());
    let progress = Indexing::new();
    let builder = sources.builder(settings, Download::OnFirstUse, &progress);
    let builder = own.iter().flat_map(|suite| &suite.data).fold(builder, Builder::data);
    let builder = own.iter().flat_map(|suite| &suite.docs).fold(builder, Builder::docs);
    let segue =
        profile.into_iter().fold(builder, Builder::profile).dispatcher(Rehearsal).in_memory_sessions().build().await?;
    ensure!(
        segue.classes().len() > 0 || segue.documents().is_some(),
        "there is nothing to converse about; set `data` or `docs` in the file, or pass --data, --docs or --demo"
    );
    progress.finish(&segue).await;
    Ok(segue)
}

fn report(place: &str, reply: &Reply, faults: &[String], verbose: bool) {
    if verbose || !faults.is_empty() {
        let verdict = if faults.is_empty() { "right" } else { "WRONG" };
        print(&format!("{verdict} {place}\n  read as: {}", printable(reply.resolution().resolved_query())));
        faults.iter().for_each(|fault| print(&format!("  {}", printable(fault))));
        print("");
    }
}

fn kind_of(reply: &Reply) -> String {
    reply.resolution().references().first().map_or("no reference", |reference| reference.kind().as_str()).to_lowercase()
}

fn shows_doubt(reply: &Reply) -> bool {
    let resolution = reply.resolution();
    reply.status() == Status::Clarify || !resolution.ignored().is_empty() || !resolution.warnings().is_empty()
}

/// The exit status must stand even if the reader has left.
fn print(line: &str) {
    writeln!(io::stdout(), "{line}").ok();
}

#[async_trait]
impl Dispatcher for Rehearsal {
    async fn dispatch(&self, _: Action<'_>) -> Delivery {
        Delivery::Sent("approved, and not delivered, since this is a check".to_owned())
    }
}
