use axum::Json;
use serde_json::Value;

use super::Answer;
use crate::extract::{Body, Caller, InPath};
use crate::wire::{AppendRequest, Appended, Erased, Restored, SessionDocument};

/// Export a session
#[utoipa::path(
    get, path = "/api/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = OK, description = "A document that PUT takes back", body = SessionDocument)),
)]
pub async fn export(InPath(conversation): InPath) -> Answer<SessionDocument> {
    Ok(Json(SessionDocument::new(conversation.id(), &conversation.export().await?)))
}

/// Restore a session
///
/// Replaces the session with an exported one, which may have had another id.
#[utoipa::path(
    put, path = "/api/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    request_body = SessionDocument,
    responses((status = OK, description = "The session is restored", body = Restored)),
)]
pub async fn restore(InPath(conversation): InPath, Body(document): Body<SessionDocument>) -> Answer<Restored> {
    conversation.restore(document.snapshot).await?;
    Ok(Json(Restored { session_id: conversation.id().to_owned() }))
}

/// Erase a session
#[utoipa::path(
    delete, path = "/api/v1/sessions/{id}", tag = "sessions", params(("id" = String, Path)),
    responses((status = OK, description = "The session is no longer stored", body = Erased)),
)]
pub async fn erase(InPath(conversation): InPath) -> Answer<Erased> {
    let erased = conversation.erase().await?;
    Ok(Json(Erased { session_id: conversation.id().to_owned(), erased }))
}

/// Append messages
///
/// Tells the session what was said and shown outside Segue, and creates it if need be. The body may also be the
/// bare list, or one message.
#[utoipa::path(
    post, path = "/api/v1/sessions/{id}/messages", tag = "sessions", params(("id" = String, Path)),
    request_body = AppendRequest,
    responses((status = OK, description = "The messages are stored", body = Appended)),
)]
pub async fn append(caller: Caller, InPath(conversation): InPath, Body(body): Body<Value>) -> Answer<Appended> {
    let messages = caller.bounded(AppendRequest::read(body)?)?;
    let appended = messages.len();
    conversation.append(messages).await?;
    Ok(Json(Appended { session_id: conversation.id().to_owned(), appended }))
}
