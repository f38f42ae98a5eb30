use std::sync::Arc;
use std::time::Duration;

use segue_core::{Domain, Policy};
use segue_ports::{
    Clock, Dispatcher, Embedder, Ledger, Llm, Monitor, RecordIndexer, RecordSource, SessionStore, Tagger,
};

use crate::catalogue::Catalogue;
use crate::locks::SessionLocks;
use crate::quota::Quota;
use crate::vectors::Vectors;
use crate::watch::{Watch, WatchedLlm};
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

/// Clones share their ports, locks and counts.
#[derive(Clone)]
pub struct Engine {
    pub(crate) loaded: Catalogue,
    pub(crate) indexer: Arc<dyn RecordIndexer>,
    pub(crate) sessions: Arc<dyn SessionStore>,
    pub(crate) ledger: Arc<dyn Ledger>,
    pub(crate) dispatcher: Arc<dyn Dispatcher>,
    pub(crate) tagger: Option<Arc<dyn Tagger>>,
    pub(crate) llm: Option<Arc<dyn Llm>>,
    pub(crate) shelf: Option<Arc<Shelf>>,
    pub(crate) drafting: Arc<Drafting>,
    pub(crate) clock: Arc<dyn Clock>,
    pub(crate) policy: Policy,
    pub(crate) session_ttl: Duration,
    pub(crate) locks: Arc<SessionLocks>,
    pub(crate) quota: Option<Arc<Quota>>,
    pub(crate) watch: Watch,
}

impl Engine {
    /// `domain` describes the records behind `ports.records`. A session expires after `session_ttl` idle.
    pub fn new(domain: impl Into<Arc<Domain>>, ports: Ports, policy: Policy, session_ttl: Duration) -> Self {
        let Ports { records, indexer, sessions, ledger, dispatcher, clock } = ports;
        let loaded = Catalogue { domain: domain.into(), records, vectors: None };
        let (drafting, locks) = (Arc::default(), Arc::default());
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
            quota: None,
            watch: Watch::default(),
        }
    }

    pub fn with_drafting(self, drafting: Drafting) -> Self {
        Self { drafting: Arc::new(drafting), ..self }
    }

    /// Refuses a new session to an owner who stores this many.
    pub fn with_most_sessions(self, most: u64) -> Self {
        Self { quota: Some(Arc::new(Quota::new(most))), ..self }
    }

    /// It sees the LLM's calls only if it is given before the LLM is.
    pub fn with_monitor(self, monitor: Arc<dyn Monitor>) -> Self {
        Self { watch: Watch(Some(monitor)), ..self }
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
        Self { llm: Some(Arc::new(WatchedLlm { llm, watch: self.watch.clone() })), ..self }
    }

    /// Answers from documents too.
    pub fn with_shelf(self, shelf: Shelf) -> Self {
        Self { shelf: Some(Arc::new(shelf)), ..self }
    }

    pub fn domain(&self) -> &Arc<Domain> {
        &self.loaded.domain
    }
}
