//! Tells the user, on standard error, how the indexing of documents goes.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use segue::{IndexEvent, Segue};

use crate::chat::text::printable;
use crate::log::say;

const BAR: &str = "{msg} {wide_bar} {human_pos} of {human_len}, {eta} left";
/// Without a terminal there is a line this often.
const BETWEEN_LINES: Duration = Duration::from_secs(15);
/// Someone at a terminal waits no longer than this for the vectors.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Indexing(Arc<Shown>);

struct Shown {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
    is_hushed: AtomicBool,
}

impl Indexing {
    pub fn new() -> Self {
        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template(BAR).unwrap_or(ProgressStyle::default_bar()));
        Self(Arc::new(Shown { bar, last_line: Mutex::new(Instant::now()), is_hushed: AtomicBool::new(false) }))
    }

    pub fn reporter(&self) -> impl Fn(IndexEvent) + Send + Sync + use<> {
        let Self(shown) = self.clone();
        move |event| match event {
            IndexEvent::Reading { done, total } => shown.advance("Reading files", done, total),
            IndexEvent::Embedding { done, total } => shown.advance("Embedding passages", done, total),
            IndexEvent::Skipped(what) => say(&format!("Skipped {}", printable(&what))),
            IndexEvent::KeywordsOnly(cause) => {
                say(&format!("The search is by keyword alone, because {}.", printable(&cause)))
            }
            _ => {}
        }
    }

    /// Waits for all the vectors, however long that takes.
    pub async fn finish(&self, segue: &Segue) {
        if let Some(documents) = segue.documents() {
            documents.indexed().await;
        }
    }

    /// A pipe waits for all the vectors, so that its answers do not depend on timing.
    pub async fn wait(&self, segue: &Segue) {
        let Some(documents) = segue.documents() else { return };
        let patience = if io::stdin().is_terminal() { PATIENCE } else { Duration::MAX };
        let is_late = tokio::time::timeout(patience, documents.indexed()).await.is_err();
        self.0.is_hushed.store(true, Ordering::Relaxed);
        self.0.bar.finish_and_clear();
        self.0.bar.set_draw_target(ProgressDrawTarget::hidden());
        if is_late {
            say("The embedding goes on in the background. Until it is done, the search is by keyword alone.");
        }
    }
}

impl Shown {
    fn advance(&self, task: &'static str, done: usize, total: usize) {
        if self.is_hushed.load(Ordering::Relaxed) {
            return;
        }
        if done == total {
            return self.bar.finish_and_clear();
        }
        if done == 0 {
            self.bar.set_message(task);
            self.bar.set_length(total as u64);
            self.bar.reset();
        }
        self.bar.set_position(done as u64);
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        if self.bar.is_hidden() && last_line.elapsed() >= BETWEEN_LINES {
            *last_line = Instant::now();
            say(&format!("{task}: {done} of {total}"));
        }
    }
}
