use std::sync::Arc;
use std::time::SystemTime;

use jiff::Timestamp;

use super::{Adapted, async_trait};
use crate::{Action, Builder};

/// Sends approved actions of every type. Segue calls it once for each approval, after the ledger has it.
#[async_trait]
pub trait Dispatcher: Send + Sync + 'static {
    /// What approving does, to follow "It would be".
    fn promise(&self) -> String {
        "sent".to_owned()
    }

    /// The action's id is the idempotency key.
    async fn dispatch(&self, action: Action<'_>) -> Delivery;
}

/// How a send ended, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// With where it went, to follow "It was".
    Sent(String),
    /// It surely had no effect, so the user may try again.
    Failed(String),
    /// It may have arrived, so Segue sends it again only if the user insists.
    Unknown(String),
}

/// The time by which sessions age, and that "today" is read against.
pub trait Clock: Send + Sync + 'static {
    /// The present.
    fn now(&self) -> SystemTime;
}

impl Builder {
    /// Sends every action through this.
    pub fn dispatcher(mut self, dispatcher: impl Dispatcher) -> Self {
        self.plugged.dispatcher = Some(Arc::new(Adapted(dispatcher)));
        self
    }

    /// Tells the time by this.
    pub fn clock(mut self, clock: impl Clock) -> Self {
        self.plugged.clock = Some(Arc::new(Adapted(clock)));
        self
    }
}

#[async_trait]
impl<T: Dispatcher> segue_ports::Dispatcher for Adapted<T> {
    fn promise(&self, _: segue_core::ActionType) -> String {
        self.0.promise()
    }

    async fn dispatch(&self, action: &segue_core::Action) -> segue_ports::Delivery {
        match self.0.dispatch(Action(action)).await {
            Delivery::Sent(report) => segue_ports::Delivery::Sent(report),
            Delivery::Failed(report) => segue_ports::Delivery::Failed(report),
            Delivery::Unknown(report) => segue_ports::Delivery::Unknown(report),
        }
    }
}

impl<T: Clock> segue_ports::Clock for Adapted<T> {
    fn now(&self) -> Timestamp {
        self.0.now().try_into().unwrap_or(Timestamp::UNIX_EPOCH)
    }
}
