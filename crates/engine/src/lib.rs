//! Segue's use cases: take a turn, resolve against a caller's history, and keep sessions.
//!
//! The engine reaches the world through the ports alone. Whatever changes a session holds that session's lock,
//! works on a copy and ends in one `save`, so a failed or abandoned call leaves nothing half-written.

mod catalogue;
mod controls;
mod engine;
mod error;
mod history;
mod locks;
mod meaning;
mod request;
mod resolve;
mod sessions;
mod trace;
mod turn;
mod vectors;
mod warning;

pub use controls::FilterChange;
pub use engine::{Engine, Ports};
pub use error::EngineError;
pub use request::{Extras, Request, SessionId};
pub use resolve::{Context, Resolved};
pub use trace::{QueryRun, Stage, Trace};
pub use turn::Answered;
pub use warning::Warning;
