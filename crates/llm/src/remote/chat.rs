//! The `Llm` port over either provider, and what is learnt about the parameters that a server takes.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use segue_ports::{Llm, LlmError, Prompt};
use serde_json::Value;

use super::endpoint::Endpoint;
use super::service::{Exchange, Service};
use super::{anthropic, openai, text};
use crate::config::{Config, Provider, TokenField};

/// How servers say that they do not know a field. "max_tokens is too large" is no reason to rename it.
const NOT_KNOWN: [&str; 7] =
    ["unsupported", "not supported", "unknown", "unrecogni", "unexpected", "not permitted", "instead"];

pub struct Chat {
    service: Arc<Service>,
    parameters: Arc<Parameters>,
}

struct Parameters {
    provider: Provider,
    model: String,
    temperature: Option<f64>,
    refuses_temperature: AtomicBool,
    max_tokens: u32,
    /// Anthropic has only one name for the limit, and the settings may insist on one.
    fixed_field: Option<TokenField>,
    wants_newer_field: AtomicBool,
}

struct Completion {
    parameters: Arc<Parameters>,
    prompt: Prompt,
}

impl Chat {
    pub fn new(config: &Config, model: &str) -> Result<Self, String> {
        let (api, fixed_field) = match config.provider {
            Provider::OpenAi => (&openai::CHAT, config.max_tokens_field),
            Provider::Anthropic => (&anthropic::MESSAGES, Some(TokenField::MaxTokens)),
        };
        let endpoint = Endpoint::new(api, &config.chat, config.deadline)?;
        let parameters = Parameters {
            provider: config.provider,
            model: model.to_owned(),
            temperature: config.temperature,
            refuses_temperature: false.into(),
            max_tokens: config.max_tokens,
            fixed_field,
            wants_newer_field: openai::wants_newer_field(endpoint.host()).into(),
        };
        Ok(Self { service: Service::new(endpoint), parameters: Arc::new(parameters) })
    }
}

#[async_trait]
impl Llm for Chat {
    async fn complete(&self, prompt: &Prompt) -> Result<String, LlmError> {
        self.service.call(Completion { parameters: Arc::clone(&self.parameters), prompt: prompt.clone() }).await
    }
}

impl Exchange for Completion {
    type Answer = String;

    fn request(&self) -> Value {
        let own = &self.parameters;
        let mut request = match own.provider {
            Provider::OpenAi => openai::request(&own.model, &self.prompt),
            Provider::Anthropic => anthropic::request(&own.model, &self.prompt),
        };
        let learnt =
            if own.wants_newer_field.load(Relaxed) { TokenField::MaxCompletionTokens } else { TokenField::MaxTokens };
        request[own.fixed_field.unwrap_or(learnt).name()] = own.max_tokens.into();
        if let Some(temperature) = own.temperature.filter(|_| !own.refuses_temperature.load(Relaxed)) {
            request["temperature"] = temperature.into();
        }
        request
    }

    // It goes by what was sent, since another prompt may have learnt the same in the meantime.
    fn mend(&self, sent: &Value, complaint: &str) -> bool {
        let (own, complaint) = (&self.parameters, complaint.to_lowercase());
        let blames = |field: &str| sent.get(field).is_some() && complaint.contains(field);
        if blames("temperature") {
            own.refuses_temperature.store(true, Relaxed);
            return true;
        }
        let blames_older = blames(TokenField::MaxTokens.name());
        let renames = own.fixed_field.is_none()
            && (blames_older || blames(TokenField::MaxCompletionTokens.name()))
            && NOT_KNOWN.iter().any(|words| complaint.contains(words));
        if renames {
            own.wants_newer_field.store(blames_older, Relaxed);
        }
        renames
    }

    fn read(&self, reply: &Value) -> Result<String, LlmError> {
        text::plain(match self.parameters.provider {
            Provider::OpenAi => openai::content(reply)?,
            Provider::Anthropic => anthropic::content(reply)?,
        })
    }
}
