//! Runs the core's stages over some records, fetching the facts that they ask for.

use std::sync::Arc;
use std::time::Instant;

use jiff::civil::Date;
use segue_core::{
    Answer, Clerk, Domain, Facts, Needs, Policy, Query, Records, Resolution, Resolver, State, Turn, Waiting,
};
use segue_ports::{QueryError, RecordSource};

use crate::EngineError;
use crate::trace::{Log, Stage};
use crate::vectors::Vectors;

/// Records with their schema and vocabulary: the loaded data, or the sample that a caller showed.
#[derive(Clone)]
pub(crate) struct Catalogue {
    pub domain: Arc<Domain>,
    pub records: Arc<dyn RecordSource>,
    /// Without them, unknown words stay unknown.
    pub vectors: Option<Arc<Vectors>>,
}

/// The work on one utterance. Its stages share their facts, so no query runs twice.
pub(crate) struct Enquiry<'a> {
    pub resolver: Resolver<'a>,
    pub vectors: Option<&'a Vectors>,
    /// Kept only for a trace.
    pub log: Option<Log>,
    records: &'a dyn RecordSource,
    facts: Facts,
}

impl Catalogue {
    pub fn is_empty(&self) -> bool {
        self.domain.schema().classes.is_empty()
    }

    /// With any names in the text that a live database has and the vocabulary lacks. A question that is waiting for
    /// an answer will be read again, so its names are needed too.
    pub async fn attending(&self, text: &str, state: &State, policy: &Policy, today: Date) -> Result<Self, QueryError> {
        let asked =
            if let Some(Waiting::Clarification(asked)) = &state.waiting { Some(&asked.utterance) } else { None };
        let (mut domain, mut found) = (Arc::clone(&self.domain), Vec::new());
        for text in [text].into_iter().chain(asked.map(String::as_str)) {
            for has_sought_phrases in [false, true] {
                let resolver = Resolver { domain: &domain, policy, today };
                let search =
                    if has_sought_phrases { resolver.sought_words(text) } else { resolver.sought_phrases(text) };
                if let Some(search) = search {
                    found.extend(self.records.find_names(&search).await?);
                    domain = Arc::new(self.domain.knowing(&found));
                }
            }
        }
        Ok(Self { domain, ..self.clone() })
    }

    pub fn enquiry<'a>(&'a self, policy: &'a Policy, today: Date) -> Enquiry<'a> {
        let resolver = Resolver { domain: &self.domain, policy, today };
        Enquiry {
            resolver,
            vectors: self.vectors.as_deref(),
            log: None,
            records: &*self.records,
            facts: Facts::default(),
        }
    }
}

impl Enquiry<'_> {
    /// With a clerk, the words may also be about an action.
    pub async fn resolve(
        &mut self,
        text: &str,
        state: &State,
        clerk: Option<Clerk<'_>>,
    ) -> Result<Resolution, EngineError> {
        let tagged = self.resolver.tag(text);
        self.lap(Stage::Tag);
        if let Some(clerk) = clerk {
            let words = clerk.read(&tagged);
            let resolution = self.settle(|_, facts| clerk.resolve(&words, state, facts)).await?;
            self.lap(Stage::Resolve);
            if let Some(resolution) = resolution {
                return Ok(resolution);
            }
        }
        let utterance = self.resolver.parse(tagged);
        self.lap(Stage::Parse);
        let first = self.settle(|resolver, facts| resolver.resolve(&utterance, state, facts)).await?;
        self.lap(Stage::Resolve);
        let resolution = self.reconsider(&utterance, first, state).await;
        self.lap(Stage::Meaning);
        resolution
    }

    pub async fn answer(&mut self, resolution: &Resolution) -> Result<Turn, EngineError> {
        let turn = self.settle(|resolver, facts| resolver.answer(resolution, facts)).await;
        self.lap(Stage::Answer);
        turn
    }

    pub async fn resolve_and_answer(&mut self, text: &str, state: &State) -> Result<Turn, EngineError> {
        let resolution = self.resolve(text, state, None).await?;
        self.answer(&resolution).await
    }

    /// Calls a stage, and meets its needs, until it has none.
    pub async fn settle<T>(&mut self, stage: impl Fn(&Resolver, &Facts) -> Result<T, Needs>) -> Result<T, EngineError> {
        self.meet_needs(stage, Err).await
    }

    /// The same, for what a turn can do without. A query that fails counts as having found nothing.
    pub async fn settle_leniently<T>(&mut self, stage: impl Fn(&Resolver, &Facts) -> Result<T, Needs>) -> Option<T> {
        let skip = |error| {
            tracing::warn!(%error, "related records were left out");
            Ok(Answer::Records(Records::default()))
        };
        self.meet_needs(stage, skip).await.ok()
    }

    async fn meet_needs<T>(
        &mut self,
        stage: impl Fn(&Resolver, &Facts) -> Result<T, Needs>,
        on_failure: fn(QueryError) -> Result<Answer, QueryError>,
    ) -> Result<T, EngineError> {
        for _ in 0..=Policy::MOST_ROUNDS {
            let Needs(queries) = match stage(&self.resolver, &self.facts) {
                Ok(settled) => return Ok(settled),
                Err(needs) => needs,
            };
            for (index, query) in queries.iter().enumerate() {
                if !queries[..index].contains(query) {
                    let answer = self.run(query).await.or_else(on_failure)?;
                    self.facts.insert(query.clone(), answer);
                }
            }
        }
        Err(EngineError::Unsettled)
    }

    async fn run(&mut self, query: &Query) -> Result<Answer, QueryError> {
        let Some(log) = &mut self.log else { return self.records.run(query).await };
        let started = Instant::now();
        let answer = self.records.run(query).await?;
        log.ran(query, &answer, started.elapsed());
        Ok(answer)
    }

    fn lap(&mut self, stage: Stage) {
        self.log.iter_mut().for_each(|log| log.lap(stage));
    }
}
