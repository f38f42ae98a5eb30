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
#[cfg(any(feature = "postgres", feature = "sqlite"))]
mod schemas;
mod sessions;
mod snapshot;
#[cfg(feature = "sqlite")]
mod sqlite;
