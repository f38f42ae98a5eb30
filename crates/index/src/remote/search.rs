//! The `DocumentIndex` port. The store proposes candidates of both kinds, and each of them then gets both scores.

use std::collections::{BTreeSet, HashMap};

use async_trait::async_trait;
use futures::future::{OptionFuture, try_join};
use segue_core::search::{Findings, Frequencies, Hit, Probe, closeness, fuse};
use segue_ports::{DocumentIndex, SearchError};
use tantivy::query::Bm25Weight;

use super::{Key, Record, RemoteIndex};
use crate::Misspelling;

/// How many candidates of each kind there are beyond those wanted, for passages that do fairly well by both.
const SPARE_CANDIDATES: usize = 50;

#[async_trait]
impl DocumentIndex for RemoteIndex {
    async fn search(&self, probe: &Probe) -> Result<Findings, SearchError> {
        let count = probe.count.saturating_add(probe.without.len() + SPARE_CANDIDATES);
        let dense = probe.vector.as_deref().zip(self.space.get().copied());
        let nearest = or_empty(dense.map(|(vector, space)| self.store.by_vector(space, vector, count)));
        let ((frequencies, matching), nearest) = try_join(self.by_keywords(probe, count), nearest).await?;

        let keys = Vec::from_iter(matching.into_iter().chain(nearest).collect::<BTreeSet<_>>());
        let vectors = or_empty(dense.map(|(_, space)| self.store.vectors(space, &keys)));
        let (records, vectors) = try_join(self.store.records(&keys), vectors).await?;
        Ok(Findings { hits: self.ranked(probe, &frequencies, records, vectors), frequencies })
    }

    async fn frequencies(&self, terms: &[String]) -> Result<Frequencies, SearchError> {
        let counts = self.store.frequencies(terms).await?;
        // Another replica may have added passages since they were counted.
        let count = |term: &String| (term.clone(), counts.get(term).map_or(0, |&count| count.min(self.passages)));
        Ok(Frequencies { of_terms: terms.iter().map(count).collect(), passages: self.passages })
    }

    async fn spelling(&self, word: &str) -> Result<Option<String>, SearchError> {
        let Some(word) = Misspelling::of(word) else { return Ok(None) };
        Ok(word.likeliest(self.store.spellings(&word).await?))
    }

    fn has_vectors(&self) -> bool {
        self.space.get().is_some()
    }

    async fn ping(&self) -> Result<(), SearchError> {
        self.store.ping().await
    }
}

impl RemoteIndex {
    async fn by_keywords(&self, probe: &Probe, count: usize) -> Result<(Frequencies, Vec<Key>), SearchError> {
        let frequencies = self.frequencies(&Vec::from_iter(probe.terms.keys().cloned())).await?;
        // The highest score that a term can give is in proportion to its rarity.
        let weights: Vec<_> = self.scales(probe, &frequencies).map(|(term, scale)| (term, scale.max_score())).collect();
        let keys = or_empty((!weights.is_empty()).then(|| self.store.by_keywords(&weights, count))).await?;
        Ok((frequencies, keys))
    }

    /// How each of the probe's terms that some passage has is scored.
    fn scales<'p>(&self, probe: &'p Probe, frequencies: &Frequencies) -> impl Iterator<Item = (&'p str, Bm25Weight)> {
        probe.terms.iter().filter_map(|(term, &weight)| {
            let count = *frequencies.of_terms.get(term).filter(|&&count| count > 0)?;
            let scale = Bm25Weight::for_one_term(count as u64, self.passages as u64, self.mean_length);
            Some((term.as_str(), scale.boost_by(weight)))
        })
    }

    fn ranked(
        &self,
        probe: &Probe,
        frequencies: &Frequencies,
        mut records: Vec<(Key, Record)>,
        mut vectors: HashMap<Key, Vec<f32>>,
    ) -> Vec<Hit> {
        // Ties go to what comes first in the documents.
        records.sort_by_cached_key(|(_, record)| (record.passage.document.clone(), record.passage.number));
        let scales: Vec<_> = self.scales(probe, frequencies).collect();
        let keyword: Vec<_> = records.iter().map(|(_, record)| keyword_score(record, &scales)).collect();
        let best = keyword.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let hit = |((key, record), keyword): ((Key, Record), f32)| {
            let vector = vectors.remove(&key);
            let cosine = probe.vector.as_ref().zip(vector.as_ref()).map(|(own, other)| closeness(own, other));
            Hit { passage: record.passage.into(), score: fuse(keyword / best, cosine), vector, is_external: false }
        };
        let hits = records.into_iter().zip(keyword).map(hit);
        let mut hits: Vec<_> = hits.filter(|hit| hit.score > 0.0 && !probe.without.contains(&hit.passage.id)).collect();
        hits.sort_by(|one, other| other.score.total_cmp(&one.score));
        hits.truncate(probe.count);
        hits
    }
}

fn keyword_score(record: &Record, scales: &[(&str, Bm25Weight)]) -> f32 {
    let count = |term| record.terms.iter().filter(|own| *own == term).count() as u32;
    scales.iter().map(|(term, scale)| scale.score(record.length(), count(term))).sum()
}

async fn or_empty<T: Default>(call: Option<impl Future<Output = Result<T, SearchError>>>) -> Result<T, SearchError> {
    OptionFuture::from(call).await.unwrap_or_else(|| Ok(T::default()))
}
