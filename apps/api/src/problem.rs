//! Every failure as an RFC 9457 problem document.

use std::time::Duration;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use segue::ErrorCode;
use serde::Serialize;
use utoipa::ToSchema;

pub const CONTENT_TYPE: &str = "application/problem+json";

/// An RFC 9457 problem document.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// Always `about:blank`: `code` tells the problems apart.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause, for people. Its wording may change.
    detail: String,
    /// A stable name for the kind of failure.
    #[schema(example = "empty_query")]
    code: &'static str,
    /// Only under `/v1`: the same again, as OpenAI's clients read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    error: Option<Box<serde_json::Value>>,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

impl Problem {
    pub fn malformed_json(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed_json", cause)
    }

    pub fn invalid_request(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid_request", cause)
    }

    pub fn history_too_long(messages: usize, limit: usize) -> Self {
        let cause = format!("the history has {messages} messages, and the limit is {limit}");
        Self::new(StatusCode::BAD_REQUEST, "history_too_long", cause)
    }

    pub fn unauthorized(cause: &str) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", cause)
    }

    pub fn forbidden(cause: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", cause)
    }

    pub fn host_not_allowed() -> Self {
        let cause = "the Host header is not a name of this server; the setting allowed_hosts adds names";
        Self::new(StatusCode::FORBIDDEN, "host_not_allowed", cause)
    }

    pub fn origin_not_allowed() -> Self {
        let cause = "pages of this origin may not call the server; the setting cors_origins lets them";
        Self::new(StatusCode::FORBIDDEN, "origin_not_allowed", cause)
    }

    pub fn rate_limited(wait: Duration) -> Self {
        let cause = "the rate limit is reached; Retry-After says how many seconds to wait";
        Self { retry_after: Some(wait), ..Self::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", cause) }
    }

    pub fn overloaded() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, ErrorCode::Overloaded.as_str(), "too many requests are under way")
    }

    pub fn timeout(limit: Duration) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "timeout", format!("the request took longer than {limit:?}"))
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", "there is no such route; /docs lists them")
    }

    pub fn model_not_found(known: &[&str]) -> Self {
        Self::new(StatusCode::NOT_FOUND, "model_not_found", format!("the models are {}", known.join(" and ")))
    }

    pub fn method_not_allowed() -> Self {
        let cause = "the route does not take this method; the Allow header lists those that it does";
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", cause)
    }

    pub fn body_too_large(limit: usize) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", format!("the body is larger than {limit} bytes"))
    }

    pub fn unsupported_media_type() -> Self {
        let cause = "the Content-Type must be application/json";
        Self::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", cause)
    }

    pub fn internal() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, ErrorCode::Internal.as_str(), "Segue failed on this request")
    }

    pub fn with_error(self) -> Self {
        let kind = if self.status < 500 { "invalid_request_error" } else { "server_error" };
        let error = serde_json::json!({"message": self.detail, "type": kind, "param": null, "code": self.code});
        Self { error: Some(Box::new(error)), ..self }
    }

    pub fn code(&self) -> &'static str {
        self.code
    }

    pub fn with_detail(self, detail: &str) -> Self {
        Self { detail: detail.to_owned(), ..self }
    }

    pub fn detail(&self) -> &str {
        &self.detail
    }

    fn new(status: StatusCode, code: &'static str, cause: impl ToString) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        let retry_after = (status == StatusCode::SERVICE_UNAVAILABLE).then_some(Duration::from_secs(1));
        Self {
            r#type: "about:blank",
            title,
            status: status.as_u16(),
            detail: cause.to_string(),
            code,
            error: None,
            retry_after,
        }
    }
}

impl From<segue::Error> for Problem {
    fn from(error: segue::Error) -> Self {
        Self::new(status_of(error.code()), error.code().as_str(), error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let challenge = (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let seconds = self.retry_after.map(|wait| wait.as_secs_f64().ceil().max(1.0) as u64);
        let retry = seconds.map(|seconds| [(header::RETRY_AFTER, HeaderValue::from(seconds))]);
        (status, [(header::CONTENT_TYPE, CONTENT_TYPE)], challenge, retry, Extension(self.clone()), Json(self))
            .into_response()
    }
}

fn status_of(code: ErrorCode) -> StatusCode {
    match code {
        ErrorCode::EmptyQuery
        | ErrorCode::QueryTooLong
        | ErrorCode::InvalidSessionId
        | ErrorCode::InvalidRequestId
        | ErrorCode::InvalidNow
        | ErrorCode::InvalidTimezone
        | ErrorCode::InvalidFilter
        | ErrorCode::InvalidHistory
        | ErrorCode::InvalidSnapshot
        | ErrorCode::InvalidAction
        | ErrorCode::InvalidOptions
        | ErrorCode::NoDocuments
        | ErrorCode::NoData => StatusCode::BAD_REQUEST,
        ErrorCode::ActionNotFound => StatusCode::NOT_FOUND,
        ErrorCode::Conflict | ErrorCode::StaleRevision | ErrorCode::ActionDismissed => StatusCode::CONFLICT,
        ErrorCode::TooManySessions => StatusCode::TOO_MANY_REQUESTS,
        ErrorCode::StoreUnavailable | ErrorCode::SourceUnavailable | ErrorCode::Indexing | ErrorCode::Overloaded => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_swap_is_a_conflict_and_an_outage_is_unavailable() {
        assert_eq!(status_of(ErrorCode::Conflict), 409);
        assert_eq!(status_of(ErrorCode::StoreUnavailable), 503);
        assert_eq!(status_of(ErrorCode::SourceUnavailable), 503);
        assert_eq!(status_of(ErrorCode::SessionUnreadable), 500);
    }
}
