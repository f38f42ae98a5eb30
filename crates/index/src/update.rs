//! Brings an index up to date with its sources, reading only those that changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use segue_core::search::IndexTerms;
use segue_ports::SearchError;
use serde::{Deserialize, Serialize};
use tantivy::directory::MmapDirectory;
use tantivy::indexer::NoMergePolicy;
use tantivy::{IndexWriter, ReloadPolicy, TantivyError, Term};

use crate::fields::Fields;
use crate::search::failed;
use crate::{Contents, Index, Progress, Shared, Source, Summary};

const WRITER_BYTES: usize = 50 << 20;

/// It is committed with the passages, so the two cannot disagree.
type Manifest = BTreeMap<String, Entry>;

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    stamp: String,
    passages: usize,
    skipped: Vec<String>,
}

impl Index {
    /// Blocks. An index is only a copy of its sources, so a damaged one is built again, and one that cannot be kept
    /// in `folder` is kept in memory. `progress` hears how many sources have been read, of how many.
    pub fn open(
        folder: Option<&Path>,
        sources: &[Source],
        progress: Progress<'_>,
    ) -> Result<(Self, Summary), SearchError> {
        let on_disk = |folder: &Path| {
            fs::create_dir_all(folder)?;
            Self::updated(
                tantivy::Index::open_or_create(MmapDirectory::open(folder)?, Fields::new().1)?,
                sources,
                progress,
            )
        };
        if let Some(folder) = folder {
            let rebuilt = |error| match error {
                TantivyError::LockFailure(..) => Err(error),
                _ => fs::remove_dir_all(folder).map_err(|_| error).and_then(|()| on_disk(folder)),
            };
            match on_disk(folder).or_else(rebuilt) {
                Ok(opened) => return Ok(opened),
                Err(error) => tracing::warn!(%error, "the index of the documents is kept in memory"),
            }
        }
        Self::updated(tantivy::Index::create_in_ram(Fields::new().1), sources, progress).map_err(failed)
    }

    fn updated(index: tantivy::Index, sources: &[Source], progress: Progress<'_>) -> tantivy::Result<(Self, Summary)> {
        let (fields, _) = Fields::new();
        let payload = index.load_metas()?.payload;
        let mut manifest: Manifest = payload.map_or(Ok(Manifest::new()), |json| serde_json::from_str(&json))?;
        let stamp = |source: &Source| format!("{} {}", IndexTerms::FORMAT, source.stamp);
        // What failed may have been a matter of permissions, which no stamp shows.
        let is_current =
            |source: &&Source| manifest.get(&source.key).is_some_and(|it| it.stamp == stamp(source) && it.passages > 0);
        let stale: Vec<_> = sources.iter().filter(|source| !is_current(source)).collect();
        let keys: std::collections::HashSet<_> = sources.iter().map(|source| &source.key).collect();
        let gone: Vec<_> = manifest.keys().filter(|key| !keys.contains(key)).cloned().collect();

        if !stale.is_empty() || !gone.is_empty() || !is_compact(&index)? {
            let mut writer: IndexWriter = index.writer_with_num_threads(1, WRITER_BYTES)?;
            writer.set_merge_policy(Box::new(NoMergePolicy));
            for key in gone.iter().chain(stale.iter().map(|source| &source.key)) {
                writer.delete_term(Term::from_field_text(fields.source, key));
                manifest.remove(key);
            }
            for (done, source) in stale.iter().enumerate() {
                progress(done, stale.len());
                let Contents { passages, skipped } = (source.read)();
                manifest.insert(source.key.clone(), Entry { stamp: stamp(source), passages: passages.len(), skipped });
                passages
                    .iter()
                    .try_for_each(|passage| writer.add_document(fields.write(&source.key, passage)).map(drop))?;
            }
            let mut commit = writer.prepare_commit()?;
            commit.set_payload(&serde_json::to_string(&manifest)?);
            commit.commit()?;
            if !is_compact(&index)? {
                writer.merge(&index.searchable_segment_ids()?).wait()?;
            }
            writer.wait_merging_threads()?;
            progress(stale.len(), stale.len());
        }

        let searcher = index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher();
        if searcher.segment_readers().len() > 1 || searcher.segment_readers().iter().any(|it| it.has_deletes()) {
            return Err(TantivyError::LockFailure(tantivy::directory::error::LockError::LockBusy, None));
        }
        let summary = Summary {
            sources: manifest.values().filter(|entry| entry.passages > 0).count(),
            passages: manifest.values().map(|entry| entry.passages).sum(),
            read: stale.len(),
            removed: gone.len(),
            skipped: manifest.into_values().flat_map(|entry| entry.skipped).collect(),
        };
        Ok((Self(Arc::new(Shared { searcher, fields, vectors: OnceLock::new() })), summary))
    }
}

/// Deleted passages would still count in the terms' frequencies.
fn is_compact(index: &tantivy::Index) -> tantivy::Result<bool> {
    let segments = index.searchable_segment_metas()?;
    Ok(segments.len() <= 1 && segments.iter().all(|segment| !segment.has_deletes()))
}
