//! Extractors that reject with a problem document.

use std::error::Error;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use segue::{Conversation, Segue};
use serde::de::DeserializeOwned;

use crate::problem::Problem;
use crate::wire::SessionRef;

pub const LARGEST_BODY: usize = 2 * 1024 * 1024;

/// A JSON request body.
pub struct Body<T>(pub T);

/// The conversation that `{id}` in the path names.
pub struct InPath(pub Conversation);

/// The conversation that `?session_id=` names.
pub struct InQuery(pub Conversation);

impl<T: DeserializeOwned> FromRequest<Segue> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, segue: &Segue) -> Result<Self, Problem> {
        let body = Json::from_request(request, segue).await.map_err(|rejection| match rejection {
            JsonRejection::JsonSyntaxError(error) => {
                Problem::malformed_json(format!("the body is not JSON: {}", cause(&error)))
            }
            JsonRejection::MissingJsonContentType(_) => Problem::unsupported_media_type(),
            other if other.status() == StatusCode::PAYLOAD_TOO_LARGE => Problem::body_too_large(LARGEST_BODY),
            JsonRejection::JsonDataError(error) => Problem::invalid_request(cause(&error)),
            other => Problem::invalid_request(other),
        })?;
        Ok(Self(body.0))
    }
}

impl FromRequestParts<Segue> for InPath {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, segue: &Segue) -> Result<Self, Problem> {
        let Path(id) = Path::<String>::from_request_parts(parts, segue).await.map_err(Problem::invalid_request)?;
        Ok(Self(segue.resume(&id)?))
    }
}

impl FromRequestParts<Segue> for InQuery {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, segue: &Segue) -> Result<Self, Problem> {
        let Query(SessionRef { session_id }) =
            Query::try_from_uri(&parts.uri).map_err(|error| Problem::invalid_request(cause(&error)))?;
        Ok(Self(segue.resume(&session_id)?))
    }
}

/// The parser's own words, with the position, and without axum's preamble.
fn cause(rejection: &dyn Error) -> String {
    rejection.source().unwrap_or(rejection).to_string()
}
