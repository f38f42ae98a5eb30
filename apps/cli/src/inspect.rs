//! `segue inspect`: what was inferred, every doubt, and a starter profile.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use segue::{Download, Segue, Settings};

use crate::chat::text::printable;
use crate::indexing::Indexing;
use crate::log::say;
use crate::setup::Sources;

const DEFAULT_OUTPUT: &str = "segue-profile.toml";

#[derive(Args)]
#[command(after_help = "Examples:
  segue inspect --data stock.xlsx
  segue inspect --data stock.xlsx --profile segue-profile.toml")]
pub struct InspectArgs {
    /// Where the starter profile goes; - prints it alone. No file is overwritten [default: segue-profile.toml]
    #[arg(long, short, value_name = "FILE", conflicts_with = "profile")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sources: Sources,
}

pub async fn run(InspectArgs { output, sources }: InspectArgs) -> anyhow::Result<()> {
    let wants_starter = output.is_some() || sources.are_unprofiled_files();
    let settings = Settings::default().with("embedding_model", "off")?;
    let segue =
        sources.or_demo().builder(settings, Download::Never, &Indexing::new()).in_memory_sessions().build().await?;
    let starter = segue.inspection().starter_profile();
    if output.as_deref() == Some(Path::new("-")) {
        return print(starter);
    }
    print(&report(&segue))?;
    let path = output.as_deref().unwrap_or(Path::new(DEFAULT_OUTPUT));
    if wants_starter {
        let written = File::create_new(path).and_then(|mut file| file.write_all(starter.as_bytes()));
        match written.with_context(|| format!("the starter profile was not written to {}", path.display())) {
            Ok(()) => print(&format!("\nWrote a starter profile. Edit it, and add --profile {}", path.display()))?,
            Err(error) if output.is_none() => print(&format!("\nNote: {error:#}"))?,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Says at start-up what may be misread, and only counts the rest.
pub fn warn_of_doubts(segue: &Segue) {
    let (serious, slight): (Vec<_>, Vec<_>) = segue.inspection().doubts().iter().partition(|doubt| doubt.is_serious());
    serious.iter().for_each(|doubt| say(&format!("warning: {}", printable(&doubt.to_string()))));
    if !slight.is_empty() {
        let remarks = if slight.len() == 1 { "remark" } else { "remarks" };
        say(&format!("note: segue inspect has {} {remarks} on what was left out or looks odd", slight.len()));
    }
}

fn report(segue: &Segue) -> String {
    let inspection = segue.inspection();
    let mut parts = vec![inspection.report().trim_end().to_owned()];
    parts.extend(segue.documents().map(|it| format!("{} documents: {} passages", it.files(), it.passages())));
    for (heading, is_serious) in [("May be misread:", true), ("Left out, or odd:", false)] {
        let doubts = inspection.doubts().iter().filter(|doubt| doubt.is_serious() == is_serious);
        let lines: String = doubts.map(|doubt| format!("\n  - {}", printable(&doubt.to_string()))).collect();
        parts.extend((!lines.is_empty()).then(|| format!("{heading}{lines}")));
    }
    parts.extend((inspection.doubts().is_empty() && segue.classes().count() > 0).then(|| "No doubts.".to_owned()));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn print(text: &str) -> anyhow::Result<()> {
    match text.lines().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line))) {
        // The reader has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
