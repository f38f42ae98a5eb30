//! The JSON that clients send and get. The doc comments are the descriptions in the OpenAPI document.

mod action;
mod action_request;
mod context;
mod data;
mod display;
mod figure;
mod filter;
mod graph;
mod message;
mod options;
mod outcome;
mod query;
mod reply;
mod request;
mod resolve;
mod retrieval;
mod session;
mod trace;

pub use action_request::{ActionCall, ActionRequest};
pub use context::{ConversationContext, ConversationHistory};
pub use data::DataDescription;
pub use message::AppendRequest;
pub use reply::{ConversationReply, ResetReply};
pub use request::{FiltersRequest, QueryRequest, ResolveRequest, SearchRequest, SessionRef};
pub use resolve::ResolveReply;
pub use session::{Appended, Erased, Restored, SessionDocument};

fn each<Item, Wire: From<Item>>(items: impl IntoIterator<Item = Item>) -> Vec<Wire> {
    items.into_iter().map(Wire::from).collect()
}
