//! Segue's ports implemented over memory, files and, with their features, SQLite and PostgreSQL.

mod clock;
#[cfg(feature = "documents")]
pub mod documents;
pub mod files;
#[cfg(any(feature = "documents", feature = "parquet", feature = "workbooks"))]
mod panics;
mod records;
mod sessions;
pub mod snapshot;

pub use clock::SystemClock;
pub use records::{MemoryIndexer, MemoryRecords};
pub use sessions::{MemoryLedger, MemorySessions};
#[cfg(feature = "postgres")]
pub use sessions::{PostgresLedger, PostgresSessions};
#[cfg(feature = "sqlite")]
pub use sessions::{SqliteLedger, SqliteSessions};
