//! Brings a store up to date with the sources, reading only those that it lacks.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use segue_core::search::IndexTerms;
use segue_ports::SearchError;

use super::entry::key_of;
use super::{BATCH, Entry, Key, RemoteIndex, Store, Tally};
use crate::search::failed;
use crate::{Contents, Progress, Source, Summary};

/// Sources that have been read, and are yet to be stored.
#[derive(Default)]
struct Pending {
    sources: Vec<(Key, Option<Tally>)>,
    entries: Vec<Entry>,
}

impl RemoteIndex {
    /// A source's key and stamp must be the same on every replica. `progress` hears how many have been read.
    pub async fn open(
        store: Box<dyn Store>,
        sources: Vec<Source>,
        progress: Progress<'_>,
    ) -> Result<(Self, Summary), SearchError> {
        let key =
            |it: &Source| key_of(&format!("{} {} {} {}", store.collection(), IndexTerms::FORMAT, it.key, it.stamp));
        let keys: Vec<_> = sources.iter().map(key).collect();
        let stored = store.sources().await?;
        let mut tallies = complete(&*store, &stored, &keys).await?;

        let stale: Vec<_> = keys.iter().copied().zip(sources).filter(|(key, _)| !tallies.contains_key(key)).collect();
        let (read, mut pending) = (stale.len(), Pending::default());
        for (done, (key, source)) in stale.into_iter().enumerate() {
            progress(done, read);
            let reading = tokio::task::spawn_blocking(move || entries(key, (source.read)()));
            let (tally, entries) = reading.await.map_err(failed)?;
            tallies.insert(key, tally.clone());
            pending.sources.push((key, Some(tally)));
            pending.entries.extend(entries);
            if pending.entries.len().max(pending.sources.len()) >= BATCH || done + 1 == read {
                std::mem::take(&mut pending).write(&*store).await?;
                progress(done + 1, read);
            }
        }

        let passages: usize = tallies.values().map(|tally| tally.passages).sum();
        // A folder that failed to mount must not empty the index under the other replicas.
        let wanted: HashSet<_> = keys.iter().collect();
        let gone: Vec<_> = stored.into_keys().filter(|key| passages > 0 && !wanted.contains(key)).collect();
        for keys in gone.chunks(BATCH) {
            store.note_sources(&incomplete(keys.iter().copied())).await?;
            store.remove_sources(keys).await?;
        }

        let mean_length = tallies.values().map(|tally| tally.terms).sum::<usize>() as f32 / passages.max(1) as f32;
        let summary = Summary {
            sources: tallies.values().filter(|tally| tally.passages > 0).count(),
            passages,
            read,
            removed: gone.len(),
            skipped: keys.iter().filter_map(|key| tallies.remove(key)).flat_map(|tally| tally.skipped).collect(),
        };
        Ok((Self { store, passages, mean_length, space: OnceLock::new() }, summary))
    }
}

/// Those of `keys` that need not be read. If passages have been lost, there is no telling whose.
async fn complete(
    store: &dyn Store,
    stored: &HashMap<Key, Option<Tally>>,
    keys: &[Key],
) -> Result<HashMap<Key, Tally>, SearchError> {
    let tallies = keys.iter().filter_map(|key| Some((*key, stored.get(key)?.clone()?)));
    // What gave nothing may have been a matter of permissions.
    let tallies: HashMap<_, _> = tallies.filter(|(_, tally)| tally.passages > 0).collect();
    let promised: usize = tallies.values().map(|tally| tally.passages).sum();
    Ok(if store.count_passages().await? < promised { HashMap::new() } else { tallies })
}

fn entries(source: Key, Contents { passages, skipped }: Contents) -> (Tally, Vec<Entry>) {
    let entries: Vec<_> = (0..).zip(passages).map(|(number, passage)| Entry::new(source, number, passage)).collect();
    let terms = entries.iter().map(|entry| entry.record.terms.len()).sum();
    (Tally { passages: entries.len(), terms, skipped }, entries)
}

fn incomplete(sources: impl Iterator<Item = Key>) -> Vec<(Key, Option<Tally>)> {
    sources.map(|key| (key, None)).collect()
}

impl Pending {
    /// Wherever this is interrupted, the next start finds the passages, and completes or removes them.
    async fn write(self, store: &dyn Store) -> Result<(), SearchError> {
        store.note_sources(&incomplete(self.sources.iter().map(|(key, _)| *key))).await?;
        for entries in self.entries.chunks(BATCH) {
            store.add_passages(entries).await?;
        }
        store.note_sources(&self.sources).await
    }
}
