//! Chooses where sessions and the ledger are kept.

use std::sync::Arc;

use segue_adapters::{MemoryLedger, MemorySessions};
use segue_ports::{Ledger, SessionStore};

use crate::storage::Secret;
use crate::{Error, Settings};

pub(crate) type Stores = (Arc<dyn SessionStore>, Arc<dyn Ledger>);

pub(crate) fn in_memory() -> Stores {
    (Arc::new(MemorySessions::default()), Arc::new(MemoryLedger::default()))
}

pub(crate) async fn lasting(settings: &Settings) -> Result<Stores, Error> {
    match &settings.storage.database_url {
        Some(Secret(url)) => in_postgres(url).await,
        None => in_state_dir(settings).await,
    }
}

#[cfg(feature = "postgres")]
async fn in_postgres(url: &str) -> Result<Stores, Error> {
    let sessions = segue_adapters::PostgresSessions::open(url).await.map_err(Error::of)?;
    let ledger = sessions.ledger();
    Ok((Arc::new(sessions), Arc::new(ledger)))
}

#[cfg(not(feature = "postgres"))]
async fn in_postgres(_: &str) -> Result<Stores, Error> {
    Err(Error::new(crate::ErrorCode::InvalidSettings, "database_url needs Segue built with the postgres feature"))
}

#[cfg(feature = "sqlite")]
async fn in_state_dir(settings: &Settings) -> Result<Stores, Error> {
    let file = settings.state_dir().join("sessions.sqlite");
    let sessions = segue_adapters::SqliteSessions::open(&file).await.map_err(Error::of)?;
    let ledger = sessions.ledger();
    Ok((Arc::new(sessions), Arc::new(ledger)))
}

#[cfg(not(feature = "sqlite"))]
async fn in_state_dir(_: &Settings) -> Result<Stores, Error> {
    Ok(in_memory())
}
