use std::sync::Arc;
use std::time::Duration;

use segue_core::{Domain, Policy};
use segue_ports::{Clock, Dispatcher, Embedder, Ledger, Llm, RecordIndexer, RecordSource, SessionStore, Tagger};

use crate::catalogue::Catalogue;
use crate::locks::SessionLocks;
use crate::vectors::Vectors;
use crate::{Drafting, Shelf};

/// The engine's ways out to the world.
pub struct Ports {
    pub records: Arc<dyn RecordSource>,
    pub indexer: Arc<dyn RecordIndexer>,
    pub sessions: Arc<dyn SessionStore>,
    pub ledger: Arc<dyn Ledger>,
    pub dispatcher: Arc<dyn Dispatcher>,
    pub clock: Arc<dyn Clock>,
}

pub struct Engine {
    pub(crate) loaded: Catalogue,
    pub(crate) indexer: Arc<dyn RecordIndexer>,
    pub(crate) sessions: Arc<dyn SessionStore>,
    pub(crate) ledger: Arc<dyn Ledger>,
    pub(crate) dispatcher: Arc<dyn Dispatcher>,
    pub(crate) tagger: Option<Arc<dyn Tagger>>,
    pub(crate) llm: Option<Arc<dyn Llm>>,
    pub(crate) shelf: Option<Shelf>,
    pub(crate) drafting: Drafting,
    pub(crate) clock: Arc<dyn Clock>,
    pub(crate) policy: Policy,
    pub(crate) session_ttl: Duration,
    pub(crate) locks: SessionLocks,
}

impl Engine {
    /// `domain` describes the records behind `ports.records`. A session expires after `session_ttl` idle.
    pub fn new(domain: Domain, ports: Ports, policy: Policy, session_ttl: Duration) -> Self {
        let Ports { records, indexer, sessions, ledger, dispatcher, clock } = ports;
        let loaded = Catalogue { domain: Arc::new(domain), records, vectors: None };
        let (drafting, locks) = (Drafting::default(), SessionLocks::default());
        let (tagger, llm, shelf) = (None, None, None);
        Self {
            loaded,
            indexer,
            sessions,
            ledger,
            dispatcher,
            tagger,
            llm,
            shelf,
            drafting,
            clock,
            policy,
            session_ttl,
            locks,
        }
    }

    pub fn with_drafting(self, drafting: Drafting) -> Self {
        Self { drafting, ..self }
    }

    /// Matches words that the lexicon lacks to the loaded data, and questions to passages, by their meaning.
    pub fn with_embedder(mut self, embedder: Arc<dyn Embedder>) -> Self {
        self.loaded.vectors = Some(Arc::new(Vectors::new(embedder)));
        self
    }

    /// Rewrites the follow-ups in free text that no rule covers.
    pub fn with_tagger(self, tagger: Arc<dyn Tagger>) -> Self {
        Self { tagger: Some(tagger), ..self }
    }

    /// Is asked where the local result is unsure.
    pub fn with_llm(self, llm: Arc<dyn Llm>) -> Self {
        Self { llm: Some(llm), ..self }
    }

    /// Answers from documents too.
    pub fn with_shelf(self, shelf: Shelf) -> Self {
        Self { shelf: Some(shelf), ..self }
    }

    pub fn domain(&self) -> &Arc<Domain> {
        &self.loaded.domain
    }
}
