//! An action as JSON, for the outbox and for webhooks. Other programs read it, so fields are only ever added.

use segue_core::{Action, Due, Recipient};
use serde_json::{Value, json};

pub fn of(action: &Action) -> Value {
    let brief = &action.brief;
    let target = brief.target.as_ref();
    let recipient = |recipient: &Recipient| json!({"name": recipient.name, "address": recipient.address});
    let is_meeting = brief.action_type == segue_core::ActionType::Meeting;
    json!({
        "id": action.id.as_str(),
        "revision": action.revision,
        "action_type": brief.action_type.name(),
        "kind": brief.action_type.kind(),
        "intent": brief.purpose.name(),
        "urgency": brief.urgency.name(),
        "target_entity": target.map(|one| json!({"id": one.id.as_str(), "type": one.class.as_str(), "label": one.label})),
        "recipients": Value::from_iter(brief.recipients.iter().map(recipient)),
        "subject": action.subject,
        "body": action.body,
        "due": brief.due.as_ref().map(Due::rfc_3339),
        "all_day": brief.due.as_ref().map(|due| !due.has_time),
        "minutes": is_meeting.then_some(brief.minutes),
        "place": brief.place,
    })
}
