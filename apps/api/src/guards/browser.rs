//! Keeps other sites' pages out. A page can reach a server on loopback by its address, or by pointing a name of
//! its own at it.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use segue::Serving;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::observe::REQUEST_ID;
use crate::problem::Problem;

/// `None` where no origin is named, so that nothing answers a preflight.
pub fn cors(serving: &Arc<Serving>) -> Option<CorsLayer> {
    let own = Arc::clone(serving);
    let is_allowed = move |origin: &HeaderValue, _: &_| origin.to_str().is_ok_and(|it| is_among(it, &own.cors_origins));
    let layer = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(is_allowed))
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, header::RETRY_AFTER]);
    (!serving.cors_origins.is_empty()).then_some(layer)
}

pub async fn check_host(
    State(serving): State<Arc<Serving>>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if text(&request, header::HOST).is_some_and(|host| !is_own_host(host, &serving.allowed_hosts)) {
        return Err(Problem::host_not_allowed());
    }
    Ok(next.run(request).await)
}

pub async fn check_origin(
    State(serving): State<Arc<Serving>>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if text(&request, header::ORIGIN)
        .is_some_and(|origin| !is_own_origin(origin, text(&request, header::HOST), &serving))
    {
        return Err(Problem::origin_not_allowed());
    }
    Ok(next.run(request).await)
}

/// A header that is not text is there, and matches nothing.
fn text(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or("?"))
}

fn is_own_host(host: &str, allowed: &[String]) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_end_matches('.');
    let is_loopback =
        name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback());
    !host.contains('@') && (is_loopback || name.eq_ignore_ascii_case("localhost") || is_among(name, allowed))
}

fn is_own_origin(origin: &str, host: Option<&str>, serving: &Serving) -> bool {
    let is_same = origin.split_once("://").zip(host).is_some_and(|((_, own), host)| own.eq_ignore_ascii_case(host));
    is_same || is_among(origin, &serving.cors_origins)
}

fn is_among(name: &str, allowed: &[String]) -> bool {
    allowed.iter().any(|own| own == "*" || own.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_of_loopback_or_named() {
        let allowed = ["chat.example.com".to_owned()];
        for host in ["localhost", "LOCALHOST:80", "127.0.0.1:8080", "127.9.9.9", "[::1]:8080", "Chat.example.com:443"] {
            assert!(is_own_host(host, &allowed), "{host}");
        }
        for host in ["", "example.com", "localhost.example.com", "127.0.0.1.example.com", "a@localhost", "0.0.0.0"] {
            assert!(!is_own_host(host, &allowed), "{host}");
        }
    }
}
