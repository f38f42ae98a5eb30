mod memory;
#[cfg(feature = "sqlite")]
mod sqlite;

pub use memory::MemorySessions;
#[cfg(feature = "sqlite")]
pub use sqlite::SqliteSessions;
