//! Tells the monitor what happens, if there is one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use segue_core::{Resolution, Status};
use segue_ports::{Event, Llm, LlmError, Monitor, Prompt};

#[derive(Clone, Default)]
pub(crate) struct Watch(pub Option<Arc<dyn Monitor>>);

pub(crate) struct WatchedLlm {
    pub llm: Arc<dyn Llm>,
    pub watch: Watch,
}

impl Watch {
    pub fn note(&self, event: Event) {
        self.0.iter().for_each(|monitor| monitor.note(event));
    }

    pub fn stage(&self, name: &'static str, time: Duration) {
        self.note(Event::Stage { name, time });
    }

    pub async fn timed<T>(&self, stage: &'static str, work: impl Future<Output = T>) -> T {
        let started = Instant::now();
        let outcome = work.await;
        self.stage(stage, started.elapsed());
        outcome
    }

    pub fn resolved(&self, resolution: &Resolution) {
        let method = match resolution {
            _ if resolution.is_unchanged() => "unchanged",
            _ if resolution.basis.is_by_llm => "llm",
            _ => "local",
        };
        let status = match resolution.status() {
            Status::Answered => "answered",
            Status::Clarify => "clarify",
            Status::Confirm => "confirm",
            Status::Acknowledged => "acknowledged",
        };
        self.note(Event::Turn { method, status });
        if let Some(clarification) = resolution.clarification() {
            self.note(Event::Clarification { reason: clarification.reason.code() });
        }
    }
}

#[async_trait]
impl Llm for WatchedLlm {
    async fn complete(&self, prompt: &Prompt) -> Result<String, LlmError> {
        let answer = self.watch.timed("llm", self.llm.complete(prompt)).await;
        let outcome = match &answer {
            Ok(_) => "answered",
            Err(LlmError::Timeout) => "timeout",
            Err(LlmError::CircuitOpen | LlmError::Busy) => "skipped",
            Err(_) => "failed",
        };
        self.watch.note(Event::LlmCall { outcome });
        answer
    }
}
