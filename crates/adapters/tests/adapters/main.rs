#[cfg(feature = "documents")]
mod documents;
mod files;
mod ledger;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(feature = "rdf")]
mod rdf;
mod records;
mod sample;
mod sessions;
mod snapshot;
#[cfg(feature = "sqlite")]
mod sqlite;
