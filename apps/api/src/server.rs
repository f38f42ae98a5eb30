use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::{DefaultBodyLimit, MatchedPath, Request};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use segue::Segue;
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tower_http::catch_panic::CatchPanicLayer;

use crate::extract::LARGEST_BODY;
use crate::problem::Problem;
use crate::{openapi, routes};

/// How long open requests get to finish, so that a stalled client cannot hold a shutdown up.
const GRACE: Duration = Duration::from_secs(5);

/// Every route, to serve or to nest in an application of your own.
pub fn router(segue: Segue) -> Router {
    routes::all()
        .merge(openapi::routes())
        .fallback(async || Problem::not_found())
        .method_not_allowed_fallback(async || Problem::method_not_allowed())
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(CatchPanicLayer::custom(|_| Problem::internal().into_response()))
        .layer(middleware::from_fn(log))
        .with_state(segue)
}

/// Serves, and sweeps expired sessions, until `shutdown` completes and the open requests have been answered.
pub async fn serve(listener: TcpListener, segue: Segue, shutdown: impl Future<Output = ()>) -> io::Result<()> {
    let listener = listener.tap_io(|connection| {
        if let Err(error) = connection.set_nodelay(true) {
            tracing::debug!(%error, "could not set TCP_NODELAY");
        }
    });
    let stop = Arc::new(Notify::new());
    let server = axum::serve(listener, router(segue.clone())).with_graceful_shutdown(stop.clone().notified_owned());
    let deadline = async {
        shutdown.await;
        stop.notify_one();
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        outcome = server => outcome,
        () = deadline => Ok(()),
        () = segue.keep_sweeping() => Ok(()),
    }
}

/// Logs the route's pattern and not the URL, which holds session ids. Bodies are never logged.
async fn log(route: Option<MatchedPath>, request: Request, next: Next) -> Response {
    let (method, started) = (request.method().clone(), Instant::now());
    let response = next.run(request).await;
    let (route, status) = (route.as_ref().map(MatchedPath::as_str), response.status());
    if status.is_server_error() {
        let code = response.extensions().get::<Problem>().map(Problem::code);
        tracing::error!(%method, route, status = status.as_u16(), code, "request failed");
    } else {
        tracing::debug!(%method, route, status = status.as_u16(), elapsed = ?started.elapsed(), "request answered");
    }
    response
}
