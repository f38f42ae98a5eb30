use std::time::Instant;

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use segue::{Conversation, Reply, Segue};

use super::Answer;
use crate::extract::{Body, Caller, InQuery};
use crate::problem::Problem;
use crate::wire::{
    ActionCall, ActionRequest, ConversationContext, ConversationHistory, ConversationReply, FiltersRequest,
    QueryRequest, ResetReply, SessionRef,
};

/// Take a turn
#[utoipa::path(
    post, path = "/api/v2/conversation/query", tag = "conversation", request_body = QueryRequest,
    responses((status = OK, description = "The reply", body = ConversationReply)),
)]
pub async fn query(Caller(segue): Caller, Body(body): Body<QueryRequest>) -> Result<Response, Problem> {
    let conversation = resume_or_start(&segue, body.session_id.as_deref())?;
    let started = body.wants_display().then(Instant::now);
    let render = |reply: &Reply| ConversationReply::displayed(reply, started.map(|it| it.elapsed())).to_json();
    let utterance = body.utterance().fail_when_busy(true);
    let reply = match &body.request_id {
        Some(request_id) => conversation.ask_once(request_id, utterance, render).await?,
        None => render(&conversation.ask(utterance).await?),
    };
    Ok(([(header::CONTENT_TYPE, "application/json")], reply).into_response())
}

/// Set or remove filters
///
/// For a UI's own controls. The change is a turn: the next utterance sees it, and "undo" takes it back.
#[utoipa::path(
    post, path = "/api/v2/conversation/filters", tag = "conversation", request_body = FiltersRequest,
    responses((status = OK, description = "The first page of the new set", body = ConversationReply)),
)]
pub async fn filters(Caller(segue): Caller, Body(body): Body<FiltersRequest>) -> Answer<ConversationReply> {
    let conversation = resume_or_start(&segue, body.session_id.as_deref())?;
    let started = body.wants_display().then(Instant::now);
    let reply = conversation.change_filters(body.change()?).await?;
    Ok(Json(ConversationReply::displayed(&reply, started.map(|it| it.elapsed()))))
}

/// Prepare, approve or dismiss an action
///
/// A send that fails is no error: the action's `state` and `error` say how it went.
#[utoipa::path(
    post, path = "/api/v2/conversation/action", tag = "conversation", request_body = ActionRequest,
    responses((status = OK, description = "The action as it now stands", body = ConversationReply)),
)]
pub async fn action(Caller(segue): Caller, Body(body): Body<ActionRequest>) -> Answer<ConversationReply> {
    let conversation = resume_or_start(&segue, body.session_id.as_deref())?;
    let reply = match body.call()? {
        ActionCall::Prepare(details) => conversation.prepare(*details).await?,
        ActionCall::Decide { action_id, revision, decision } => {
            conversation.decide(&action_id, revision, decision).await?
        }
    };
    Ok(Json(ConversationReply::from(&reply)))
}

/// See what the conversation is about
#[utoipa::path(
    get, path = "/api/v2/conversation/context", tag = "conversation", params(SessionRef),
    responses((status = OK, description = "The context", body = ConversationContext)),
)]
pub async fn context(InQuery(conversation): InQuery) -> Answer<ConversationContext> {
    let context = conversation.context().await?;
    Ok(Json(ConversationContext::new(conversation.id(), &context, &context.graph().await)))
}

/// List the remembered turns
#[utoipa::path(
    get, path = "/api/v2/conversation/history", tag = "conversation", params(SessionRef),
    responses((status = OK, description = "The turns, oldest first", body = ConversationHistory)),
)]
pub async fn history(InQuery(conversation): InQuery) -> Answer<ConversationHistory> {
    Ok(Json(ConversationHistory::new(conversation.id(), &conversation.context().await?)))
}

/// Clear a session
#[utoipa::path(
    post, path = "/api/v2/conversation/reset", tag = "conversation", request_body = SessionRef,
    responses((status = OK, description = "The session is empty", body = ResetReply)),
)]
pub async fn reset(Caller(segue): Caller, Body(body): Body<SessionRef>) -> Answer<ResetReply> {
    segue.resume(&body.session_id)?.reset().await?;
    Ok(Json(ResetReply::new(body.session_id)))
}

fn resume_or_start(segue: &Segue, session_id: Option<&str>) -> Result<Conversation, segue::Error> {
    session_id.map_or_else(|| Ok(segue.conversation()), |id| segue.resume(id))
}
