//! The second try at an utterance, with its unknown words matched to the schema by a model.

use std::slice;

use segue_core::{Mapping, Resolution, State, Utterance};
use segue_ports::ModelError;

use crate::EngineError;
use crate::catalogue::Enquiry;

impl Enquiry<'_> {
    /// A resolution that ignores less than `first`, or else `first`.
    pub(crate) async fn reconsider(
        &mut self,
        utterance: &Utterance,
        first: Resolution,
        state: &State,
    ) -> Result<Resolution, EngineError> {
        let mappings = self.mappings(utterance, &first).await;
        // One word that finds no use must not spoil it for the others.
        let singly = mappings.iter().filter(|_| mappings.len() > 1).map(slice::from_ref);
        let tries: Vec<_> = [&mappings[..]].into_iter().filter(|all| !all.is_empty()).chain(singly).collect();
        for tried in tries {
            let reread = self.resolver.read_as(&first.original, tried);
            let second = self.settle(|resolver, facts| resolver.resolve(&reread, state, facts)).await?;
            if let Some(adopted) = self.resolver.adopt(&first, second, tried) {
                return Ok(adopted);
            }
        }
        Ok(first)
    }

    async fn mappings(&self, utterance: &Utterance, first: &Resolution) -> Vec<Mapping> {
        let Some(vectors) = self.vectors else { return Vec::new() };
        let Some(lookup) = self.resolver.lookup(utterance, first) else { return Vec::new() };
        match vectors.of(lookup.sentences()).await {
            Ok(found) => return lookup.mappings(|sentence| found.get(sentence).map(|vector| &**vector)),
            Err(error @ ModelError::Failed(_)) => tracing::warn!(%error, "unknown words were not looked up"),
            Err(error) => tracing::debug!(%error, "unknown words were not looked up"),
        }
        Vec::new()
    }
}
