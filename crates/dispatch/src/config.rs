//! The settings of dispatch, by name.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use segue_core::{ActionType, is_address, one_line};

/// What the services are reached with. A URL may hold a password or be one, so none of these is ever shown.
const CONNECTIONS: [&str; 8] = [
    "smtp_url",
    "asana_token",
    "asana_project",
    "asana_workspace",
    "asana_url",
    "slack_webhook_url",
    "webhook_url",
    "webhook_secret",
];

const OTHERS: [&str; 7] = [
    "email_dispatcher",
    "task_dispatcher",
    "meeting_dispatcher",
    "message_dispatcher",
    "dispatch_timeout",
    "sender_name",
    "sender_address",
];

#[derive(Clone, PartialEq, Eq)]
pub struct Config {
    pub(crate) sender: Sender,
    /// A type with none goes to the outbox.
    pub(crate) services: BTreeMap<ActionType, Service>,
    pub(crate) timeout: Duration,
    pub(crate) connections: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sender {
    pub name: Option<String>,
    pub address: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Service {
    Smtp,
    Asana,
    Slack,
    Webhook,
}

impl Default for Config {
    fn default() -> Self {
        let timeout = Duration::from_secs(15);
        Self { sender: Sender::default(), services: BTreeMap::new(), timeout, connections: BTreeMap::new() }
    }
}

impl Config {
    pub fn names() -> impl Iterator<Item = &'static str> {
        OTHERS.into_iter().chain(CONNECTIONS)
    }

    pub fn sender_name(&self) -> Option<&str> {
        self.sender.name.as_deref()
    }

    /// `name` is one of [`names`](Self::names).
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let must_be = |wanted: &str| format!("{name} must be {wanted}, not \"{text}\"");
        if let Some(action_type) = name.strip_suffix("_dispatcher").and_then(ActionType::named) {
            let (own_name, own) = match action_type {
                ActionType::Email | ActionType::Meeting => ("smtp", Service::Smtp),
                ActionType::Task => ("asana", Service::Asana),
                ActionType::Message => ("slack", Service::Slack),
            };
            match text {
                "outbox" => self.services.remove(&action_type),
                "webhook" => self.services.insert(action_type, Service::Webhook),
                _ if text == own_name => self.services.insert(action_type, own),
                _ => return Err(must_be(&format!("outbox, {own_name} or webhook"))),
            };
            return Ok(());
        }
        match name {
            "sender_name" => self.sender.name = Some(one_line(text)).filter(|name| !name.is_empty()),
            "sender_address" if is_address(text) => self.sender.address = Some(text.to_owned()),
            "sender_address" => return Err(must_be("an e-mail address")),
            "dispatch_timeout" => {
                let timeout = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text)).ok();
                let timeout = timeout.filter(|timeout| !timeout.is_zero() && timeout.as_secs() <= 600);
                self.timeout = timeout.ok_or_else(|| must_be("a duration such as 15s, up to 10m"))?;
            }
            // A secret that is pasted or read from a file often ends in a line break.
            _ => _ = self.connections.insert(name.to_owned(), text.trim().to_owned()),
        }
        Ok(())
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("sender", &self.sender)
            .field("services", &self.services)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}
