use axum::Json;

use super::Answer;
use crate::extract::{Body, Caller};
use crate::wire::{ResolveReply, ResolveRequest};

/// Resolve a follow-up
///
/// Reads the query against a stored session, the history sent with it, or the one and then the other.
/// With no data loaded, and no results or filters in the history, it rewrites free text. It changes nothing.
#[utoipa::path(
    post, path = "/api/v1/query/resolve", tag = "resolution", request_body = ResolveRequest,
    responses((status = OK, description = "What the query means", body = ResolveReply)),
)]
pub async fn resolve(caller: Caller, Body(body): Body<ResolveRequest>) -> Answer<ResolveReply> {
    let (utterance, history) = (body.utterance().fail_when_busy(true), caller.bounded(body.history()?)?);
    let resolution = match &body.session_id {
        Some(id) => caller.0.resume(id)?.resolve_after(history, utterance).await?,
        None => caller.0.resolve(utterance, history).await?,
    };
    Ok(Json(ResolveReply::from(&resolution)))
}
