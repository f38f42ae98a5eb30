//! Bounds how many requests are under way, and for how long.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use segue::Serving;
use tokio::sync::Semaphore;

use crate::problem::Problem;

pub struct Capacity {
    places: Semaphore,
    timeout: Duration,
}

impl Capacity {
    pub fn new(serving: &Serving) -> Arc<Self> {
        let places = Semaphore::new(serving.max_concurrent_requests.min(Semaphore::MAX_PERMITS));
        Arc::new(Self { places, timeout: serving.request_timeout })
    }
}

/// Overload is refused and not queued: the balancer has other replicas to try.
pub async fn admit(State(capacity): State<Arc<Capacity>>, request: Request, next: Next) -> Result<Response, Problem> {
    let _place = capacity.places.try_acquire().map_err(|_| Problem::overloaded())?;
    Ok(next.run(request).await)
}

/// A turn that is cut short is saved whole or not at all, and a send that has begun runs to its end.
pub async fn hurry(State(capacity): State<Arc<Capacity>>, request: Request, next: Next) -> Result<Response, Problem> {
    tokio::time::timeout(capacity.timeout, next.run(request)).await.map_err(|_| Problem::timeout(capacity.timeout))
}
