//! The dispatchers that reach other systems.

mod asana;
mod http;
mod slack;
mod smtp;
mod webhook;

use std::collections::BTreeMap;
use std::sync::Arc;

use segue_core::ActionType;
use segue_http::is_loopback;
use url::Url;

use crate::config::Service;
use crate::{Channel, Config};

pub(crate) fn chosen(config: &Config) -> Result<BTreeMap<ActionType, Arc<dyn Channel>>, String> {
    let mut chosen = BTreeMap::new();
    for (action_type, service) in &config.services {
        // Types that share a service share what it remembers, such as that its endpoint is gone.
        let shared =
            chosen.iter().find(|(other, _)| config.services[*other] == *service).map(|(_, own)| Arc::clone(own));
        let channel = shared.map_or_else(|| open(*service, config), Ok);
        chosen.insert(*action_type, channel.map_err(|cause| format!("{}_dispatcher: {cause}", action_type.name()))?);
    }
    Ok(chosen)
}

fn open(service: Service, config: &Config) -> Result<Arc<dyn Channel>, String> {
    Ok(match service {
        Service::Smtp => Arc::new(smtp::Smtp::new(config)?),
        Service::Asana => Arc::new(asana::Asana::new(config)?),
        Service::Slack => Arc::new(slack::Slack::new(config)?),
        Service::Webhook => Arc::new(webhook::Webhook::new(config)?),
    })
}

impl Config {
    fn optional(&self, name: &str) -> Option<&str> {
        self.connections.get(name).map(String::as_str).filter(|text| !text.is_empty())
    }

    fn required(&self, name: &str) -> Result<&str, String> {
        self.optional(name).ok_or_else(|| format!("{name} is not set"))
    }

    fn url(&self, name: &str, schemes: [&str; 2]) -> Result<Url, String> {
        let url = Url::parse(self.required(name)?).ok().filter(|url| schemes.contains(&url.scheme()) && url.has_host());
        url.ok_or_else(|| format!("{name} must be a URL that starts with {}:// or {}://", schemes[0], schemes[1]))
    }

    /// For a request that carries a secret.
    fn secure_url(&self, name: &str) -> Result<Url, String> {
        let url = Some(self.url(name, ["https", "http"])?).filter(|url| url.scheme() == "https" || is_loopback(url));
        url.ok_or_else(|| format!("{name} must use https, unless it is on loopback"))
    }
}
