//! Records in a live SQLite or PostgreSQL database, queried in place.
//!
//! A [`Sample`] gives inference some rows of each table as text. Binding what was inferred back to the stored columns
//! gives a [`Database`], whose views compile each query to SQL.

// With a driver left out, what only that one makes or reads is unused.
#![cfg_attr(not(all(feature = "postgres", feature = "sqlite")), allow(dead_code, unused_imports))]

mod catalog;
mod compile;
mod connection;
mod database;
mod dialect;
mod location;
mod mapping;
mod records;
mod sample;
mod statement;

pub use database::{Database, DatabaseView};
pub use location::{Location, without_secrets};
pub use sample::Sample;

/// Why a database was not opened. No message holds a password.
#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("{0}")]
    Unavailable(String),
    #[error("{0}")]
    Invalid(String),
}

/// Something about a table that was left out, or that is read in a way that may surprise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub table: String,
    pub text: String,
    /// Someone should look.
    pub is_doubt: bool,
}

impl Note {
    fn remark(table: &str, text: String) -> Self {
        Self { table: table.to_owned(), text, is_doubt: false }
    }

    fn doubt(table: &str, text: String) -> Self {
        Self { is_doubt: true, ..Self::remark(table, text) }
    }

    fn unread(table: &str, failure: &connection::Failure) -> Self {
        Self::doubt(table, format!("Left out, since {failure}."))
    }
}
