//! The search tool of an MCP server, over a connection that is opened when needed and then kept.

mod child;
mod connection;
mod failure;
mod http;
mod labelled;
mod results;
mod server;
mod tool;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use segue_ports::{WebError, WebResult, WebSearch};
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout, timeout_at};

use super::too_slow;
use crate::Config;
use connection::Connection;
use failure::Failure;
pub use server::Server;

const SERVICE: &str = "the MCP server";
/// `npx` and its like download a server before they run it.
const LONGEST_START: Duration = Duration::from_secs(60);

pub struct Mcp {
    server: Arc<Server>,
    tool: Option<String>,
    deadline: Duration,
    link: Mutex<Link>,
}

#[derive(Default)]
struct Link {
    open: Option<Arc<Connection>>,
    /// At most one. It outlives the search that began it, or a server that is slow to start would never be ready.
    opening: JoinSet<Result<Connection, Failure>>,
}

#[async_trait]
impl WebSearch for Mcp {
    async fn search(&self, query: &str, count: usize) -> Result<Vec<WebResult>, WebError> {
        if query.trim().is_empty() || count == 0 {
            return Ok(Vec::new());
        }
        let end = Instant::now() + self.deadline;
        let late = || WebError(too_slow(SERVICE, self.deadline));
        let mut may_retry = true;
        loop {
            let (connection, was_kept) = timeout_at(end, self.connection()).await.map_err(|_| late())??;
            match timeout_at(end, connection.search(query, count)).await {
                Ok(Ok(results)) => return Ok(results),
                Ok(Err(failure @ Failure::Refused(_))) => return Err(failure.into()),
                Ok(Err(failure)) => {
                    self.forget(&connection);
                    // The server may have gone, or forgotten us, since the last search.
                    if !(was_kept && may_retry) || Instant::now() >= end {
                        return Err(failure.into());
                    }
                    may_retry = false;
                }
                Err(_) => {
                    // A new connection may only have spent the time on starting.
                    if was_kept {
                        self.forget(&connection);
                    }
                    return Err(late());
                }
            }
        }
    }
}

impl Mcp {
    pub fn new(server: Server, config: &Config) -> Self {
        let (tool, deadline) = (config.mcp_tool.clone(), config.deadline);
        Self { server: Arc::new(server), tool, deadline, link: Mutex::default() }
    }

    /// With whether it was open already.
    async fn connection(&self) -> Result<(Arc<Connection>, bool), Failure> {
        let mut link = self.link.lock().await;
        // An attempt that failed while nobody waited for it says nothing about the server now.
        if let Some(Ok(Ok(connection))) = link.opening.try_join_next() {
            link.open = Some(Arc::new(connection));
        }
        if let Some(connection) = &link.open {
            return Ok((Arc::clone(connection), true));
        }
        if link.opening.is_empty() {
            let opening = Connection::open(Arc::clone(&self.server), self.tool.clone());
            let limit = LONGEST_START.max(self.deadline);
            link.opening.spawn(async move {
                timeout(limit, opening).await.unwrap_or_else(|_| Err(Failure::Broken(too_slow(SERVICE, limit))))
            });
        }
        let opened = link.opening.join_next().await.and_then(Result::ok).unwrap_or_else(|| Err(Failure::cut_short()));
        Ok((Arc::clone(link.open.insert(Arc::new(opened?))), false))
    }

    /// Waiting for the lock could overrun the deadline, and it is held for long only while a successor is opened.
    fn forget(&self, connection: &Arc<Connection>) {
        if let Ok(mut link) = self.link.try_lock() {
            link.open.take_if(|open| Arc::ptr_eq(open, connection));
        }
    }
}
