//! Your own implementation of anything that Segue reaches out to. Each trait has a method of [`Builder`] that takes it,
//! and that then overrides the settings.
//!
//! ```
//! use segue::ports::{Delivery, Dispatcher, async_trait};
//! use segue::{Action, Segue};
//!
//! struct Printer;
//!
//! #[async_trait]
//! impl Dispatcher for Printer {
//!     async fn dispatch(&self, action: Action<'_>) -> Delivery {
//!         println!("{}", action.preview());
//!         Delivery::Sent("printed".into())
//!     }
//! }
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), segue::Error> {
//! let segue = Segue::builder().dispatcher(Printer).in_memory_sessions().build().await?;
//! let conversation = segue.conversation();
//! conversation.ask("create a task to order paper").await?;
//! assert!(conversation.ask("send it").await?.text().ends_with("was printed."));
//! # Ok(()) }
//! ```

// The traits are Segue's lasting API, so they speak its public types. Each file adapts some to the engine's own ports,
// which are free to change.

mod models;
mod records;
mod search;
mod store;
mod world;

use std::fmt;
use std::sync::Arc;

pub use async_trait::async_trait;

pub use self::models::{Embedder, Llm, Restoration, Tagger, Word};
pub(crate) use self::records::adapted as adapted_records;
pub use self::records::{Found, RecordSource, Wanted};
pub use self::search::{Excerpt, Retriever};
pub use self::store::{Entry, Key, Kind, Store};
pub use self::world::{Clock, Delivery, Dispatcher};
#[cfg(doc)]
use crate::Builder;
use crate::builder::EmbeddingChoice;
use crate::stores::Stores;

/// Why your implementation failed. Its words may reach the user, so keep secrets out of them.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What has been plugged in, as the engine takes it.
#[derive(Default)]
pub(crate) struct Plugged {
    pub llm: Option<Arc<dyn segue_ports::Llm>>,
    pub embedder: Option<EmbeddingChoice>,
    pub tagger: Option<Arc<dyn segue_ports::Tagger>>,
    pub dispatcher: Option<Arc<dyn segue_ports::Dispatcher>>,
    pub clock: Option<Arc<dyn segue_ports::Clock>>,
    pub index: Option<Arc<dyn segue_ports::DocumentIndex>>,
    pub web: Option<Arc<dyn segue_ports::WebSearch>>,
    pub stores: Option<Stores>,
    /// It can be adapted only once the schema is known.
    pub records: Option<Box<dyn RecordSource>>,
}

/// Makes one of the public traits a port of the engine.
struct Adapted<T>(T);

impl fmt::Debug for Plugged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plugged").finish_non_exhaustive()
    }
}
