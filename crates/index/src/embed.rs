//! Gives every passage its vector, from the cache or from the model.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use segue_ports::{Embedder, ModelError};

use crate::{Index, VectorCache, digest};

/// An interrupted run loses no more vectors than this.
const PER_FILE: usize = 256;
const PAUSE_WHEN_BUSY: Duration = Duration::from_millis(200);

pub struct Embedding {
    pub embedder: Arc<dyn Embedder>,
    pub cache: VectorCache,
    /// How many passages go to the model at once. Other users of the model wait behind a batch.
    pub batch: usize,
    /// The model reads this many bytes of each passage.
    pub longest: usize,
}

impl Index {
    /// Searches use the vectors once this has succeeded. `progress` hears how many are new so far, of how many.
    pub async fn embed(&self, embedding: &Embedding, progress: impl Fn(usize, usize)) -> Result<(), ModelError> {
        let unreadable = |error: segue_ports::SearchError| ModelError::Failed(error.to_string());
        // This also has the model loaded before the first question.
        let width = embedding.vectors(&["a trial".to_owned()]).await?.first().map_or(0, Vec::len);
        let (cache, longest) = (embedding.cache.clone(), embedding.longest);
        let text = move |shared: &crate::Shared, row| {
            shared
                .passage(row)
                .map(|passage| passage.in_context())
                .map(|text| text[..text.floor_char_boundary(longest)].to_owned())
        };
        let recall = move |shared: &crate::Shared| {
            let keys = (0..shared.len()).map(|row| Ok(digest(text(shared, row)?.as_bytes())));
            let keys = keys.collect::<tantivy::Result<Vec<_>>>()?;
            let mut vectors: HashMap<_, _> = keys.iter().map(|&key| (key, Vec::new())).collect();
            cache.fill(&mut vectors, width);
            Ok((keys, vectors))
        };
        let (keys, mut vectors) = self.off_thread(recall).await.map_err(unreadable)?;

        let mut seen = HashSet::new();
        let missing: Vec<_> =
            (0..keys.len()).filter(|&row| vectors[&keys[row]].is_empty() && seen.insert(keys[row])).collect();
        for (done, rows) in (0..).step_by(PER_FILE).zip(missing.chunks(PER_FILE)) {
            let mut made = Vec::new();
            for rows in rows.chunks(embedding.batch) {
                progress(done + made.len(), missing.len());
                let texts: tantivy::Result<Vec<_>> = rows.iter().map(|&row| text(&self.0, row)).collect();
                let texts = texts.map_err(crate::search::failed).map_err(unreadable)?;
                made.extend(rows.iter().map(|&row| keys[row]).zip(embedding.vectors(&texts).await?));
            }
            if let Err(error) = embedding.cache.keep(&made) {
                tracing::warn!(%error, "some vectors could not be cached");
            }
            vectors.extend(made);
        }
        progress(missing.len(), missing.len());
        self.0.vectors.get_or_init(|| keys.iter().map(|key| vectors[key].clone()).collect());
        Ok(())
    }
}

impl Embedding {
    async fn vectors(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, ModelError> {
        loop {
            match self.embedder.embed(texts).await {
                Err(ModelError::Busy) => tokio::time::sleep(PAUSE_WHEN_BUSY).await,
                outcome => return outcome,
            }
        }
    }
}
