//! The corrective loop: search, refine from the documents, refine by LLM, search outside, and have the answer written.

use std::collections::HashMap;
use std::sync::Arc;

use segue_core::rewrite::Instructions;
use segue_core::search::{Attempt, Hit, Inquiry, Passage, Vocabulary, Wording};
use segue_ports::{Event, Llm, Prompt, WebResult};

use super::Consultation;
use crate::{EngineError, Warning};

const WEB_RESULTS: usize = 5;

impl Consultation<'_> {
    /// Nothing here leaves the machine, unless the embedding model is remote, so it may run for a turn that the
    /// records then take.
    pub(super) async fn search_locally(&mut self, inquiry: &mut Inquiry) -> Result<(), EngineError> {
        self.attempt(inquiry, inquiry.original()).await?;
        while inquiry.may_refine() {
            let (leads, index) = (inquiry.leads(), &self.shelf.index);
            let mut vocabulary =
                Vocabulary { frequencies: index.frequencies(&leads.terms).await?, spellings: HashMap::new() };
            for word in leads.misspelt {
                vocabulary.spellings.extend(index.spelling(&word).await?.map(|spelling| (word, spelling)));
            }
            let Some(wording) = inquiry.refinement(&vocabulary, self.llm().is_some()) else { break };
            self.refine(inquiry, wording).await?;
        }
        Ok(())
    }

    pub(super) async fn ask_others(&mut self, inquiry: &mut Inquiry) -> Result<(), EngineError> {
        while inquiry.is_unanswered() && inquiry.may_refine() {
            let Some(reply) = self.prompt(inquiry.refinement_prompt()).await else { break };
            match inquiry.refinement_by_llm(&reply) {
                Ok(wording) => self.refine(inquiry, wording).await?,
                Err(flaw) => {
                    self.warnings.push(Warning::LlmRejected(flaw));
                    break;
                }
            }
        }
        if let Some(web) =
            self.shelf.web.as_ref().filter(|_| self.reflection.external_search && inquiry.is_unanswered())
        {
            match web.search(inquiry.asked.text(), WEB_RESULTS).await {
                Ok(results) => self.merge(inquiry, results).await,
                Err(error) => self.warnings.push(Warning::WebFailed(error)),
            }
        }
        if let Some(prompt) = self.llm().and_then(|_| inquiry.answer_prompt())
            && let Some(reply) = self.prompt(prompt).await
        {
            self.warnings.extend(inquiry.answer_by_llm(&reply).err().map(Warning::LlmRejected));
        }
        Ok(())
    }

    async fn refine(&mut self, inquiry: &mut Inquiry, wording: Wording) -> Result<(), EngineError> {
        self.engine.watch.note(Event::Refinement { strategy: wording.strategy.code() });
        self.attempt(inquiry, wording).await
    }

    async fn attempt(&mut self, inquiry: &mut Inquiry, wording: Wording) -> Result<(), EngineError> {
        let vectors = self.vectors(inquiry.asked.leanings(&wording).into_iter().map(|(text, _)| text).collect()).await;
        let vector_of = |text: &str| vectors.get(text).map(|vector| &**vector);
        let probe = inquiry.probe(&wording, vector_of);
        let findings = self.engine.watch.timed("search", self.shelf.index.search(&probe)).await?;
        let own = vector_of(&wording.question);
        log(inquiry.record(wording, findings, own));
        Ok(())
    }

    async fn merge(&mut self, inquiry: &mut Inquiry, results: Vec<WebResult>) {
        let passage = |(number, WebResult { title, source, text })| Passage {
            id: format!("{source}#{number}"),
            document: source,
            title,
            headings: Vec::new(),
            text,
        };
        let passages: Vec<_> = (1..).zip(results).map(passage).collect();
        let question = inquiry.asked.text().to_owned();
        let vectors = self.vectors(passages.iter().map(Passage::in_context).chain([question.clone()]).collect()).await;
        let hit = |passage: Passage| {
            let vector = vectors.get(&passage.in_context()).map(|vector| vector.to_vec());
            Hit { passage, score: 0.0, vector, is_external: true }
        };
        log(inquiry.record_external(passages.into_iter().map(hit).collect(), vectors.get(&question).map(|it| &**it)));
    }

    /// Empty where the search is by keyword alone.
    async fn vectors(&mut self, texts: Vec<String>) -> HashMap<String, Arc<[f32]>> {
        let Some(vectors) = self.model() else { return HashMap::new() };
        self.engine.watch.timed("embed", vectors.of(texts)).await.unwrap_or_else(|error| {
            self.warnings.retain(|warning| !matches!(warning, Warning::KeywordsOnly(_)));
            self.warnings.push(Warning::KeywordsOnly(error));
            HashMap::new()
        })
    }

    /// One that has failed in this turn is not waited for again.
    fn llm(&self) -> Option<&dyn Llm> {
        self.engine
            .llm_for(self.request)
            .filter(|_| !self.warnings.iter().any(|it| matches!(it, Warning::LlmFailed(_))))
    }

    async fn prompt(&mut self, Instructions { task, case }: Instructions) -> Option<String> {
        let reply = self.llm()?.complete(&Prompt { system: task.to_owned(), user: case }).await;
        reply.map_err(|error| self.warnings.push(Warning::LlmFailed(error))).ok()
    }
}

/// The user's words are logged only at the debug level.
fn log(Attempt { wording, verdict, .. }: &Attempt) {
    let issues: Vec<_> = verdict.issues.iter().map(|issue| issue.code()).collect();
    let query = tracing::enabled!(tracing::Level::DEBUG).then(|| wording.query());
    let (strategy, quality) = (wording.strategy.code(), verdict.quality.code());
    tracing::info!(strategy, quality, chance = %format_args!("{:.2}", verdict.chance), ?issues, query, "searched the documents");
}
