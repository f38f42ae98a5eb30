mod memory;
mod memory_ledger;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(any(feature = "postgres", feature = "sqlite"))]
mod rows;
#[cfg(feature = "sqlite")]
mod sqlite;

pub use memory::MemorySessions;
pub use memory_ledger::MemoryLedger;
#[cfg(feature = "postgres")]
pub use postgres::{PostgresLedger, PostgresSessions};
#[cfg(feature = "sqlite")]
pub use sqlite::{SqliteLedger, SqliteSessions};
