use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

/// What each stage made, with `explain: true`. Each has its `time_ms`. The contents may change in any release.
#[derive(Debug, Serialize, ToSchema)]
pub struct Trace {
    /// The `text` that was read, its `entities`, `dates` and `units` with their spans, `wh_role` and `lang`.
    #[schema(value_type = Object)]
    canonical_question: Option<Value>,
    /// The noun and verb phrases of the winning reading, as bracketed `text` and as nodes under `root`.
    #[schema(value_type = Object)]
    parse_tree: Option<Value>,
    /// `words`, each with its `kind`, its `target` in the schema, a `score`, the `method` and `alternatives`.
    #[schema(value_type = Object)]
    mappings: Option<Value>,
    /// The `decision`, which `reading` won of how many `readings`, and the `resolved_query`.
    #[schema(value_type = Object)]
    resolution: Option<Value>,
    /// `vars`, `atoms`, `whereNot`, `project`, `order`, `limit`, `page` and `subqueries`. Only with an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    logical_form: Option<Value>,
    /// `find`, `with`, `in`, `where`, `whereNot` and the whole `query` as EDN, then `order`, `limit`, `page` and
    /// `subqueries`. Only with an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    datascript: Option<Value>,
    /// The `queries` that ran, each with the `stage` that needed it, what it `found` and its `time_ms`.
    #[schema(value_type = Object)]
    execution: Option<Value>,
    /// As in the context route, after this turn.
    #[schema(value_type = Object)]
    graph_context: Option<Value>,
}

impl From<&segue::Trace> for Trace {
    fn from(trace: &segue::Trace) -> Self {
        let stage = |name| trace.stage(name).map(segue::Stage::to_json);
        Self {
            canonical_question: stage("canonical_question"),
            parse_tree: stage("parse_tree"),
            mappings: stage("mappings"),
            resolution: stage("resolution"),
            logical_form: stage("logical_form"),
            datascript: stage("datascript"),
            execution: stage("execution"),
            graph_context: stage("graph_context"),
        }
    }
}
