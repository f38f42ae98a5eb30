//! Keeps the engine's events as Prometheus metrics.

use prometheus::{HistogramOpts, HistogramVec, IntCounterVec, Opts, Registry, TextEncoder};
use segue_ports::{Event, Monitor};

/// From a rule's microseconds to an LLM's seconds.
const SECONDS: [f64; 12] = [0.000_025, 0.0001, 0.000_25, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0];

pub(crate) struct Metrics {
    registry: Registry,
    stages: HistogramVec,
    requests: HistogramVec,
    turns: IntCounterVec,
    clarifications: IntCounterVec,
    refinements: IntCounterVec,
    llm_calls: IntCounterVec,
    dispatches: IntCounterVec,
}

impl Metrics {
    pub fn new() -> prometheus::Result<Self> {
        let registry = Registry::new();
        let counter = |name: &str, help: &str, labels: &[&str]| {
            let counter = IntCounterVec::new(Opts::new(name, help), labels)?;
            registry.register(Box::new(counter.clone())).map(|()| counter)
        };
        let histogram = |name: &str, help: &str, labels: &[&str]| {
            let histogram = HistogramVec::new(HistogramOpts::new(name, help).buckets(SECONDS.into()), labels)?;
            registry.register(Box::new(histogram.clone())).map(|()| histogram)
        };
        let metrics = Self {
            stages: histogram("segue_stage_seconds", "Time in each stage of a turn", &["stage"])?,
            requests: histogram("segue_request_seconds", "Time to answer a request", &["route", "status"])?,
            turns: counter("segue_turns_total", "Turns, resolutions and searches", &["method", "status"])?,
            clarifications: counter("segue_clarifications_total", "Questions asked back", &["reason"])?,
            refinements: counter("segue_refinements_total", "Weak searches tried in other words", &["strategy"])?,
            llm_calls: counter("segue_llm_calls_total", "Calls of the LLM", &["outcome"])?,
            dispatches: counter("segue_dispatches_total", "Attempts to send an action", &["outcome"])?,
            registry,
        };
        // A metric with no series is not exported, and a dashboard cannot tell that from a fault.
        metrics.turns.with_label_values(&["local", "answered"]);
        metrics.clarifications.with_label_values(&[segue_core::Reason::NotUnderstood.code()]);
        metrics.refinements.with_label_values(&[segue_core::search::Strategy::Llm.code()]);
        metrics.llm_calls.with_label_values(&["answered"]);
        metrics.dispatches.with_label_values(&["sent"]);
        Ok(metrics)
    }

    pub fn note_request(&self, route: &str, status: u16, time: std::time::Duration) {
        self.requests.with_label_values(&[route, &status.to_string()]).observe(time.as_secs_f64());
    }

    pub fn render(&self) -> String {
        TextEncoder::new().encode_to_string(&self.registry.gather()).unwrap_or_default()
    }
}

impl Monitor for Metrics {
    fn note(&self, event: Event) {
        match event {
            Event::Stage { name, time } => self.stages.with_label_values(&[name]).observe(time.as_secs_f64()),
            Event::Turn { method, status } => self.turns.with_label_values(&[method, status]).inc(),
            Event::Clarification { reason } => self.clarifications.with_label_values(&[reason]).inc(),
            Event::Refinement { strategy } => self.refinements.with_label_values(&[strategy]).inc(),
            Event::LlmCall { outcome } => self.llm_calls.with_label_values(&[outcome]).inc(),
            Event::Dispatch { outcome } => self.dispatches.with_label_values(&[outcome]).inc(),
        }
    }
}
