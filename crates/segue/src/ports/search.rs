use std::sync::Arc;

use segue_core::search::{Findings, Frequencies, Hit, IndexTerms, Passage, Probe, fuse};
use segue_ports::{DocumentIndex, SearchError, WebError, WebResult, WebSearch};

use super::{Adapted, Failure, async_trait};
use crate::Builder;

/// The judge weighs a word by its rarity in the corpus. Here what was found stands for a corpus of this many passages.
const SUPPOSED_PASSAGES: usize = 1000;

/// A search of your own, over your documents or beyond them.
#[async_trait]
pub trait Retriever: Send + Sync + 'static {
    /// At most `count` passages for a standalone question, the best first.
    async fn search(&self, question: &str, count: usize) -> Result<Vec<Excerpt>, Failure>;
}

/// A passage that a [`Retriever`] found.
#[derive(Clone, Debug)]
#[must_use]
pub struct Excerpt(Passage);

impl Excerpt {
    /// `document` is what a citation names: a path, an id or a web address.
    pub fn new(document: impl Into<String>, text: impl Into<String>) -> Self {
        let (document, text) = (document.into(), text.into());
        Self(Passage {
            id: format!("{document}#{}", &crate::transcript::digest([text.as_str()])[..8]),
            document,
            text,
            ..Passage::default()
        })
    }

    /// The document's title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self(Passage { title: title.into(), ..self.0 })
    }
}

impl Builder {
    /// Answers from this search, in place of documents that Segue indexes. Segue rewrites the follow-up, judges what is
    /// found by its words alone, and quotes it. It cannot correct spelling.
    pub fn retriever(mut self, retriever: impl Retriever) -> Self {
        self.plugged.index = Some(Arc::new(Adapted(retriever)));
        self
    }

    /// Turns the external search on, with this as its source.
    pub fn external_search(mut self, retriever: impl Retriever) -> Self {
        self.plugged.web = Some(Arc::new(Adapted(retriever)));
        self
    }
}

#[async_trait]
impl<T: Retriever> DocumentIndex for Adapted<T> {
    async fn search(&self, probe: &Probe) -> Result<Findings, SearchError> {
        let found = self.0.search(&probe.text, probe.count + probe.without.len()).await;
        let passages = found.map_err(|failure| SearchError(failure.to_string()))?.into_iter().map(|excerpt| excerpt.0);
        let passages: Vec<_> =
            passages.filter(|passage| !probe.without.contains(&passage.id)).take(probe.count).collect();

        let held: Vec<_> = passages.iter().map(|passage| IndexTerms::of(passage).terms).collect();
        let holders = |term: &String| held.iter().filter(|terms| terms.split(' ').any(|own| own == term)).count();
        let of_terms = probe.terms.keys().map(|term| (term.clone(), holders(term))).collect();
        let hit = |(place, passage)| Hit {
            passage,
            score: fuse(1.0 / (1.0 + place as f32 / 4.0), None),
            vector: None,
            is_external: false,
        };
        let hits = passages.into_iter().enumerate().map(hit).collect();
        Ok(Findings { hits, frequencies: Frequencies { of_terms, passages: SUPPOSED_PASSAGES } })
    }

    async fn frequencies(&self, _: &[String]) -> Result<Frequencies, SearchError> {
        Ok(Frequencies { passages: SUPPOSED_PASSAGES, ..Frequencies::default() })
    }

    async fn spelling(&self, _: &str) -> Result<Option<String>, SearchError> {
        Ok(None)
    }

    fn has_vectors(&self) -> bool {
        false
    }
}

#[async_trait]
impl<T: Retriever> WebSearch for Adapted<T> {
    async fn search(&self, query: &str, count: usize) -> Result<Vec<WebResult>, WebError> {
        let found = self.0.search(query, count).await.map_err(|failure| WebError(failure.to_string()))?;
        let result = |Excerpt(Passage { title, document, text, .. })| WebResult { title, source: document, text };
        Ok(found.into_iter().take(count).map(result).collect())
    }
}
