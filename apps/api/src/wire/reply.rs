use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::action::Action;
use super::display::Display;
use super::each;
use super::filter::Filter;
use super::outcome::Outcome;
use super::query::Query;
use super::retrieval::Retrieval;
use super::trace::Trace;

/// Segue's side of one turn.
#[derive(Debug, Serialize, ToSchema)]
pub struct ConversationReply {
    session_id: String,
    /// `answered` (also for an empty result), `clarify`, `confirm` or `acknowledged`.
    status: &'static str,
    /// The reply in words.
    reply: String,
    resolution: Resolution,
    /// The active conditions as a flat "and" list.
    filters: Vec<Filter>,
    /// Whether `filters` says everything that `query` does about the set.
    filters_complete: bool,
    query: Option<Query>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clarification: Option<Clarification>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relaxation: Option<Relaxation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retrieval: Option<Retrieval>,
    /// The action that the turn is about, or the first of several.
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<Action>,
    /// Every action that the turn is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<Action>,
    /// Words that carry meaning but match nothing in the data.
    ignored: Vec<String>,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    display: Option<Display>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Resolution {
    original_query: String,
    /// The standalone question. It equals `original_query` when that was complete.
    resolved_query: String,
    confidence: f64,
    /// `unchanged`, `local` or `llm`.
    method: &'static str,
    references: Vec<Reference>,
    context_used: Vec<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Reference {
    reference_text: String,
    /// `Pronoun`, `Demonstrative`, `Comparative`, `Anaphoric` or `Implicit`.
    r#type: &'static str,
    /// In Unicode scalar values, as is `length`.
    position: usize,
    length: usize,
    /// A record's id, a set's shown ids joined by commas, or a filter in words. Null if unresolved.
    #[schema(required)]
    resolved_value: Option<String>,
    rule: String,
}

/// A question back to the user.
#[derive(Debug, Serialize, ToSchema)]
pub struct Clarification {
    question: String,
    #[schema(example = "no_referent")]
    reason: &'static str,
    /// Saying one of these, or its position, chooses it.
    options: Vec<String>,
}

/// The offer that comes with an empty result. "Yes" takes it up.
#[derive(Debug, Serialize, ToSchema)]
struct Relaxation {
    /// The filter to give up, in words.
    dropped: String,
    /// How many records match without it.
    total: usize,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ResetReply {
    session_id: String,
    /// Always `acknowledged`.
    status: &'static str,
}

impl ConversationReply {
    /// With a `display` if the turn was timed for one.
    pub(crate) fn displayed(reply: &segue::Reply, time: Option<Duration>) -> Self {
        Self { display: time.map(|time| Display::new(reply, time)), ..reply.into() }
    }

    /// The reply as one line of JSON.
    pub fn to_json(&self) -> String {
        // Serialising fails only on a map whose keys are not strings, and there is none here.
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl From<&segue::Reply> for ConversationReply {
    fn from(reply: &segue::Reply) -> Self {
        let resolution = reply.resolution();
        Self {
            session_id: reply.session_id().into(),
            status: reply.status().as_str(),
            reply: reply.text().into(),
            resolution: resolution.into(),
            filters: each(resolution.filters()),
            filters_complete: resolution.query().is_none_or(segue::Query::filters_complete),
            query: resolution.query().map(Into::into),
            result: reply.result().and_then(Outcome::new),
            clarification: resolution.clarification().map(Into::into),
            relaxation: reply.relaxation().map(|it| Relaxation { dropped: it.dropped().into(), total: it.total() }),
            retrieval: reply.retrieval().map(Into::into),
            action: reply.actions().next().map(Into::into),
            actions: each(reply.actions()),
            ignored: resolution.ignored().to_vec(),
            warnings: resolution.warnings().to_vec(),
            trace: reply.trace().map(Into::into),
            display: None,
        }
    }
}

impl From<&segue::Resolution> for Resolution {
    fn from(resolution: &segue::Resolution) -> Self {
        Self {
            original_query: resolution.original_query().into(),
            resolved_query: resolution.resolved_query().into(),
            confidence: resolution.confidence(),
            method: resolution.method().as_str(),
            references: each(resolution.references()),
            context_used: each(resolution.context_used().iter().copied()),
        }
    }
}

impl From<&segue::Reference> for Reference {
    fn from(reference: &segue::Reference) -> Self {
        Self {
            reference_text: reference.text().into(),
            r#type: reference.kind().as_str(),
            position: reference.position(),
            length: reference.length(),
            resolved_value: reference.resolved_value(),
            rule: reference.rule().into(),
        }
    }
}

impl From<segue::Clarification<'_>> for Clarification {
    fn from(asked: segue::Clarification) -> Self {
        Self { question: asked.question().into(), reason: asked.reason(), options: each(asked.options()) }
    }
}

impl ResetReply {
    pub fn new(session_id: String) -> Self {
        Self { session_id, status: segue::Status::Acknowledged.as_str() }
    }
}
