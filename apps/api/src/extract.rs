//! Extractors that reject with a problem document.

use std::error::Error;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{Extensions, StatusCode, header};
use segue::{Conversation, Message, Segue};
use serde::de::DeserializeOwned;

use crate::problem::Problem;
use crate::wire::SessionRef;

/// Segue as the caller sees it.
pub struct Caller(pub Segue);

/// A JSON request body.
pub struct Body<T>(pub T);

/// The conversation that `{id}` in the path names.
pub struct InPath(pub Conversation);

/// The conversation that `?session_id=` names.
pub struct InQuery(pub Conversation);

impl Caller {
    /// The history, if it is within the limit.
    pub fn bounded(&self, history: Vec<Message>) -> Result<Vec<Message>, Problem> {
        let limit = self.0.settings().serving().max_history_messages;
        if history.len() > limit { Err(Problem::history_too_long(history.len(), limit)) } else { Ok(history) }
    }
}

impl FromRequestParts<()> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, (): &()) -> Result<Self, Problem> {
        callers_own(&parts.extensions).cloned().map(Self)
    }
}

impl<T: DeserializeOwned> FromRequest<()> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, (): &()) -> Result<Self, Problem> {
        let limit = callers_own(request.extensions())?.settings().serving().max_body_bytes;
        let declared = request.headers().get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
        // A client that is still sending misses the refusal, so only one that is far too long is not read up to the limit.
        if declared.is_some_and(|length: usize| length / 2 > limit) {
            return Err(Problem::body_too_large(limit));
        }
        let body = Json::from_request(request, &()).await.map_err(|rejection| match rejection {
            JsonRejection::JsonSyntaxError(error) => {
                Problem::malformed_json(format!("the body is not JSON: {}", cause(&error)))
            }
            JsonRejection::MissingJsonContentType(_) => Problem::unsupported_media_type(),
            other if other.status() == StatusCode::PAYLOAD_TOO_LARGE => Problem::body_too_large(limit),
            JsonRejection::JsonDataError(error) => Problem::invalid_request(cause(&error)),
            other => Problem::invalid_request(other),
        })?;
        Ok(Self(body.0))
    }
}

impl FromRequestParts<()> for InPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, (): &()) -> Result<Self, Problem> {
        let Path(id) = Path::<String>::from_request_parts(parts, &()).await.map_err(Problem::invalid_request)?;
        Ok(Self(callers_own(&parts.extensions)?.resume(&id)?))
    }
}

impl FromRequestParts<()> for InQuery {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, (): &()) -> Result<Self, Problem> {
        let Query(SessionRef { session_id }) =
            Query::try_from_uri(&parts.uri).map_err(|error| Problem::invalid_request(cause(&error)))?;
        Ok(Self(callers_own(&parts.extensions)?.resume(&session_id)?))
    }
}

/// A route that no guard has passed gets nothing.
fn callers_own(extensions: &Extensions) -> Result<&Segue, Problem> {
    extensions.get().ok_or_else(Problem::internal)
}

/// The parser's own words, with the position, and without axum's preamble.
fn cause(rejection: &dyn Error) -> String {
    rejection.source().unwrap_or(rejection).to_string()
}
