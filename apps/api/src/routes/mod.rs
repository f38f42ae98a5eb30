//! The handlers. Their doc comments are the operations' descriptions in the OpenAPI document.

pub mod conversation;
pub mod data;
pub mod resolution;
pub mod search;
pub mod sessions;
pub mod status;

use axum::routing::{get, post};
use axum::{Json, Router};
use segue::Segue;

use crate::problem::Problem;
use crate::{mcp, openai};

type Answer<T> = Result<Json<T>, Problem>;

/// They have no state: each gets Segue as its caller sees it.
pub fn of_owners() -> Router {
    Router::new()
        .route("/api/v2/conversation/query", post(conversation::query))
        .route("/api/v2/conversation/action", post(conversation::action))
        .route("/api/v2/conversation/context", get(conversation::context))
        .route("/api/v2/conversation/history", get(conversation::history))
        .route("/api/v2/conversation/reset", post(conversation::reset))
        .route("/api/v2/conversation/filters", post(conversation::filters))
        .route("/api/v2/data", get(data::describe))
        .route("/api/v1/query/resolve", post(resolution::resolve))
        .route("/api/v1/search", post(search::search))
        .route("/api/v1/sessions/{id}", get(sessions::export).put(sessions::restore).delete(sessions::erase))
        .route("/api/v1/sessions/{id}/messages", post(sessions::append))
}

pub fn of_openai() -> Router {
    Router::new()
        .route("/v1/chat/completions", post(openai::complete))
        .route("/v1/models", get(openai::models))
        .route("/v1/models/{id}", get(openai::model))
}

pub fn of_mcp() -> Router {
    Router::new().route("/mcp", post(mcp::over_http))
}

pub fn of_operators() -> Router<Segue> {
    Router::new().route("/metrics", get(status::metrics))
}

pub fn probes() -> Router<Segue> {
    Router::new().route("/health", get(status::health)).route("/ready", get(status::ready))
}
