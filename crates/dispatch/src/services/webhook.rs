//! Posts any action as JSON, signed as the Standard Webhooks specification says.

use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use segue_core::Action;
use segue_ports::Delivery;
use serde_json::json;
use sha2::Sha256;

use super::http::Endpoint;
use crate::{Channel, Config};

const GONE: u16 = 410;
/// A gateway gave up on the receiver, which may still have done the work.
const GATEWAY_FAULTS: [u16; 2] = [502, 504];

pub struct Webhook {
    endpoint: Endpoint,
    /// More than one while a secret is being replaced.
    keys: Vec<Hmac<Sha256>>,
    is_gone: AtomicBool,
}

impl Webhook {
    pub fn new(config: &Config) -> Result<Self, String> {
        let key = |secret: &str| {
            let bytes = STANDARD.decode(secret.strip_prefix("whsec_").unwrap_or(secret)).ok();
            Hmac::new_from_slice(&bytes.filter(|bytes| !bytes.is_empty())?).ok()
        };
        let keys: Option<_> = config.required("webhook_secret")?.split_whitespace().map(key).collect();
        Ok(Self {
            endpoint: Endpoint::new("the webhook", config.url("webhook_url", ["https", "http"])?, config.timeout),
            keys: keys.ok_or("webhook_secret must be whsec_ and then base64")?,
            is_gone: AtomicBool::new(false),
        })
    }

    fn signature(&self, signed: &str) -> String {
        let sign = |key: &Hmac<Sha256>| STANDARD.encode(key.clone().chain_update(signed).finalize().into_bytes());
        self.keys.iter().map(|key| format!("v1,{}", sign(key))).collect::<Vec<_>>().join(" ")
    }
}

impl Channel for Webhook {
    fn promise(&self) -> &'static str {
        "handed to the webhook"
    }

    fn deliver(&self, action: &Action) -> Delivery {
        if self.is_gone.load(Ordering::Relaxed) {
            return Delivery::Failed(
                "the webhook said that it is gone, so it is not called until a restart".to_owned(),
            );
        }
        let (id, now) = (action.id.as_str(), Timestamp::now());
        let event = format!("{}.approved", action.brief.action_type.name());
        let body = json!({"type": event, "timestamp": now.to_string(), "data": crate::json::of(action)}).to_string();
        let seconds = now.as_second().to_string();
        let signature = self.signature(&format!("{id}.{seconds}.{body}"));
        let headers = [("webhook-id", id), ("webhook-timestamp", &seconds), ("webhook-signature", &signature)];
        let answer = match self.endpoint.post(&headers, &body) {
            Ok(answer) => answer,
            Err(delivery) => return delivery,
        };
        self.is_gone.fetch_or(answer.status == GONE, Ordering::Relaxed);
        match answer.status {
            200..300 => Delivery::Sent(self.promise().to_owned()),
            status if GATEWAY_FAULTS.contains(&status) => Delivery::Unknown(self.endpoint.report(status, &answer.body)),
            status => Delivery::Failed(self.endpoint.report(status, &answer.body)),
        }
    }
}
