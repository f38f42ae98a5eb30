use std::mem;
use std::sync::Arc;

use segue_core::{Domain, Reason};
use segue_engine::Resolved;

use crate::conversation::in_words;
use crate::{Filter, Query, Reference};

/// What an utterance was taken to mean.
#[derive(Clone)]
pub struct Resolution {
    pub(crate) inner: segue_core::Resolution,
    pub(crate) domain: Arc<Domain>,
    references: Vec<Reference>,
    set: Option<segue_core::Query>,
    warnings: Vec<String>,
    /// The caller holds the data, so words that Segue cannot place are for the caller to make sense of.
    defers_to_caller: bool,
}

/// What produced the standalone question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The utterance was left as it was.
    Unchanged,
    /// Segue's own rules or its built-in model rewrote it.
    Local,
    /// The configured LLM rewrote it, and its words passed the checks.
    Llm,
}

/// A question back to the user. The answer to it completes the question that was waiting.
#[derive(Clone, Copy, Debug)]
pub struct Clarification<'a>(pub(crate) &'a segue_core::Clarification);

impl Resolution {
    pub(crate) fn new(Resolved { resolution: mut inner, set, domain, warnings }: Resolved) -> Self {
        let references = mem::take(&mut inner.references).into_iter().map(Reference).collect();
        Self { inner, domain, references, set, warnings: in_words(&warnings), defers_to_caller: false }
    }

    /// A resolution that the caller, and not Segue, will go on to answer.
    pub(crate) fn of_resolved(resolved: Resolved) -> Self {
        let defers_to_caller = resolved.domain.schema().classes.iter().all(|class| class.is_sample);
        Self { defers_to_caller, ..Self::new(resolved) }
    }

    /// The utterance as it was given.
    pub fn original_query(&self) -> &str {
        &self.inner.original
    }

    /// The standalone question. It equals the original when that was complete.
    pub fn resolved_query(&self) -> &str {
        &self.inner.resolved
    }

    /// The estimated chance that the resolution is right.
    pub fn confidence(&self) -> f64 {
        self.inner.confidence
    }

    /// What produced the standalone question.
    pub fn method(&self) -> Method {
        match &self.inner {
            inner if inner.is_unchanged() => Method::Unchanged,
            inner if inner.basis.is_by_llm => Method::Llm,
            _ => Method::Local,
        }
    }

    /// The words that point at something earlier.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// Whether some reference has no referent. There is then a [`clarification`](Self::clarification).
    pub fn has_unresolved_references(&self) -> bool {
        self.references.iter().any(|reference| reference.0.target.is_none())
    }

    /// The parts of the conversation that were read, such as "active filters".
    pub fn context_used(&self) -> &[&str] {
        &self.inner.context_used
    }

    /// Words that carry meaning but match nothing in the data.
    pub fn ignored(&self) -> &[String] {
        &self.inner.ignored
    }

    /// What has to be asked before there can be an answer.
    pub fn clarification(&self) -> Option<Clarification<'_>> {
        let clarification = self.inner.clarification()?;
        let is_for_the_caller =
            self.defers_to_caller && clarification.reason == Reason::NotUnderstood && !self.has_unresolved_references();
        (!is_for_the_caller).then_some(Clarification(clarification))
    }

    /// The set that the conversation is about after this utterance.
    pub fn query(&self) -> Option<Query<'_>> {
        self.set.as_ref().map(|query| Query { query, schema: self.domain.schema() })
    }

    /// All the filters that are active after this utterance.
    pub fn filters(&self) -> Vec<Filter> {
        self.query().map(Query::filters).unwrap_or_default()
    }

    /// What else the caller should know, such as that the session had expired.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl std::fmt::Debug for Resolution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Resolution")
            .field("resolved_query", &self.resolved_query())
            .field("references", &self.references)
            .field("filters", &self.filters())
            .finish_non_exhaustive()
    }
}

impl Method {
    /// The method's stable name, such as `local`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unchanged => "unchanged",
            Self::Local => "local",
            Self::Llm => "llm",
        }
    }
}

impl<'a> Clarification<'a> {
    /// The question, for the user.
    pub fn question(self) -> &'a str {
        &self.0.question
    }

    /// A stable name for why it is asked, such as `no_referent`.
    pub fn reason(self) -> &'static str {
        self.0.reason.code()
    }

    /// The answers on offer. Saying one, or its position, chooses it.
    pub fn options(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.0.options.iter().map(|choice| choice.label.as_str())
    }
}
