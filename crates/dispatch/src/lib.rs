//! Where approved actions go: a local outbox or, with the `services` feature, SMTP, Asana, Slack or a webhook.

mod calendar;
mod config;
mod json;
mod mail;
mod outbox;
#[cfg(feature = "services")]
mod services;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use segue_core::{Action, ActionType};
use segue_ports::{Delivery, Dispatcher};

pub use config::Config;
use outbox::Outbox;

/// One way out. It may block.
trait Channel: Send + Sync {
    /// As [`Dispatcher::promise`].
    fn promise(&self) -> &'static str;

    fn deliver(&self, action: &Action) -> Delivery;
}

/// Sends each type of action the way that the settings choose.
pub struct Dispatchers {
    outbox: Arc<dyn Channel>,
    chosen: BTreeMap<ActionType, Arc<dyn Channel>>,
}

impl Dispatchers {
    /// Fails if a chosen service lacks a setting. Nothing is contacted or created before the first approval.
    pub fn new(config: &Config, outbox: &Path) -> Result<Self, String> {
        #[cfg(feature = "services")]
        let chosen = services::chosen(config)?;
        #[cfg(not(feature = "services"))]
        let chosen = match config.services.keys().next() {
            Some(chosen) => return Err(format!("{}_dispatcher needs the `services` feature", chosen.name())),
            None => BTreeMap::new(),
        };
        Ok(Self { outbox: Arc::new(Outbox { folder: outbox.to_owned(), sender: config.sender.clone() }), chosen })
    }

    fn channel(&self, action_type: ActionType) -> &Arc<dyn Channel> {
        self.chosen.get(&action_type).unwrap_or(&self.outbox)
    }
}

#[async_trait]
impl Dispatcher for Dispatchers {
    fn promise(&self, action_type: ActionType) -> String {
        self.channel(action_type).promise().to_owned()
    }

    async fn dispatch(&self, action: &Action) -> Delivery {
        let (channel, action) = (Arc::clone(self.channel(action.brief.action_type)), action.clone());
        let delivery = tokio::task::spawn_blocking(move || channel.deliver(&action)).await;
        delivery.unwrap_or_else(|_| Delivery::Unknown("the attempt was cut short".to_owned()))
    }
}
