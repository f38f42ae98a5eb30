//! Gives a store the vectors that it lacks.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use segue_core::search::Passage;
use segue_ports::ModelError;

use super::entry::key_of;
use super::{BATCH, Key, RemoteIndex, Space};
use crate::embed::unembedded;
use crate::{Embeddable, Embedding, Progress};

/// How many passages are in memory at once. The cache is read through for each such page.
const PAGE: usize = 8192;
const PAUSE_WHEN_DOWN: Duration = Duration::from_secs(1);

#[async_trait]
impl Embeddable for RemoteIndex {
    async fn embed(&self, embedding: &Embedding, progress: Progress<'_>) -> Result<(), ModelError> {
        let width = embedding.width().await?;
        let name = format!("{} {} {width}", self.store.collection(), embedding.cache.model());
        let space = Space { key: key_of(&name), width };
        // The work may take hours, so it outlasts an outage of the store.
        while let Err(error) = self.fill(space, embedding, progress).await {
            if self.store.ping().await.is_ok() {
                return Err(error);
            }
            tracing::warn!(%error, "the documents' vectors wait for their store");
            while self.store.ping().await.is_err() {
                tokio::time::sleep(PAUSE_WHEN_DOWN).await;
            }
        }
        self.space.get_or_init(|| space);
        Ok(())
    }
}

impl RemoteIndex {
    async fn fill(&self, space: Space, embedding: &Embedding, progress: Progress<'_>) -> Result<(), ModelError> {
        let lacking = self.store.open_space(space).await.map_err(unembedded)?;
        for (before, page) in (0..).step_by(PAGE).zip(lacking.chunks(PAGE)) {
            let (keys, passages) = self.passages(page).await?;
            let passage = move |row: usize| Ok(passages[row].clone());
            let progress = |made, missing| progress(before + page.len() - missing + made, lacking.len());
            let vectors = embedding.of_passages(keys.len(), passage, space.width, &progress).await?;
            let vectors: Vec<_> = keys.into_iter().zip(vectors).collect();
            for vectors in vectors.chunks(BATCH) {
                self.store.add_vectors(space, vectors).await.map_err(unembedded)?;
            }
        }
        progress(lacking.len(), lacking.len());
        Ok(())
    }

    async fn passages(&self, keys: &[Key]) -> Result<(Vec<Key>, Arc<[Passage]>), ModelError> {
        let mut found: (Vec<_>, Vec<_>) = Default::default();
        for keys in keys.chunks(BATCH) {
            let records = self.store.records(keys).await.map_err(unembedded)?;
            found.extend(records.into_iter().map(|(key, record)| (key, Passage::from(record.passage))));
        }
        Ok((found.0, found.1.into()))
    }
}
