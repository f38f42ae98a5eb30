use async_trait::async_trait;
use segue_core::{Action, ActionType};

/// Sends approved actions out into the world.
#[cfg_attr(feature = "mock", mockall::automock)]
#[async_trait]
pub trait Dispatcher: Send + Sync {
    /// What approving an action of this type does, to follow "It would be": "sent by e-mail".
    fn promise(&self, action_type: ActionType) -> String;

    /// Delivers the action at most once. It may try again only after a refusal that surely had no effect.
    async fn dispatch(&self, action: &Action) -> Delivery;
}

/// How one attempt ended. The words are for the user, and hold no secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// With where it went, to follow "It was".
    Sent(String),
    /// It surely had no effect.
    Failed(String),
    /// It may have arrived.
    Unknown(String),
}

impl Delivery {
    /// The stored state of an attempt that has no outcome yet.
    pub const UNDER_WAY: &str = "dispatching";

    /// The state and the report, as every ledger keeps them.
    pub fn stored(&self) -> (&'static str, &str) {
        match self {
            Self::Sent(report) => ("dispatched", report),
            Self::Failed(report) => ("failed", report),
            Self::Unknown(report) => ("unknown", report),
        }
    }

    pub fn from_stored(state: &str, report: String) -> Option<Self> {
        match state {
            Self::UNDER_WAY => None,
            "dispatched" => Some(Self::Sent(report)),
            "failed" => Some(Self::Failed(report)),
            _ => Some(Self::Unknown(report)),
        }
    }
}
