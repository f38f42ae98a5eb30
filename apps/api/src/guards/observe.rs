//! Gives each request an id, a line in the log and a place in the metrics.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use segue::Segue;
use tracing::{Instrument, field};

use crate::problem::Problem;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 128;

/// It notes the route's pattern and not the URL, which holds session ids. Bodies are never logged.
pub async fn observe(State(segue): State<Segue>, route: Option<MatchedPath>, request: Request, next: Next) -> Response {
    let id = id_of(&request);
    let span = tracing::error_span!("request", request_id = id.as_str(), owner = field::Empty);
    let (method, started) = (request.method().clone(), Instant::now());
    let mut response = next.run(request).instrument(span.clone()).await;

    let (route, status) = (route.as_ref().map_or("unknown", MatchedPath::as_str), response.status());
    segue.note_request(route, status.as_u16(), started.elapsed());
    let problem = response.extensions().get::<Problem>();
    let (code, ms) = (problem.map(Problem::code), started.elapsed().as_micros() as f64 / 1000.0);
    span.in_scope(|| {
        if status.is_server_error() {
            // Other problems may quote the request.
            let cause = problem.filter(|_| status == StatusCode::SERVICE_UNAVAILABLE).map(Problem::detail);
            tracing::error!(%method, route, status = status.as_u16(), ms, code, cause, "request failed");
        } else if segue.settings().serving().log_requests {
            tracing::info!(%method, route, status = status.as_u16(), ms, code, "request answered");
        } else {
            tracing::debug!(%method, route, status = status.as_u16(), ms, code, "request answered");
        }
    });
    response.headers_mut().extend(HeaderValue::from_str(&id).ok().map(|id| (REQUEST_ID, id)));
    response
}

/// The caller's own, if it is safe in a log.
fn id_of(request: &Request) -> String {
    let is_safe = |id: &&str| {
        (1..=LONGEST_ID).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:=/+".contains(c))
    };
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_safe);
    given.map_or_else(|| uuid::Uuid::new_v4().to_string(), str::to_owned)
}
