use crate::problem::Problem;
use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use segue::{ErrorCode, Segue};
use serde::Serialize;
use utoipa::ToSchema;

use super::Answer;

#[derive(Serialize, ToSchema)]
pub struct Probe {
    status: &'static str,
}

/// Is the process alive?
#[utoipa::path(get, path = "/health", tag = "status", security(()), responses((status = OK, description = "It is", body = Probe)))]
pub async fn health() -> Json<Probe> {
    Json(Probe { status: "alive" })
}

/// Are the sources loaded and indexed, and can they and the session store be reached?
#[utoipa::path(get, path = "/ready", tag = "status", security(()), responses((status = OK, description = "All of that holds", body = Probe)))]
pub async fn ready(State(segue): State<Segue>) -> Answer<Probe> {
    // Anyone may ask, and a failure's own words name hosts.
    segue.check_ready().await.map_err(|error| {
        if error.code() == ErrorCode::Indexing {
            return Problem::from(error);
        }
        tracing::warn!(%error, "not ready");
        Problem::from(error).with_detail("a store or a source cannot be reached; the log has the cause")
    })?;
    Ok(Json(Probe { status: "ready" }))
}

/// Read this process's metrics
///
/// Where there are keys, it takes that of an owner with no scope.
#[utoipa::path(
    get, path = "/metrics", tag = "status",
    responses((status = OK, description = "Prometheus's text format", body = String, content_type = "text/plain")),
)]
pub async fn metrics(State(segue): State<Segue>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], segue.metrics())
}
