use axum::Json;

use super::Answer;
use crate::extract::{Body, Caller};
use crate::wire::{ConversationReply, SearchRequest};

/// Search the documents
///
/// Rewrites the query against the history sent with it, searches, and corrects a weak search. It stores nothing, and
/// returns the best passages found whatever its `status`.
#[utoipa::path(
    post, path = "/api/v1/search", tag = "conversation", request_body = SearchRequest,
    responses((status = OK, description = "The reply, with an empty `session_id`", body = ConversationReply)),
)]
pub async fn search(caller: Caller, Body(body): Body<SearchRequest>) -> Answer<ConversationReply> {
    let (utterance, history) = (body.utterance().fail_when_busy(true), caller.bounded(body.history()?)?);
    Ok(Json(ConversationReply::from(&caller.0.search(utterance, history).await?)))
}
