//! Loads documents into the index, and has their vectors built while questions are already being answered.

mod sources;
mod store;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use segue_index::{Embedding, Summary, VectorCache};
use segue_ports::{DocumentIndex, ModelError};
use tokio::sync::watch;
use tokio::task::AbortHandle;

use crate::builder::EmbeddingChoice;
use crate::{Builder, Error, Segue, Settings};

type Report = Arc<dyn Fn(IndexEvent) + Send + Sync>;

/// How the indexing of documents goes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexEvent {
    /// New and changed files are being read. That is over when `done` is `total`.
    Reading {
        /// The files read.
        done: usize,
        /// The files to read.
        total: usize,
    },
    /// The name of something that could not be read, and the cause.
    Skipped(String),
    /// Passages that have no cached vector are being embedded. That is over when `done` is `total`.
    Embedding {
        /// The passages embedded.
        done: usize,
        /// The passages to embed.
        total: usize,
    },
    /// Why the search stays by keyword alone, though there is a model.
    KeywordsOnly(String),
}

/// The documents that are loaded.
#[derive(Debug)]
pub struct Documents {
    summary: Summary,
    /// Its sender is dropped when the vectors are built, or cannot be.
    building: watch::Receiver<()>,
    task: AbortHandle,
}

#[derive(Default)]
pub(crate) struct Library {
    paths: Vec<PathBuf>,
    texts: Vec<(String, Vec<u8>)>,
    report: Option<Report>,
}

impl Builder {
    /// Loads a document, or a folder of them: Markdown, text, HTML, PDF, or JSON Lines of `{_id, title, text}`.
    /// A JSON array of those is read too, if its file is the one named.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), segue::Error> {
    /// let page = "# Returns\nParcels can be returned within 30 days. Postage is refunded.";
    /// let segue = segue::Segue::builder().document("returns.md", page).in_memory_sessions().build().await?;
    /// let reply = segue.conversation().ask("How long do I have to return a parcel?").await?;
    /// assert_eq!(reply.text(), "Parcels can be returned within 30 days. [1]");
    /// # Ok(()) }
    /// ```
    pub fn docs(mut self, path: impl Into<PathBuf>) -> Self {
        self.library.paths.push(path.into());
        self
    }

    /// Loads a document that is already in memory. The extension of its name says its format.
    pub fn document(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.library.texts.push((name.into(), bytes.into()));
        self
    }

    /// Tells `report`, on any thread, how the indexing goes. Without this call, what is skipped is logged.
    pub fn on_indexing(mut self, report: impl Fn(IndexEvent) + Send + Sync + 'static) -> Self {
        self.library.report = Some(Arc::new(report));
        self
    }
}

impl Segue {
    /// The documents, if any are loaded.
    pub fn documents(&self) -> Option<&Documents> {
        self.documents.as_deref()
    }
}

impl Documents {
    /// How many files gave passages.
    pub fn files(&self) -> usize {
        self.summary.sources
    }

    /// How many passages they gave.
    pub fn passages(&self) -> usize {
        self.summary.passages
    }

    /// Whether vectors are still being built. Until they are, the search is by keyword alone.
    pub fn is_indexing(&self) -> bool {
        self.building.has_changed().is_ok()
    }

    /// Waits until they are built, or are known not to come.
    pub async fn indexed(&self) {
        self.building.clone().changed().await.ok();
    }
}

impl Drop for Documents {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl Library {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.texts.is_empty()
    }

    pub async fn open(
        mut self,
        settings: &Settings,
        is_stored: bool,
        model: Option<EmbeddingChoice>,
    ) -> Result<(Arc<dyn DocumentIndex>, Documents), Error> {
        let report = self.report.take().unwrap_or_else(|| Arc::new(log));
        let (index, summary) = self.index(settings, is_stored, &report).await?;

        let (sender, building) = watch::channel(());
        let work = model.map(|EmbeddingChoice { embedder, identity, batch, longest }| {
            let cache = VectorCache::new(&settings.cache_dir().join("embeddings"), &identity);
            (Embedding { embedder, cache, batch, longest }, Arc::clone(&index), sender)
        });
        let task = tokio::spawn(async move {
            let Some((embedding, index, _sender)) = work else { return };
            match index.embed(&embedding, &|done, total| report(IndexEvent::Embedding { done, total })).await {
                // The model's own adapter has said why.
                Ok(()) | Err(ModelError::Unavailable) => {}
                Err(error) => report(IndexEvent::KeywordsOnly(error.to_string())),
            }
        });
        Ok((index, Documents { summary, building, task: task.abort_handle() }))
    }
}

fn log(event: IndexEvent) {
    match event {
        IndexEvent::Skipped(what) => tracing::warn!(what, "a document was skipped"),
        IndexEvent::KeywordsOnly(cause) => tracing::warn!(cause, "the documents are searched by keyword alone"),
        IndexEvent::Reading { .. } | IndexEvent::Embedding { .. } => {}
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").field("paths", &self.paths).finish_non_exhaustive()
    }
}
