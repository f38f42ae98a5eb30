//! What an action is.

use std::fmt;
use std::sync::LazyLock;

use jiff::ZonedDateTime;
use regex::Regex;

use crate::Entity;

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub id: ActionId,
    /// Shared by the actions that one request prepared, which one confirmation covers.
    pub batch: ActionId,
    /// Counts from 1, and grows with each edit.
    pub revision: u32,
    pub state: ActionState,
    pub brief: Brief,
    /// One line. It and the body are kept as they were previewed, whatever happens to the data or the templates.
    pub subject: String,
    pub body: String,
    /// What the dispatcher said of the last attempt: where it went, or why it did not.
    pub report: Option<String>,
}

/// Safe in a file name, a header and a URL, since it is also the key that makes a send happen once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ActionId(String);

/// What the user asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub action_type: ActionType,
    pub purpose: Purpose,
    pub urgency: Urgency,
    /// The record that it is addressed to or, for a task, is about.
    pub target: Option<Entity>,
    /// The target's comes first. A task has none.
    pub recipients: Vec<Recipient>,
    /// What it is about, or what a task is to do.
    pub topic: Option<String>,
    /// A subject line in the user's words, which takes the place of the template's.
    pub heading: Option<String>,
    /// What kind it was said to be: the "review" of "a review meeting".
    pub occasion: Option<String>,
    /// The records whose facts the draft may quote.
    pub about: Vec<Entity>,
    pub instructions: Vec<Instruction>,
    /// The time in the user's words.
    pub time_reference: Option<String>,
    pub due: Option<Due>,
    /// How long a meeting lasts.
    pub minutes: u32,
    pub place: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipient {
    pub name: String,
    /// The person to greet, where the name is an organisation's.
    pub contact: Option<String>,
    /// From the data or from the user's own words.
    pub address: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// As dictated: "ask if they can pay".
    pub said: String,
    /// As written: "Could you let me know if you can pay?"
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Due {
    /// The start of the day, if it has no time.
    pub at: ZonedDateTime,
    pub has_time: bool,
}

/// Declares an enumeration whose variants have stable names.
macro_rules! named {
    ($name:ident { $($variant:ident = $text:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|one| one.name() == name)
            }
        }
    };
}

named!(ActionType { Email = "email", Task = "task", Meeting = "meeting", Message = "message" });
named!(Purpose { FollowUp = "follow_up", Reminder = "reminder", StatusUpdate = "status_update", Custom = "custom" });
named!(Urgency { Normal = "normal", Urgent = "urgent" });
named!(ActionState {
    Prepared = "prepared",
    Dispatched = "dispatched",
    Dismissed = "dismissed",
    Failed = "failed",
    Unknown = "unknown",
});

impl ActionType {
    /// The stable name of what it is prepared as.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Email => "email_draft",
            Self::Task => "asana_task",
            Self::Meeting => "calendar_event",
            Self::Message => "chat_message",
        }
    }

    /// Whether a time beside its topic is its own. In "email them about the party on Friday" it is the party's.
    pub(crate) fn is_timed(self) -> bool {
        matches!(self, Self::Task | Self::Meeting)
    }
}

impl ActionState {
    /// Whether it has surely not left, and still may.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Prepared | Self::Failed)
    }

    /// Whether the user may still have something to decide.
    pub fn is_open(self) -> bool {
        self.is_waiting() || self == Self::Unknown
    }
}

impl ActionId {
    pub fn parse(id: &str) -> Option<Self> {
        let is_safe = (1..=64).contains(&id.len()) && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        is_safe.then(|| Self(id.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The id with the owner's mark in place of its first digits. An id names a file in the outbox and is an
    /// idempotency key, so two owners must never share one, even by restoring the same session.
    pub(crate) fn marked(&self, mark: u32) -> Self {
        Self(format!("{mark:08x}{}", self.0.get(8..).unwrap_or(&self.0)))
    }

    pub(crate) fn numbered(nonce: u128, number: usize) -> Self {
        Self(format!("{nonce:032x}-{number}"))
    }
}

impl fmt::Display for ActionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Brief {
    const USUAL_MINUTES: u32 = 30;

    pub fn new(action_type: ActionType) -> Self {
        Self {
            action_type,
            purpose: Purpose::Custom,
            urgency: Urgency::Normal,
            target: None,
            recipients: Vec::new(),
            topic: None,
            heading: None,
            occasion: None,
            about: Vec::new(),
            instructions: Vec::new(),
            time_reference: None,
            due: None,
            minutes: Self::USUAL_MINUTES,
            place: None,
        }
    }

    /// Everything that the user dictated.
    pub fn specific_instructions(&self) -> Option<String> {
        let said: Vec<_> = self.instructions.iter().map(|one| one.said.as_str()).collect();
        (!said.is_empty()).then(|| said.join("; "))
    }
}

impl Due {
    pub fn rfc_3339(&self) -> String {
        self.at.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
    }
}

pub(crate) static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"[A-Za-z0-9_][A-Za-z0-9_%+'-]*(?:\.[A-Za-z0-9_%+'-]+)*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+";
    Regex::new(pattern).expect("the address pattern is valid")
});

/// Whether the text is one plain e-mail address and nothing else.
pub fn is_address(text: &str) -> bool {
    text.len() <= 254 && ADDRESS.find(text).is_some_and(|found| found.len() == text.len())
}
