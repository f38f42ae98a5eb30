//! Segue's HTTP API. The wire types live here, so a change inside Segue does not reach its clients.

mod extract;
mod guards;
mod markdown;
mod mcp;
mod openai;
mod openapi;
mod page;
mod problem;
mod router;
mod routes;
mod server;
mod wire;

pub use mcp::serve_mcp_on_stdio;
pub use router::router;
pub use server::serve;
pub use wire::{ConversationReply, ResolveReply, ResolveRequest};
