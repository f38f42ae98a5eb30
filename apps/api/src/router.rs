//! Puts the routes behind their guards. The layer that is added last sees a request first.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::{from_fn_with_state as guard, map_response};
use axum::response::IntoResponse;
use segue::Segue;
use tower_http::catch_panic::CatchPanicLayer;

use crate::guards::caller::{self, Callers};
use crate::guards::load::{self, Capacity};
use crate::guards::{browser, observe};
use crate::problem::Problem;
use crate::{openai, openapi, routes};

/// The API, to serve or to nest in an application of your own, which keeps `/` for itself. It applies the keys, limits
/// and origins of [`Segue::settings`], and checks `Host` and `Origin` if `allowed_hosts` is set.
pub fn router(segue: Segue) -> Router {
    guarded(segue, Router::new(), false)
}

pub(crate) fn guarded(segue: Segue, page: Router, is_on_loopback: bool) -> Router {
    let serving = Arc::new(segue.settings().serving().clone());
    let (callers, capacity) = (Callers::new(segue.clone()), Capacity::new(&serving));
    let owned = |routes: Router| {
        routes
            .route_layer(guard(Arc::clone(&capacity), load::admit))
            .route_layer(guard(Arc::clone(&callers), caller::identify))
    };
    let of_owners = owned(routes::of_owners())
        .merge(owned(routes::of_openai()).route_layer(map_response(openai::explain_failure)))
        // MCP asks for this check wherever the server listens.
        .merge(owned(routes::of_mcp()).route_layer(guard(Arc::clone(&serving), browser::check_origin)));
    let of_operators = routes::of_operators().route_layer(guard(callers, caller::refuse_tenants));
    let of_all = routes::probes().merge(of_operators).with_state(segue.clone());

    let mut router = of_owners
        .merge(of_all)
        .merge(openapi::routes())
        .merge(page)
        .fallback(async || Problem::not_found())
        .method_not_allowed_fallback(async || Problem::method_not_allowed())
        .layer(DefaultBodyLimit::max(serving.max_body_bytes))
        .layer(guard(capacity, load::hurry))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()));
    if let Some(cors) = browser::cors(&serving) {
        router = router.layer(cors);
    }
    if is_on_loopback || !serving.allowed_hosts.is_empty() {
        router =
            router.layer(guard(Arc::clone(&serving), browser::check_origin)).layer(guard(serving, browser::check_host));
    }
    router.layer(guard(segue, observe::observe))
}
