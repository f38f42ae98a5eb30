//! Gives every passage its vector, from the cache or from the model.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use segue_core::search::Passage;
use segue_ports::{DocumentIndex, Embedder, ModelError, SearchError};

use crate::search::failed;
use crate::{Index, Progress, VectorCache, digest};

/// An interrupted run loses no more vectors than this.
const PER_FILE: usize = 256;
const PAUSE_WHEN_BUSY: Duration = Duration::from_millis(200);

/// An index that serves by keyword until it is given vectors.
#[async_trait]
pub trait Embeddable: DocumentIndex {
    /// Searches use the vectors once this has succeeded. `progress` hears how many are new so far, of how many.
    async fn embed(&self, embedding: &Embedding, progress: Progress<'_>) -> Result<(), ModelError>;
}

pub struct Embedding {
    pub embedder: Arc<dyn Embedder>,
    pub cache: VectorCache,
    /// How many passages go to the model at once. Other users of the model wait behind a batch.
    pub batch: usize,
    /// The model reads this many bytes of each passage.
    pub longest: usize,
}

#[async_trait]
impl Embeddable for Index {
    async fn embed(&self, embedding: &Embedding, progress: Progress<'_>) -> Result<(), ModelError> {
        let Self(shared) = self.clone();
        let passage = move |row| shared.passage(row).map_err(failed);
        let vectors = embedding.of_passages(self.0.len(), passage, embedding.width().await?, progress).await?;
        self.0.vectors.get_or_init(|| vectors);
        Ok(())
    }
}

impl Embedding {
    /// This also has the model loaded before the first question.
    pub(crate) async fn width(&self) -> Result<usize, ModelError> {
        Ok(self.of_texts(&["a trial".to_owned()]).await?.first().map_or(0, Vec::len))
    }

    /// `passage` gives each of them by its row, so that they need not all be in memory.
    pub(crate) async fn of_passages(
        &self,
        count: usize,
        passage: impl Fn(usize) -> Result<Passage, SearchError> + Clone + Send + Sync + 'static,
        width: usize,
        progress: Progress<'_>,
    ) -> Result<Vec<Vec<f32>>, ModelError> {
        let (cache, longest) = (self.cache.clone(), self.longest);
        let text = move |row| {
            let text = passage(row).map_err(unembedded)?.in_context();
            Ok(text[..text.floor_char_boundary(longest)].to_owned())
        };
        let key = text.clone();
        let recall = move || {
            let keys = (0..count).map(|row| key(row).map(|text| digest(text.as_bytes())));
            let keys = keys.collect::<Result<Vec<_>, ModelError>>()?;
            let mut vectors: HashMap<_, _> = keys.iter().map(|&key| (key, Vec::new())).collect();
            cache.fill(&mut vectors, width);
            Ok((keys, vectors))
        };
        let (keys, mut vectors) = tokio::task::spawn_blocking(recall).await.map_err(unembedded)??;

        let mut seen = HashSet::new();
        let missing: Vec<_> =
            (0..count).filter(|&row| vectors[&keys[row]].is_empty() && seen.insert(keys[row])).collect();
        for (done, rows) in (0..).step_by(PER_FILE).zip(missing.chunks(PER_FILE)) {
            let mut made = Vec::new();
            for rows in rows.chunks(self.batch) {
                progress(done + made.len(), missing.len());
                let texts = rows.iter().map(|&row| text(row)).collect::<Result<Vec<_>, _>>()?;
                made.extend(rows.iter().map(|&row| keys[row]).zip(self.of_texts(&texts).await?));
            }
            if let Err(error) = self.cache.keep(&made) {
                tracing::warn!(%error, "some vectors could not be cached");
            }
            vectors.extend(made);
        }
        progress(missing.len(), missing.len());
        Ok(keys.iter().map(|key| vectors[key].clone()).collect())
    }

    async fn of_texts(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, ModelError> {
        loop {
            match self.embedder.embed(texts).await {
                Err(ModelError::Busy) => tokio::time::sleep(PAUSE_WHEN_BUSY).await,
                outcome => return outcome,
            }
        }
    }
}

pub(crate) fn unembedded(cause: impl ToString) -> ModelError {
    ModelError::Failed(cause.to_string())
}
