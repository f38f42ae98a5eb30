//! OpenAI's chat completions, so that a client adopts Segue by changing its base URL.

mod condense;
mod wire;

use axum::Json;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use segue::{ErrorCode, Message, Request};

use self::wire::{Completion, CompletionRequest, Event, Model, Models};
use crate::extract::{Body, Caller};
use crate::markdown;
use crate::problem::Problem;

const CONVERSING: &str = "segue";
const REWRITING: &str = "segue-rewrite";
const MODELS: [&str; 2] = [CONVERSING, REWRITING];

/// What was said before the last message.
type History = Vec<(Speaker, String)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Speaker {
    User,
    Assistant,
}

/// Complete a chat
///
/// The model `segue-rewrite` gives the standalone form of the last user message. The model `segue` answers it.
#[utoipa::path(
    post, path = "/v1/chat/completions", tag = "openai", request_body = CompletionRequest,
    responses((
        status = OK, description = "The completion, or its chunks with `stream`",
        content((Completion = "application/json"), (Event = "text/event-stream")),
    )),
)]
pub async fn complete(caller: Caller, Body(body): Body<CompletionRequest>) -> Result<Response, Problem> {
    let model = known(&body.model)?;
    let (history, said) = body.conversation()?;
    let (history, said) = if model == REWRITING { condense::unwrap(history, said) } else { (history, said) };
    let message =
        |(speaker, text)| if speaker == Speaker::User { Message::user(text) } else { Message::assistant(text) };
    let history = caller.bounded(history.into_iter().map(message).collect())?;
    let request = body.timezone.iter().fold(Request::new(&said), Request::timezone).fail_when_busy(true);

    let text = if model == CONVERSING {
        caller.0.reply_to(request.key_labels(true), history, markdown::of).await?
    } else {
        match caller.0.rewrite(request, history).await {
            Ok(resolution) => resolution.resolved_query().to_owned(),
            // A chain must not break on a long question, which stands alone anyway.
            Err(error) if error.code() == ErrorCode::QueryTooLong => said,
            Err(error) => return Err(error.into()),
        }
    };
    let completion = Completion::new(model, text);
    Ok(if body.stream == Some(true) {
        let headers = [(header::CONTENT_TYPE, "text/event-stream"), (header::CACHE_CONTROL, "no-cache")];
        (headers, completion.events(body.streams_usage())).into_response()
    } else {
        Json(completion).into_response()
    })
}

/// List the models
#[utoipa::path(get, path = "/v1/models", tag = "openai", responses((status = OK, description = "Both", body = Models)))]
pub async fn models() -> Json<Models> {
    Json(Models::of(MODELS))
}

/// Describe a model
#[utoipa::path(
    get, path = "/v1/models/{id}", tag = "openai", params(("id" = String, Path)),
    responses((status = OK, description = "The model", body = Model)),
)]
pub async fn model(id: Result<Path<String>, axum::extract::rejection::PathRejection>) -> Result<Json<Model>, Problem> {
    Ok(Json(Model::named(known(&id.map_err(Problem::invalid_request)?)?)))
}

/// OpenAI's clients read a failure's cause from its `error`.
pub async fn explain_failure(response: Response) -> Response {
    match response.extensions().get::<Problem>() {
        Some(problem) => problem.clone().with_error().into_response(),
        None => response,
    }
}

fn known(model: &str) -> Result<&'static str, Problem> {
    MODELS.into_iter().find(|own| *own == model).ok_or_else(|| Problem::model_not_found(&MODELS))
}
