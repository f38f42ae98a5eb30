//! Segue's use cases: take a turn, resolve against a caller's history, rewrite free text, search documents, and keep sessions.
//!
//! The engine reaches the world through the ports alone. Whatever changes a session holds that session's lock,
//! works on a copy and ends in one `save`, so a failed or abandoned call leaves nothing half-written.
//! A send is the one effect that cannot be taken back, and `dispatch.rs` keeps its own record of those.

mod actions;
mod branch;
mod catalogue;
mod chips;
mod controls;
mod dispatch;
mod documents;
mod engine;
mod error;
mod history;
mod llm;
mod locks;
mod meaning;
mod quota;
mod request;
mod resolve;
mod rewrite;
mod sessions;
mod tenant;
mod trace;
mod turn;
mod vectors;
mod warning;
mod watch;

pub use actions::{ActionDecision, Drafting};
pub use chips::{Part, chips};
pub use controls::FilterChange;
pub use documents::Shelf;
pub use engine::{Engine, Ports};
pub use error::EngineError;
pub use request::{Extras, Request, Sending, SessionId};
pub use resolve::{Context, Resolved};
pub use trace::{QueryRun, Stage, Trace};
pub use turn::Answered;
pub use warning::Warning;
