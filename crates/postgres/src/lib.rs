//! What Segue's stores in PostgreSQL have in common: connections that fail fast, migrations, and a hidden password.

mod address;
mod database;
mod migrate;
mod statement;
mod text;

pub use self::address::Address;
pub use self::database::Database;
pub use self::migrate::Schema;
pub use self::statement::Query;
pub use self::text::Text;

/// It names the server, and never its password.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);
