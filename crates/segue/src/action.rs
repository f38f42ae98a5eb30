use std::str::FromStr;

use segue_core as core;

use crate::{Entity, Error, ErrorCode};

/// An email, a task, a meeting or a chat message. Nothing leaves until it is approved.
#[derive(Clone, Copy, Debug)]
pub struct Action<'a>(pub(crate) &'a core::Action);

/// Someone to whom an [`Action`] is addressed.
#[derive(Clone, Copy, Debug)]
pub struct Recipient<'a>(&'a core::Recipient);

/// Declares the public twin of a domain enum that has stable names.
macro_rules! twin {
    ($(#[$doc:meta])+ $name:ident($what:literal) = $domain:ident { $($(#[$own:meta])+ $variant:ident),+ $(,)? }) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$own])+ $variant),+ }

        impl $name {
            /// Its stable name, in snake case. [`str::parse`] reads it back.
            pub fn as_str(self) -> &'static str {
                self.to_core().name()
            }

            pub(crate) fn to_core(self) -> core::$domain {
                match self { $(Self::$variant => core::$domain::$variant),+ }
            }

            fn of(own: core::$domain) -> Self {
                match own { $(core::$domain::$variant => Self::$variant),+ }
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                core::$domain::named(name).map(Self::of).ok_or_else(|| {
                    let names = [$(Self::$variant.as_str()),+].join(", ");
                    Error::new(ErrorCode::InvalidAction, format!("\"{name}\" is not {}; those are {names}", $what))
                })
            }
        }
    };
}

twin! {
    /// What an [`Action`] is.
    ActionType("a type of action") = ActionType {
        /// Prepared as an `email_draft`.
        Email,
        /// Prepared as an `asana_task`.
        Task,
        /// Prepared as a `calendar_event`.
        Meeting,
        /// Prepared as a `chat_message`.
        Message,
    }
}

twin! {
    /// What an [`Action`] is for. With the type, it chooses the template.
    Intent("an intent") = Purpose {
        /// To ask how things stand.
        FollowUp,
        /// To remind.
        Reminder,
        /// To say how things stand.
        StatusUpdate,
        /// Anything else.
        Custom,
    }
}

twin! {
    /// Where an [`Action`] stands.
    ActionState("a state of an action") = ActionState {
        /// It waits for approval.
        Prepared,
        /// It has left.
        Dispatched,
        /// The user dropped it.
        Dismissed,
        /// It surely did not leave, and may be edited or approved again.
        Failed,
        /// It may have arrived. Only a request to resend it tries again.
        Unknown,
    }
}

impl<'a> Action<'a> {
    /// What [`Conversation::decide`](crate::Conversation::decide) takes.
    pub fn id(self) -> &'a str {
        self.0.id.as_str()
    }

    /// Counts from 1, and grows with each edit.
    pub fn revision(self) -> u32 {
        self.0.revision
    }

    /// What it is.
    pub fn action_type(self) -> ActionType {
        ActionType::of(self.0.brief.action_type)
    }

    /// The stable name of what it is prepared as, such as `email_draft`.
    pub fn kind(self) -> &'static str {
        self.0.brief.action_type.kind()
    }

    /// Where it stands.
    pub fn state(self) -> ActionState {
        ActionState::of(self.0.state)
    }

    /// The record that it is addressed to or, for a task, is about.
    pub fn target(self) -> Option<Entity<'a>> {
        self.0.brief.target.as_ref().map(Entity)
    }

    /// Those to whom it is addressed. A task has none.
    pub fn recipients(self) -> impl ExactSizeIterator<Item = Recipient<'a>> {
        self.0.brief.recipients.iter().map(Recipient)
    }

    /// What it is for.
    pub fn intent(self) -> Intent {
        Intent::of(self.0.brief.purpose)
    }

    /// What the user dictated, or else the topic that they gave.
    pub fn instructions(self) -> Option<String> {
        self.0.brief.specific_instructions().or_else(|| self.0.brief.topic.clone())
    }

    /// Its time in the user's words.
    pub fn time_reference(self) -> Option<&'a str> {
        self.0.brief.time_reference.as_deref()
    }

    /// Its time in RFC 3339, at the user's offset. A day with no time is its start.
    pub fn due(self) -> Option<String> {
        self.0.brief.due.as_ref().map(core::Due::rfc_3339)
    }

    /// Whether it is marked urgent.
    pub fn is_urgent(self) -> bool {
        self.0.brief.urgency == core::Urgency::Urgent
    }

    /// Its subject or title.
    pub fn subject(self) -> &'a str {
        &self.0.subject
    }

    /// Its text.
    pub fn body(self) -> &'a str {
        &self.0.body
    }

    /// Everything that will be sent, as lines of plain text.
    pub fn preview(self) -> String {
        self.0.preview()
    }

    /// Why it failed, or why its outcome is unknown.
    pub fn error(self) -> Option<&'a str> {
        self.0.report.as_deref().filter(|_| self.0.state.is_open())
    }
}

impl<'a> Recipient<'a> {
    /// The record's label, or the user's own words.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The e-mail address, if the data or the user gave one.
    pub fn address(self) -> Option<&'a str> {
        self.0.address.as_deref()
    }
}
