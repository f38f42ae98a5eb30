//! Runs the core's stages over some records, fetching the facts that they ask for.

use std::sync::Arc;

use jiff::civil::Date;
use segue_core::{Domain, Facts, Needs, Policy, Resolution, Resolver, State, Turn};
use segue_ports::RecordSource;

use crate::EngineError;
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
    records: &'a dyn RecordSource,
    facts: Facts,
}

impl Catalogue {
    pub fn is_empty(&self) -> bool {
        self.domain.schema().classes.is_empty()
    }

    pub fn enquiry<'a>(&'a self, policy: &'a Policy, today: Date) -> Enquiry<'a> {
        let resolver = Resolver { domain: &self.domain, policy, today };
        Enquiry { resolver, vectors: self.vectors.as_deref(), records: &*self.records, facts: Facts::default() }
    }
}

impl Enquiry<'_> {
    pub async fn resolve(&mut self, text: &str, state: &State) -> Result<Resolution, EngineError> {
        let utterance = self.resolver.read(text);
        let first = self.settle(|resolver, facts| resolver.resolve(&utterance, state, facts)).await?;
        self.reconsider(&utterance, first, state).await
    }

    pub async fn answer(&mut self, resolution: &Resolution) -> Result<Turn, EngineError> {
        self.settle(|resolver, facts| resolver.answer(resolution, facts)).await
    }

    pub async fn resolve_and_answer(&mut self, text: &str, state: &State) -> Result<Turn, EngineError> {
        let resolution = self.resolve(text, state).await?;
        self.answer(&resolution).await
    }

    /// Calls a stage, and meets its needs, until it has none.
    pub async fn settle<T>(&mut self, stage: impl Fn(&Resolver, &Facts) -> Result<T, Needs>) -> Result<T, EngineError> {
        for _ in 0..=Policy::MOST_ROUNDS {
            let Needs(queries) = match stage(&self.resolver, &self.facts) {
                Ok(settled) => return Ok(settled),
                Err(needs) => needs,
            };
            for (index, query) in queries.iter().enumerate() {
                if !queries[..index].contains(query) {
                    self.facts.insert(query.clone(), self.records.run(query).await?);
                }
            }
        }
        Err(EngineError::Unsettled)
    }
}
