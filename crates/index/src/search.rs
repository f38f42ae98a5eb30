//! The `DocumentIndex` port. Every passage gets both scores, so neither kind of search cuts the other's list short.

use async_trait::async_trait;
use segue_core::search::{Findings, Frequencies, Hit, Passage, Probe, closeness, fuse};
use segue_ports::{DocumentIndex, SearchError};
use tantivy::query::{EnableScoring, Query, TermQuery};
use tantivy::schema::IndexRecordOption;
use tantivy::{DocAddress, Term};

use crate::{Index, Misspelling, Shared};

#[async_trait]
impl DocumentIndex for Index {
    async fn search(&self, probe: &Probe) -> Result<Findings, SearchError> {
        let probe = probe.clone();
        self.off_thread(move |shared| shared.search(&probe)).await
    }

    async fn frequencies(&self, terms: &[String]) -> Result<Frequencies, SearchError> {
        self.0.frequencies(terms).map_err(failed)
    }

    async fn spelling(&self, word: &str) -> Result<Option<String>, SearchError> {
        let word = word.to_owned();
        self.off_thread(move |shared| shared.spelling(&word)).await
    }

    fn has_vectors(&self) -> bool {
        self.0.vectors.get().is_some()
    }
}

impl Index {
    async fn off_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Shared) -> tantivy::Result<T> + Send + 'static,
    ) -> Result<T, SearchError> {
        let Self(shared) = self.clone();
        tokio::task::spawn_blocking(move || work(&shared)).await.map_err(failed)?.map_err(failed)
    }
}

impl Shared {
    pub(crate) fn len(&self) -> usize {
        self.searcher.num_docs() as usize
    }

    pub(crate) fn passage(&self, row: usize) -> tantivy::Result<Passage> {
        Ok(self.fields.read(&self.searcher.doc(DocAddress::new(0, row as u32))?))
    }

    fn search(&self, probe: &Probe) -> tantivy::Result<Findings> {
        let keyword = self.keyword_scores(probe)?;
        let best = keyword.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let dense = probe.vector.as_ref().zip(self.vectors.get());
        let score = |row: usize| fuse(keyword[row] / best, dense.map(|(own, all)| closeness(own, &all[row])));
        let mut scored: Vec<_> =
            (0..self.len()).map(|row| (score(row), row)).filter(|(score, _)| *score > 0.0).collect();
        let (order, wanted) = (
            |one: &(f32, usize), other: &(f32, usize)| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)),
            probe.count + probe.without.len(),
        );
        if wanted < scored.len() {
            scored.select_nth_unstable_by(wanted, order);
            scored.truncate(wanted);
        }
        scored.sort_by(order);

        let mut hits = Vec::new();
        for (score, row) in scored {
            let passage = self.passage(row)?;
            if hits.len() < probe.count && !probe.without.contains(&passage.id) {
                hits.push(Hit { passage, score, vector: dense.map(|(_, all)| all[row].clone()), is_external: false });
            }
        }
        Ok(Findings { hits, frequencies: self.frequencies(probe.terms.keys())? })
    }

    fn keyword_scores(&self, probe: &Probe) -> tantivy::Result<Vec<f32>> {
        let mut scores = vec![0.0; self.len()];
        for segment in self.searcher.segment_readers() {
            for (term, weight) in &probe.terms {
                let query =
                    TermQuery::new(Term::from_field_text(self.fields.terms, term), IndexRecordOption::WithFreqs);
                let scoring = query.weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
                scoring.for_each(segment, &mut |row, score| scores[row as usize] += weight * score)?;
            }
        }
        Ok(scores)
    }

    fn frequencies<'t>(&self, terms: impl IntoIterator<Item = &'t String>) -> tantivy::Result<Frequencies> {
        let count = |term: &String| {
            Ok((term.clone(), self.searcher.doc_freq(&Term::from_field_text(self.fields.terms, term))? as usize))
        };
        Ok(Frequencies {
            of_terms: terms.into_iter().map(count).collect::<tantivy::Result<_>>()?,
            passages: self.len(),
        })
    }

    fn spelling(&self, word: &str) -> tantivy::Result<Option<String>> {
        let Some((segment, word)) = self.searcher.segment_readers().first().zip(Misspelling::of(word)) else {
            return Ok(None);
        };
        let spellings = segment.inverted_index(self.fields.spellings)?;
        let mut words =
            spellings.terms().range().ge([word.initial]).lt([word.initial.saturating_add(1)]).into_stream()?;
        let mut near = Vec::new();
        while let Some((other, info)) = words.next() {
            let other = str::from_utf8(other).ok().filter(|other| word.slips_from(other).is_some());
            near.extend(other.map(|other| (other.to_owned(), info.doc_freq as usize)));
        }
        Ok(word.likeliest(near))
    }
}

pub(crate) fn failed(cause: impl ToString) -> SearchError {
    SearchError(cause.to_string())
}
