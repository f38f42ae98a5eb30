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
