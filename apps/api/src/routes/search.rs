use axum::Json;
use axum::extract::State;
use segue::Segue;

use super::Answer;
use crate::extract::Body;
use crate::wire::{ConversationReply, SearchRequest};

/// Search the documents
///
/// Rewrites the query against the history sent with it, searches, and corrects a weak search. It stores nothing, and
/// returns the best passages found whatever its `status`.
#[utoipa::path(
    post, path = "/api/v1/search", tag = "conversation", request_body = SearchRequest,
    responses((status = OK, description = "The reply, with an empty `session_id`", body = ConversationReply)),
)]
pub async fn search(State(segue): State<Segue>, Body(body): Body<SearchRequest>) -> Answer<ConversationReply> {
    Ok(Json(ConversationReply::from(&segue.search(body.utterance(), body.history()?).await?)))
}
