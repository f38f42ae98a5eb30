use std::io;

use anyhow::Context;
use clap::Args;
use tokio::net::TcpListener;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::setup::{SettingFlags, Sources};

#[derive(Args)]
pub struct ServeArgs {
    /// The address and port to listen on; port 0 takes any free one [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Log every request without its text, and the query of each search of the documents
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    settings: SettingFlags,
}

pub async fn run(args: ServeArgs) -> anyhow::Result<()> {
    start_logging(args.verbose);
    let mut settings = args.settings.read()?;
    if let Some(listen) = &args.listen {
        settings = settings.with("listen", listen)?;
    }
    let address = settings.listen();
    let segue = args.sources.load(settings, segue::Download::InBackground, &crate::indexing::Indexing::new()).await?;

    let shutdown = asked_to_stop().context("cannot watch for signals")?;
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    for class in segue.classes() {
        eprintln!("Loaded {}: {} records", class.name(), class.rows());
    }
    if let Some(documents) = segue.documents() {
        eprintln!("Loaded {} documents: {} passages", documents.files(), documents.passages());
    }
    eprintln!("Listening on http://{}", listener.local_addr()?);
    Ok(segue_api::serve(listener, segue, shutdown).await?)
}

fn start_logging(verbose: bool) {
    let own = if verbose { LevelFilter::DEBUG } else { LevelFilter::INFO };
    let targets = Targets::new().with_default(LevelFilter::WARN).with_target("segue", own);
    tracing_subscriber::registry().with(tracing_subscriber::fmt::layer().with_writer(io::stderr)).with(targets).init();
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
