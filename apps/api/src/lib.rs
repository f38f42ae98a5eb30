//! Segue's HTTP API. The wire types live here, so a change inside Segue does not reach its clients.

mod extract;
mod openapi;
mod problem;
mod routes;
mod server;
mod wire;

pub use server::{router, serve};
pub use wire::{ConversationReply, ResolveReply, ResolveRequest};
