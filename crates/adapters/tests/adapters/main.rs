mod files;
mod records;
mod sample;
mod sessions;
mod snapshot;
#[cfg(feature = "sqlite")]
mod sqlite;
