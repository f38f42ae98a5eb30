use segue_core::{Details, Purpose, TargetName, Urgency, Verdict};

use crate::{ActionType, Intent};

/// An action given as fields, for [`Conversation::prepare`](crate::Conversation::prepare).
#[derive(Clone, Debug)]
#[must_use]
pub struct ActionDetails {
    pub(crate) details: Details,
    pub(crate) clock: segue_engine::Request,
}

/// What to do with an action, for [`Conversation::decide`](crate::Conversation::decide).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Sends it, unless it has left or may have.
    Approve,
    /// Sends it even if the outcome of an earlier attempt is unknown.
    Resend,
    /// Drops it.
    Dismiss,
}

impl ActionDetails {
    /// An action with no target yet, and the intent [`Intent::Custom`].
    pub fn new(action_type: ActionType) -> Self {
        let details = Details {
            action_type: action_type.to_core(),
            target: None,
            purpose: Purpose::Custom,
            instructions: None,
            time_reference: None,
            urgency: Urgency::Normal,
        };
        Self { details, clock: segue_engine::Request::default() }
    }

    /// The target in words: a name, an address, or a reference such as "the second one".
    pub fn target(mut self, words: impl Into<String>) -> Self {
        self.details.target = Some(TargetName::Words(words.into()));
        self
    }

    /// The target by its table and id.
    pub fn target_record(mut self, class: &str, id: &str) -> Self {
        self.details.target = Some(TargetName::Record(class.into(), id.into()));
        self
    }

    /// What it is for.
    pub fn intent(mut self, intent: Intent) -> Self {
        self.details.purpose = intent.to_core();
        self
    }

    /// What to say, or what a task is to do.
    pub fn instructions(mut self, instructions: impl Into<String>) -> Self {
        self.details.instructions = Some(instructions.into());
        self
    }

    /// Its time, in words or in RFC 3339.
    pub fn time_reference(mut self, time: impl Into<String>) -> Self {
        self.details.time_reference = Some(time.into());
        self
    }

    /// Whether to mark it urgent.
    pub fn urgent(mut self, is_urgent: bool) -> Self {
        self.details.urgency = if is_urgent { Urgency::Urgent } else { Urgency::Normal };
        self
    }

    /// As [`Request::now`](crate::Request::now).
    pub fn now(mut self, now: impl Into<String>) -> Self {
        self.clock.now = Some(now.into());
        self
    }

    /// As [`Request::timezone`](crate::Request::timezone).
    pub fn timezone(mut self, timezone: impl Into<String>) -> Self {
        self.clock.timezone = Some(timezone.into());
        self
    }
}

impl Decision {
    pub(crate) fn to_core(self) -> Verdict {
        match self {
            Self::Approve => Verdict::Approve,
            Self::Resend => Verdict::Resend,
            Self::Dismiss => Verdict::Dismiss,
        }
    }
}
