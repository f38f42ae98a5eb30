mod memory;
mod memory_ledger;
#[cfg(feature = "sqlite")]
mod sqlite;

pub use memory::MemorySessions;
pub use memory_ledger::MemoryLedger;
#[cfg(feature = "sqlite")]
pub use sqlite::{SqliteLedger, SqliteSessions};
