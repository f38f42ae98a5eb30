//! Runs the rewriter over JSON Lines. A bad line is reported by its number, and the rest go on.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use segue::{Download, Resolution, Segue, Settings, Value};
use segue_api::ResolveRequest;

use crate::chat::text::printable;
use crate::lines::SavedLines;

const LONGEST_LINE: usize = 16 * 1024 * 1024;
/// Shorter work shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
const BAR: &str = "{wide_bar} {percent}% {msg}, {eta} left";
const COUNTER: &str = "{spinner} {msg}";

pub struct Batch {
    segue: Segue,
    input: SavedLines,
    progress: ProgressBar,
    started: Instant,
    number: u64,
    done: u64,
    refused: u64,
}

/// A line as it was given, and what the rewriter made of it.
pub struct Line {
    pub given: Value,
    pub resolution: Resolution,
    pub took: Duration,
}

impl Batch {
    /// With no file, or with `-`, it reads standard input.
    pub async fn open(file: Option<&Path>, settings: Settings) -> anyhow::Result<Self> {
        let builder = Segue::builder().settings(settings).download_models(Download::Never, |_| {});
        let segue = builder.in_memory_sessions().build().await?;
        let progress = ProgressBar::hidden();
        let (input, template) = match file.filter(|path| *path != Path::new("-")) {
            Some(path) => {
                let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
                progress.set_length(file.metadata().map_or(0, |metadata| metadata.len()));
                (SavedLines::new(progress.wrap_read(file), LONGEST_LINE), BAR)
            }
            None => (SavedLines::new(io::stdin(), LONGEST_LINE), COUNTER),
        };
        progress.set_style(ProgressStyle::with_template(template)?);
        Ok(Self { segue, input, progress, started: Instant::now(), number: 0, done: 0, refused: 0 })
    }

    /// The next line that could be rewritten.
    pub async fn next(&mut self) -> anyhow::Result<Option<Line>> {
        while let Some(text) = self.input.read().context("cannot read the input")? {
            self.number += 1;
            let line = match text {
                Ok(text) if text.trim().is_empty() => continue,
                Ok(text) if self.done == 0 && matches!(text.trim(), "[" | "{") => {
                    bail!("this is JSON over several lines; put each object on a line of its own")
                }
                Ok(text) => rewrite(&self.segue, &text).await,
                Err(problem) => Err(problem.to_owned()),
            };
            self.advance();
            match line {
                Ok(line) => return Ok(Some(line)),
                Err(problem) => self.refuse(&problem),
            }
        }
        Ok(None)
    }

    /// The number of the line last read, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn refuse(&mut self, problem: &str) {
        self.refused += 1;
        // A closed standard error is no reason to stop.
        self.progress.suspend(|| _ = writeln!(io::stderr(), "line {}: {}", self.number, printable(problem)));
    }

    pub fn print(&self, line: &str) -> io::Result<()> {
        let mut stdout = io::stdout();
        if stdout.is_terminal() {
            self.progress.suspend(|| writeln!(stdout, "{line}"))
        } else {
            writeln!(stdout, "{line}")
        }
    }

    /// Fails if any line was refused.
    pub fn finish(self) -> anyhow::Result<()> {
        self.progress.finish_and_clear();
        ensure!(self.refused == 0, "{} of {} lines could not be used", self.refused, self.done);
        Ok(())
    }

    pub fn hide_progress(&self) {
        self.progress.finish_and_clear();
    }

    fn advance(&mut self) {
        self.done += 1;
        if self.progress.is_hidden()
            && self.started.elapsed() > PATIENCE
            && !io::stdin().is_terminal() | self.has_length()
        {
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.progress.set_message(format!("{} lines", self.done));
    }

    fn has_length(&self) -> bool {
        self.progress.length().is_some()
    }
}

async fn rewrite(segue: &Segue, text: &str) -> Result<Line, String> {
    let not_json = |error: serde_json::Error| format!("the line is not valid JSON (column {})", error.column());
    let given: Value = serde_json::from_str(text).map_err(not_json)?;
    if !given.is_object() {
        return Err("the line must be an object with a query and a history".to_owned());
    }
    let request: ResolveRequest = serde_path_to_error::deserialize(&given).map_err(|error| error.to_string())?;
    let (history, started) = (request.history().map_err(|error| error.to_string())?, Instant::now());
    let resolution = segue.rewrite(request.utterance(), history).await.map_err(|error| error.to_string())?;
    Ok(Line { given, resolution, took: started.elapsed() })
}
