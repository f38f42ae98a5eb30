use std::io;

use anyhow::{Context, ensure};
use clap::Args;
use segue::{Segue, Settings};
use tokio::net::TcpListener;

use crate::chat::text::printable;
use crate::log::{self, say};
use crate::setup::{SettingFlags, Sources, overridden};

#[derive(Args)]
pub struct ServeArgs {
    /// The address and port to listen on; port 0 takes any free one [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Listen beyond loopback with no SEGUE_API_KEYS. Whoever can connect can then read the data and send actions
    #[arg(long)]
    allow_unauthenticated: bool,
    /// text, json, or auto for text on a terminal [default: auto]
    #[arg(long, value_name = "FORMAT")]
    log_format: Option<String>,
    /// Log every request without its text, and the query of each search of the documents
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    settings: SettingFlags,
}

pub async fn run(args: ServeArgs) -> anyhow::Result<()> {
    let flags = [
        ("listen", args.listen),
        ("log_format", args.log_format),
        ("allow_unauthenticated", args.allow_unauthenticated.then(|| true.to_string())),
    ];
    let settings = overridden(args.settings.read()?, flags)?;
    check_exposure(&settings)?;
    log::start(settings.serving().log_format, args.verbose);
    let address = settings.listen();
    let segue = args.sources.load(settings, segue::Download::InBackground, &crate::indexing::Indexing::new()).await?;

    let shutdown = asked_to_stop().context("cannot watch for signals")?;
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    describe(&segue);
    say(&format!("Listening on http://{}", listener.local_addr()?));
    Ok(segue_api::serve(listener, segue, shutdown).await?)
}

fn check_exposure(settings: &Settings) -> anyhow::Result<()> {
    if settings.owners().next().is_some() {
        return Ok(());
    }
    ensure!(settings.scoped_owners().next().is_none(), "scopes are set, but SEGUE_API_KEYS gives their owners no keys");
    let address = settings.listen();
    ensure!(
        address.ip().to_canonical().is_loopback() || settings.serving().allow_unauthenticated,
        "other machines can reach {address}, and there are no API keys; set SEGUE_API_KEYS to owner:key pairs, or \
         pass --allow-unauthenticated to let everyone in"
    );
    Ok(())
}

fn describe(segue: &Segue) {
    for class in segue.classes() {
        say(&format!("Loaded {}: {} records", printable(class.name()), class.rows()));
    }
    if let Some(documents) = segue.documents() {
        say(&format!("Loaded {} documents: {} passages", documents.files(), documents.passages()));
    }
    for owner in segue.settings().scoped_owners() {
        let limited: Vec<_> = segue.classes_limited_for(owner).map(|class| class.name()).collect();
        let others = segue.classes().filter(|class| !class.is_link() && !limited.contains(&class.name()));
        let shared: Vec<_> =
            others.map(|class| class.name()).chain(segue.documents().map(|_| "the documents")).collect();
        let rest = if shared.is_empty() { String::new() } else { format!("; all of {}", shared.join(", ")) };
        say(&printable(&format!("{owner} sees part of {}{rest}", limited.join(", "))));
    }
}

/// The handlers are in place when this returns, so no signal is lost before the future is first polled.
#[cfg(unix)]
fn asked_to_stop() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn asked_to_stop() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
