//! Segue holds a conversation over your data, and knows what "cheaper ones" or "the second one" means.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), segue::Error> {
//! let csv = "name,colour,price\nAlder,red,120\nBirch,red,80\nCedar,blue,60\n";
//! let segue = segue::Segue::builder().csv("chairs", csv).in_memory_sessions().build().await?;
//!
//! let conversation = segue.conversation();
//! conversation.ask("red chairs").await?;
//! let reply = conversation.ask("only those under 100").await?;
//!
//! let labels: Vec<_> = reply.records().map(|record| record.label()).collect();
//! assert_eq!(labels, ["Birch"]);
//! # Ok(()) }
//! ```
//!
//! [`Builder::data`] loads a file or a folder instead, and `Builder::docs` loads documents.
//! If your own system holds the data, load none and use
//! [`Segue::rewrite`], [`Segue::resolve`], [`Segue::refine`] or [`Segue::referring_expressions`].
//!
//! Values are [`serde_json::Value`]s. Dates are ISO 8601 text, and whole numbers are integers. Every enumeration
//! may grow.

#![warn(missing_docs)]

mod access;
mod action;
mod action_details;
mod builder;
mod column;
mod context;
mod conversation;
mod data;
#[cfg(feature = "documents")]
mod documents;
mod error;
mod filter;
mod formula;
mod graph;
mod inspection;
mod message;
#[cfg(feature = "metrics")]
mod metrics;
#[cfg(feature = "models")]
mod models;
mod outcome;
mod passages;
pub mod ports;
mod query;
mod reference;
mod reflection;
mod reply;
mod request;
mod resolution;
mod retrieval;
mod schema;
mod segue;
mod serving;
mod setting_value;
mod settings;
mod storage;
mod stores;
mod tenants;
mod text_file;
mod trace;
mod transcript;
mod value;

#[doc(hidden)]
pub use segue_core::rewrite::content_words;
#[cfg(feature = "models")]
pub use segue_models::{Download, ModelEvent};
pub use serde_json::Value;

pub use crate::action::{Action, ActionState, ActionType, Intent, Recipient};
pub use crate::action_details::{ActionDetails, Decision};
pub use crate::builder::Builder;
pub use crate::column::{Column, ColumnRole};
pub use crate::context::{Context, PastTurn};
pub use crate::conversation::{Conversation, Export};
#[cfg(feature = "documents")]
pub use crate::documents::{Documents, IndexEvent};
pub use crate::error::{Error, ErrorCode};
pub use crate::filter::{Filter, FilterChange, Operator};
pub use crate::formula::{Aspect, Formula};
pub use crate::graph::{GraphContext, Neighbour, Neighbourhood, Neighbours};
pub use crate::inspection::{Doubt, Inspection};
pub use crate::message::{Message, Shown};
pub use crate::outcome::{Cell, Figure, Outcome, Record, Records, Table};
pub use crate::passages::{Passage, Passages};
pub use crate::query::{Chip, ChipKind, Condition, Order, Query};
pub use crate::reference::{Entity, Reference, ReferenceKind};
pub use crate::reply::{Relaxation, Reply, Status};
pub use crate::request::Request;
pub use crate::resolution::{Clarification, Method, Resolution};
pub use crate::retrieval::{Attempt, Retrieval};
pub use crate::schema::{Class, Field, FieldKind};
pub use crate::segue::Segue;
pub use crate::serving::{LogFormat, Serving};
pub use crate::settings::Settings;
pub use crate::trace::{Stage, Trace};

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
