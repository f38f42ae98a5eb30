use serde::Serialize;
use utoipa::ToSchema;

use super::action::Action;
use super::each;
use super::filter::Filter;
use super::graph::GraphContext;
use super::query::Query;
use super::reply::Clarification;

const RECENT_TURNS: usize = 10;

/// What a conversation is about.
#[derive(Serialize, ToSchema)]
pub struct ConversationContext {
    session_id: String,
    /// What "it" means.
    current_entity: Option<Entity>,
    /// The current topic comes first.
    topic_stack: Vec<Topic>,
    filters: Vec<Filter>,
    filters_complete: bool,
    /// What "them" means.
    query: Option<Query>,
    /// The list that "the second one" counts in.
    shown: Vec<Entity>,
    /// The most salient comes first.
    salient_entities: Vec<Entity>,
    graph_context: GraphContext,
    /// The records that the user has saved.
    shortlist: Vec<Entity>,
    /// The last ten, the oldest first.
    recent_turns: Vec<Turn>,
    /// Those that are prepared, have failed or have an unknown outcome, the oldest first.
    waiting_actions: Vec<Action>,
    /// The question that is waiting for the user's answer.
    clarification: Option<Clarification>,
    #[schema(format = DateTime)]
    started_at: String,
    #[schema(format = DateTime)]
    last_active_at: String,
    query_count: u64,
    actions_prepared: u64,
    actions_dispatched: u64,
    warnings: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ConversationHistory {
    session_id: String,
    turns: Vec<Turn>,
    warnings: Vec<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Entity {
    id: String,
    /// The table's name.
    r#type: String,
    label: String,
}

#[derive(Serialize, ToSchema)]
struct Topic {
    description: String,
    query: Query,
}

#[derive(Serialize, ToSchema)]
struct Turn {
    #[schema(format = DateTime)]
    timestamp: String,
    raw_query: String,
    resolved_query: String,
    /// A short name for what the turn did: `search`, `refine`, `count` and so on.
    intent: String,
    entity_discussed: Option<Entity>,
    result_summary: String,
}

impl ConversationContext {
    pub fn new(session_id: &str, context: &segue::Context, graph: &segue::GraphContext) -> Self {
        Self {
            session_id: session_id.into(),
            current_entity: context.current_entity().map(Into::into),
            topic_stack: each(context.topics()),
            filters: each(context.query().into_iter().flat_map(segue::Query::filters)),
            filters_complete: context.query().is_none_or(segue::Query::filters_complete),
            query: context.query().map(Into::into),
            shown: each(context.shown()),
            salient_entities: each(context.salient_entities()),
            graph_context: graph.into(),
            shortlist: each(context.shortlist()),
            recent_turns: each(context.history().skip(context.history().len().saturating_sub(RECENT_TURNS))),
            waiting_actions: each(context.waiting_actions()),
            clarification: context.clarification().map(Into::into),
            started_at: context.started_at().to_string(),
            last_active_at: context.last_active_at().to_string(),
            query_count: context.query_count(),
            actions_prepared: context.actions_prepared(),
            actions_dispatched: context.actions_dispatched(),
            warnings: context.warnings(),
        }
    }
}

impl ConversationHistory {
    pub fn new(session_id: &str, context: &segue::Context) -> Self {
        Self { session_id: session_id.into(), turns: each(context.history()), warnings: context.warnings() }
    }
}

impl From<segue::Entity<'_>> for Entity {
    fn from(entity: segue::Entity) -> Self {
        Self { id: entity.id().into(), r#type: entity.class().into(), label: entity.label().into() }
    }
}

impl From<segue::Query<'_>> for Topic {
    fn from(query: segue::Query) -> Self {
        Self { description: query.describe(), query: query.into() }
    }
}

impl From<segue::PastTurn<'_>> for Turn {
    fn from(turn: segue::PastTurn) -> Self {
        Self {
            timestamp: turn.timestamp().to_string(),
            raw_query: turn.query().into(),
            resolved_query: turn.resolved_query().into(),
            intent: turn.intent().into(),
            entity_discussed: turn.entity().map(Into::into),
            result_summary: turn.summary().into(),
        }
    }
}
