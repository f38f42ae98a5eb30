use serde::Serialize;
use utoipa::ToSchema;

use super::context::Entity;
use super::each;

/// An email, a task, a meeting or a chat message.
#[derive(Debug, Serialize, ToSchema)]
pub struct Action {
    id: String,
    /// `email`, `task`, `meeting` or `message`.
    action_type: &'static str,
    /// `email_draft`, `asana_task`, `calendar_event` or `chat_message`.
    kind: &'static str,
    /// `prepared`, `dispatched`, `dismissed`, `failed` or `unknown`.
    state: &'static str,
    /// The record that it is addressed to or, for a task, is about.
    target_entity: Option<Entity>,
    recipients: Vec<Recipient>,
    /// `follow_up`, `reminder`, `status_update` or `custom`.
    intent: &'static str,
    specific_instructions: Option<String>,
    /// Its time in the user's words.
    time_reference: Option<String>,
    /// At the user's offset. A day with no time is its start.
    #[schema(format = DateTime)]
    due: Option<String>,
    /// `normal` or `urgent`.
    urgency: &'static str,
    subject: String,
    body: String,
    /// Everything that will be sent, as lines of plain text.
    preview: String,
    /// Counts from 1, and grows with each edit.
    revision: u32,
    /// Why it failed, or why its outcome is unknown.
    error: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Recipient {
    name: String,
    /// From the data or from the user's own words.
    address: Option<String>,
}

impl From<segue::Action<'_>> for Action {
    fn from(action: segue::Action) -> Self {
        Self {
            id: action.id().into(),
            action_type: action.action_type().as_str(),
            kind: action.kind(),
            state: action.state().as_str(),
            target_entity: action.target().map(Into::into),
            recipients: each(action.recipients()),
            intent: action.intent().as_str(),
            specific_instructions: action.instructions(),
            time_reference: action.time_reference().map(Into::into),
            due: action.due(),
            urgency: if action.is_urgent() { "urgent" } else { "normal" },
            subject: action.subject().into(),
            body: action.body().into(),
            preview: action.preview(),
            revision: action.revision(),
            error: action.error().map(Into::into),
        }
    }
}

impl From<segue::Recipient<'_>> for Recipient {
    fn from(recipient: segue::Recipient) -> Self {
        Self { name: recipient.name().into(), address: recipient.address().map(Into::into) }
    }
}
