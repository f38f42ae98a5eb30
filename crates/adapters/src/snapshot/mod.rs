//! A session as a versioned JSON document: what a store keeps, and what clients export and restore.
//!
//! The types here mirror the domain's on purpose, so that a refactor of the core cannot change stored data.

mod agenda;
mod brief;
mod formula;
mod query;
mod session;
mod state;
mod study;
mod value;
mod waiting;

use segue_ports::Session;
use serde::{Deserialize, Deserializer};

/// The version that this release writes, and the newest that it reads.
pub const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error("the snapshot has version {0}, but this release of Segue reads only up to version {VERSION}")]
    Newer(u64),
    #[error("the snapshot is malformed: {0}")]
    Malformed(String),
}

/// The session without its receipts.
pub fn export(session: &Session) -> serde_json::Value {
    serde_json::json!(session::Session::from(session).without_receipts())
}

/// Reads an exported session. Receipts are never taken from a client.
pub fn restore(document: serde_json::Value) -> Result<Session, SnapshotError> {
    check_version(document.get("version").and_then(serde_json::Value::as_u64))?;
    Ok(read(document)?.without_receipts().into())
}

/// The session with its receipts.
pub fn to_stored(session: &Session) -> Result<String, SnapshotError> {
    serde_json::to_string(&session::Session::from(session)).map_err(malformed)
}

/// For a store that keeps the version nowhere but in the text.
pub fn from_text(json: &str) -> Result<Session, SnapshotError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u64>,
    }
    from_stored(serde_json::from_str::<Versioned>(json).map_err(malformed)?.version, json.as_bytes())
}

pub(crate) fn from_stored(version: Option<u64>, json: &[u8]) -> Result<Session, SnapshotError> {
    check_version(version)?;
    // Tracking the path to an error slows every turn, so it is done only to explain one.
    let session = serde_json::from_slice(json).or_else(|_| read(&mut serde_json::Deserializer::from_slice(json)))?;
    Ok(session.into())
}

fn check_version(version: Option<u64>) -> Result<(), SnapshotError> {
    match version {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(SnapshotError::Newer(newer)),
        _ => Err(malformed("it needs a \"version\" that is a whole number from 1")),
    }
}

fn read<'de>(document: impl Deserializer<'de>) -> Result<session::Session, SnapshotError> {
    serde_path_to_error::deserialize(document).map_err(malformed)
}

fn malformed(cause: impl ToString) -> SnapshotError {
    SnapshotError::Malformed(cause.to_string())
}

/// A size, position or tally. One too large for the core to add to safely is refused when read.
#[derive(Clone, Copy, Default, serde::Serialize, Deserialize)]
struct Count(u32);

impl Count {
    fn of(count: impl TryInto<u32>) -> Self {
        Self(count.try_into().unwrap_or(u32::MAX))
    }

    fn size(self) -> usize {
        self.0 as usize
    }
}

/// Converts each item, in either direction.
fn each<From: Into<To>, To>(items: impl IntoIterator<Item = From>) -> Vec<To> {
    items.into_iter().map(Into::into).collect()
}

/// Declares the stored twin of a domain enum whose variants hold nothing, with both conversions.
macro_rules! stored_enum {
    ($domain:ident :: $name:ident { $($variant:ident),+ $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub enum $name { $($variant),+ }

        impl From<$domain::$name> for $name {
            fn from(value: $domain::$name) -> Self {
                match value { $($domain::$name::$variant => Self::$variant),+ }
            }
        }

        impl From<$name> for $domain::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),+ }
            }
        }
    };
}
use stored_enum;
