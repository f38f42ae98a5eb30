use axum::Json;
use axum::extract::State;
use segue::Segue;
use serde::Serialize;
use utoipa::ToSchema;

use super::Answer;

#[derive(Serialize, ToSchema)]
pub struct Probe {
    status: &'static str,
}

/// Is the process alive?
#[utoipa::path(get, path = "/health", tag = "status", responses((status = OK, description = "It is", body = Probe)))]
pub async fn health() -> Json<Probe> {
    Json(Probe { status: "alive" })
}

/// Are the sources loaded and indexed, and is the session store reachable?
#[utoipa::path(get, path = "/ready", tag = "status", responses((status = OK, description = "All of that holds", body = Probe)))]
pub async fn ready(State(segue): State<Segue>) -> Answer<Probe> {
    segue.check_ready().await?;
    Ok(Json(Probe { status: "ready" }))
}
