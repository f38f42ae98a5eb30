//! Standard error: notices for whoever started the program, and a server's log.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use segue::LogFormat;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

static IS_ALL_JSON: AtomicBool = AtomicBool::new(false);

/// Users' words are logged only if it is `verbose`.
pub fn start(format: LogFormat, verbose: bool) {
    IS_ALL_JSON.store(format == LogFormat::Json, Ordering::Relaxed);
    let is_json = format == LogFormat::Json || format == LogFormat::Auto && !io::stderr().is_terminal();
    let lines = fmt::layer().with_writer(io::stderr);
    let lines = if is_json { lines.json().flatten_event(true).with_span_list(false).boxed() } else { lines.boxed() };
    let own = if verbose { LevelFilter::DEBUG } else { LevelFilter::INFO };
    let targets = Targets::new().with_default(LevelFilter::WARN).with_target("segue", own);
    tracing_subscriber::registry().with(lines).with(targets).init();
}

/// A closed standard error must not stop the program.
pub fn say(line: &str) {
    if IS_ALL_JSON.load(Ordering::Relaxed) {
        tracing::info!("{line}");
    } else {
        writeln!(io::stderr(), "{line}").ok();
    }
}
