use std::time::Duration;

/// Counts what the engine does. No event holds anything that a user said.
pub trait Monitor: Send + Sync {
    fn note(&self, event: Event);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Stage {
        name: &'static str,
        time: Duration,
    },
    /// A turn, a resolution or a search was answered.
    Turn {
        method: &'static str,
        status: &'static str,
    },
    Clarification {
        reason: &'static str,
    },
    /// A weak search was tried again in other words.
    Refinement {
        strategy: &'static str,
    },
    LlmCall {
        outcome: &'static str,
    },
    Dispatch {
        outcome: &'static str,
    },
}
