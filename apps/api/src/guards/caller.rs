//! Finds out who is calling. Handlers get Segue from here alone, and only as that owner sees it.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::Response;
use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use segue::Segue;

use crate::problem::Problem;

const ANONYMOUS: &str = "";

pub struct Callers {
    segue: Segue,
    /// Empty without a rate limit.
    allowances: HashMap<String, DefaultDirectRateLimiter>,
}

impl Callers {
    pub fn new(segue: Segue) -> Arc<Self> {
        let settings = segue.settings();
        let quota = settings
            .serving()
            .rate_limit
            .and_then(|(requests, period)| Some(Quota::with_period(period / requests.get())?.allow_burst(requests)));
        let owners = settings.owners().chain([ANONYMOUS]);
        let allowances = owners.filter_map(|owner| Some((owner.to_owned(), RateLimiter::direct(quota?)))).collect();
        Arc::new(Self { segue, allowances })
    }

    fn owner(&self, headers: &HeaderMap) -> Result<&str, Problem> {
        let settings = self.segue.settings();
        // Scopes with no keys must not mean that everyone sees everything.
        if settings.owners().chain(settings.scoped_owners()).next().is_none() {
            return Ok(ANONYMOUS);
        }
        let key =
            bearer(headers).ok_or_else(|| Problem::unauthorized("send an API key as Authorization: Bearer KEY"))?;
        settings.owner_of(key).ok_or_else(|| Problem::unauthorized("the API key is not known"))
    }

    fn spend(&self, owner: &str) -> Result<(), Problem> {
        let Some(allowance) = self.allowances.get(owner) else { return Ok(()) };
        allowance.check().map_err(|until| Problem::rate_limited(until.wait_time_from(allowance.clock().now())))
    }
}

pub async fn identify(
    State(callers): State<Arc<Callers>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let owner = callers.owner(request.headers())?;
    tracing::Span::current().record("owner", Some(owner).filter(|owner| *owner != ANONYMOUS));
    callers.spend(owner)?;
    let segue = if owner == ANONYMOUS { callers.segue.clone() } else { callers.segue.for_owner(owner).await? };
    request.extensions_mut().insert(segue);
    Ok(next.run(request).await)
}

/// For what adds up the work of all owners.
pub async fn refuse_tenants(
    State(callers): State<Arc<Callers>>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let owner = callers.owner(request.headers())?;
    if callers.segue.settings().scoped_owners().any(|scoped| scoped == owner) {
        return Err(Problem::forbidden("an owner who has a scope cannot read this"));
    }
    Ok(next.run(request).await)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, key) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}
