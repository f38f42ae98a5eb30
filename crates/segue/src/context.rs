use jiff::Timestamp;
use segue_core::Waiting;

use crate::conversation::in_words;
use crate::{Action, Clarification, Entity, GraphContext, Query};

/// What a conversation is about, and what it remembers.
#[derive(Clone)]
pub struct Context(pub(crate) segue_engine::Context);

/// A turn as the history shows it.
#[derive(Clone, Copy, Debug)]
pub struct PastTurn<'a>(&'a segue_core::PastTurn);

impl Context {
    /// What "it" means.
    pub fn current_entity(&self) -> Option<Entity<'_>> {
        self.0.state.focus().map(Entity)
    }

    /// What "them" means.
    pub fn query(&self) -> Option<Query<'_>> {
        self.topics().next()
    }

    /// The set of each topic, the current one first.
    pub fn topics(&self) -> impl ExactSizeIterator<Item = Query<'_>> {
        self.0.state.topics.iter().rev().map(|topic| Query { query: &topic.query, schema: self.0.domain.schema() })
    }

    /// The list that "the second one" counts in.
    pub fn shown(&self) -> impl Iterator<Item = Entity<'_>> {
        self.0.state.shown().into_iter().flat_map(|listing| &listing.entities).map(Entity)
    }

    /// Records that were looked at or given as an answer, the most salient first.
    pub fn salient_entities(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        self.0.state.salient.iter().map(Entity)
    }

    /// Fetches the salient records' properties and neighbours. Whatever is missing or cannot be read is left out.
    pub async fn graph(&self) -> GraphContext {
        GraphContext(self.0.graph().await)
    }

    /// The records that the user has saved.
    pub fn shortlist(&self) -> impl ExactSizeIterator<Item = Entity<'_>> {
        self.0.state.shortlist.iter().map(Entity)
    }

    /// The remembered turns, the oldest first.
    pub fn history(&self) -> impl ExactSizeIterator<Item = PastTurn<'_>> {
        self.0.state.turns.iter().map(PastTurn)
    }

    /// The actions that are prepared, have failed or have an unknown outcome, the oldest first.
    pub fn waiting_actions(&self) -> impl Iterator<Item = Action<'_>> {
        self.0.state.agenda.open().map(Action)
    }

    /// The question that is waiting for the user's answer.
    pub fn clarification(&self) -> Option<Clarification<'_>> {
        match &self.0.state.waiting {
            Some(Waiting::Clarification(clarification)) => Some(Clarification(clarification)),
            _ => None,
        }
    }

    /// When the session began.
    pub fn started_at(&self) -> Timestamp {
        self.0.started_at
    }

    /// When it last changed. It expires counting from here.
    pub fn last_active_at(&self) -> Timestamp {
        self.0.last_active_at
    }

    /// How many turns Segue has taken in it.
    pub fn query_count(&self) -> u64 {
        self.0.counters.queries
    }

    /// How many actions it has prepared.
    pub fn actions_prepared(&self) -> u64 {
        self.0.counters.actions_prepared
    }

    /// How many actions it has dispatched.
    pub fn actions_dispatched(&self) -> u64 {
        self.0.counters.actions_dispatched
    }

    /// What else the caller should know, such as that the session had expired.
    pub fn warnings(&self) -> Vec<String> {
        in_words(&self.0.warnings)
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("state", &self.0.state).finish_non_exhaustive()
    }
}

impl<'a> PastTurn<'a> {
    /// When the turn was taken. For a caller's own message, when it was read.
    pub fn timestamp(self) -> Timestamp {
        self.0.at
    }

    /// What the user said.
    pub fn query(self) -> &'a str {
        &self.0.query
    }

    /// The standalone form of it.
    pub fn resolved_query(self) -> &'a str {
        &self.0.resolved_query
    }

    /// A short name for what the turn did: "search", "refine", "count" and so on.
    pub fn intent(self) -> &'a str {
        &self.0.intent
    }

    /// The record that it was about.
    pub fn entity(self) -> Option<Entity<'a>> {
        self.0.entity.as_ref().map(Entity)
    }

    /// The result in a few words.
    pub fn summary(self) -> &'a str {
        &self.0.summary
    }
}
