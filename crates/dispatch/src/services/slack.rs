//! Posts a message to the one channel of a Slack incoming webhook.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use segue_core::Action;
use segue_ports::Delivery;
use serde_json::json;

use super::http::Endpoint;
use crate::{Channel, Config};

/// Slack takes one message a second.
const PACE: Duration = Duration::from_secs(1);

pub struct Slack {
    webhook: Endpoint,
    last_post: Mutex<Option<Instant>>,
}

impl Slack {
    pub fn new(config: &Config) -> Result<Self, String> {
        let webhook = Endpoint::new("Slack", config.secure_url("slack_webhook_url")?, config.timeout);
        Ok(Self { webhook, last_post: Mutex::default() })
    }
}

impl Channel for Slack {
    fn promise(&self) -> &'static str {
        "posted in the Slack channel that is set up"
    }

    fn deliver(&self, action: &Action) -> Delivery {
        let text = action.body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let message = json!({"text": text, "mrkdwn": false});

        let mut last_post = self.last_post.lock().unwrap_or_else(PoisonError::into_inner);
        thread::sleep(last_post.map_or(Duration::ZERO, |last| PACE.saturating_sub(last.elapsed())));
        let outcome = self.webhook.post(&[], &message.to_string());
        *last_post = Some(Instant::now());
        match outcome {
            Ok(answer) if answer.status == 200 && answer.body.trim() == "ok" => {
                Delivery::Sent(self.promise().to_owned())
            }
            Ok(answer) => self.webhook.refusal(answer.status, &answer.body),
            Err(delivery) => delivery,
        }
    }
}
