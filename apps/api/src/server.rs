use std::io;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use segue::Segue;
use tokio::net::TcpListener;

use crate::page;
use crate::router::guarded;

/// How long a connection may go without a whole set of headers. It outlasts the minute after which balancers
/// commonly let go of an idle one, so that they are the ones to close it.
const IDLE: Duration = Duration::from_secs(75);

/// Serves the API and the web page, and sweeps expired sessions, until `shutdown` completes and the open requests have
/// been answered or `shutdown_grace` has passed. On loopback it checks `Host` and `Origin`.
pub async fn serve(listener: TcpListener, segue: Segue, shutdown: impl Future<Output = ()>) -> io::Result<()> {
    let router = guarded(segue.clone(), page::routes(), listener.local_addr()?.ip().to_canonical().is_loopback());
    let connections = GracefulShutdown::new();
    tokio::select! {
        () = accept(listener, router, &connections) => {}
        () = segue.keep_sweeping() => {}
        () = shutdown => {}
    }
    if tokio::time::timeout(segue.settings().serving().shutdown_grace, connections.shutdown()).await.is_err() {
        tracing::warn!("stopped with requests still open");
    }
    Ok(())
}

/// `axum::serve` would let a silent client hold its connection for ever.
async fn accept(mut listener: TcpListener, router: Router, connections: &GracefulShutdown) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "could not set TCP_NODELAY");
        }
        let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        tokio::spawn(connections.watch(connection));
    }
}
