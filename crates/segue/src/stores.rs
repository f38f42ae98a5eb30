//! Chooses where sessions and the ledger are kept.

use std::sync::Arc;

use segue_adapters::{MemoryLedger, MemorySessions};
use segue_ports::{Ledger, SessionStore};

use crate::{Error, Settings};

pub(crate) type Stores = (Arc<dyn SessionStore>, Arc<dyn Ledger>);

pub(crate) fn in_memory() -> Stores {
    (Arc::new(MemorySessions::default()), Arc::new(MemoryLedger::default()))
}

#[cfg(feature = "sqlite")]
pub(crate) async fn lasting(settings: &Settings) -> Result<Stores, Error> {
    let file = settings.state_dir().join("sessions.sqlite");
    let sessions = segue_adapters::SqliteSessions::open(&file).await.map_err(Error::of)?;
    let ledger = sessions.ledger();
    Ok((Arc::new(sessions), Arc::new(ledger)))
}

#[cfg(not(feature = "sqlite"))]
pub(crate) async fn lasting(_: &Settings) -> Result<Stores, Error> {
    Ok(in_memory())
}
