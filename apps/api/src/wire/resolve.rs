use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::each;
use super::filter::ResolvedFilter;
use super::query::Query;
use super::reply::Clarification;

/// What a query means.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResolveReply {
    original_query: String,
    /// The standalone question. It equals `originalQuery` when that was complete.
    resolved_query: String,
    resolved_references: Vec<ResolvedReference>,
    /// By the text of each reference: the filter that a comparative became, and otherwise its `resolvedValue`.
    resolved_values: BTreeMap<String, ResolvedValue>,
    has_unresolved_references: bool,
    /// The whole refined set, in which a new value has replaced the old one on its field.
    filters: Vec<ResolvedFilter>,
    /// Whether `filters` says everything that `query` does about the set.
    filters_complete: bool,
    query: Option<Query>,
    confidence: f64,
    /// `unchanged`, `local` or `llm`.
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    clarification: Option<Clarification>,
    /// Words that carry meaning but match nothing that Segue knows of the data.
    ignored: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ResolvedReference {
    reference_text: String,
    /// `Pronoun`, `Demonstrative`, `Comparative`, `Anaphoric` or `Implicit`.
    r#type: &'static str,
    /// A record's id, a set's shown ids joined by commas, a filter in words, or the earlier words that were meant.
    /// Null if unresolved.
    #[schema(required)]
    resolved_value: Option<String>,
    /// In Unicode scalar values, as is `length`.
    position: usize,
    length: usize,
    rule: String,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum ResolvedValue {
    Filter(ResolvedFilter),
    Text(String),
    Unresolved,
}

impl From<&segue::Resolution> for ResolveReply {
    fn from(resolution: &segue::Resolution) -> Self {
        let references = resolution.references();
        Self {
            original_query: resolution.original_query().into(),
            resolved_query: resolution.resolved_query().into(),
            resolved_references: each(references),
            resolved_values: references.iter().map(|it| (it.text().into(), ResolvedValue::of(it))).collect(),
            has_unresolved_references: resolution.has_unresolved_references(),
            filters: each(resolution.filters()),
            filters_complete: resolution.query().is_none_or(segue::Query::filters_complete),
            query: resolution.query().map(Into::into),
            confidence: resolution.confidence(),
            method: resolution.method().as_str(),
            clarification: resolution.clarification().map(Into::into),
            ignored: resolution.ignored().to_vec(),
            warnings: resolution.warnings().to_vec(),
        }
    }
}

impl From<&segue::Reference> for ResolvedReference {
    fn from(reference: &segue::Reference) -> Self {
        Self {
            reference_text: reference.text().into(),
            r#type: reference.kind().as_str(),
            resolved_value: reference.resolved_value(),
            position: reference.position(),
            length: reference.length(),
            rule: reference.rule().into(),
        }
    }
}

impl ResolvedValue {
    fn of(reference: &segue::Reference) -> Self {
        match reference.filter() {
            Some(filter) => Self::Filter(filter.into()),
            None => reference.resolved_value().map_or(Self::Unresolved, Self::Text),
        }
    }
}
