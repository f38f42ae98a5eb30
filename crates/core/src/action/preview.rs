//! An action as the user sees it before approving it.

use super::{Action, ActionType, Brief, Due, Recipient, Urgency};
use crate::english::{listed, quoted};

impl Action {
    /// Everything that will be sent.
    pub fn preview(&self) -> String {
        let brief = &self.brief;
        let recipients = brief.recipients.iter().map(|recipient| recipient.shown(brief.action_type));
        let recipients = Some(recipients.collect::<Vec<_>>().join(", "));
        let (subject, due) = (Some(self.subject.clone()), brief.due.as_ref().map(Due::to_string));
        let mut headers = match brief.action_type {
            ActionType::Email => vec![("To", recipients), ("Subject", subject), ("For", due)],
            ActionType::Message => vec![("To", recipients), ("For", due)],
            ActionType::Task => vec![("Task", subject), ("Due", due)],
            ActionType::Meeting => {
                let when = due.map(|due| format!("{due}, for {} minutes", brief.minutes));
                vec![("Meeting", subject), ("With", recipients), ("When", when), ("Where", brief.place.clone())]
            }
        };
        headers.push(("Priority", (brief.urgency == Urgency::Urgent).then(|| "urgent".to_owned())));
        let lines = headers.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}\n", one_line(&value?))));
        format!("{}\n{}", lines.collect::<String>(), self.body).trim_end().to_owned()
    }

    /// "The email to Birch Ltd".
    pub fn name(&self) -> String {
        let Brief { action_type, recipients, .. } = &self.brief;
        let names: Vec<_> = recipients.iter().map(|recipient| recipient.name.clone()).collect();
        one_line(&match action_type {
            ActionType::Task => format!("the task {}", quoted(&self.subject)),
            ActionType::Meeting => format!("the meeting with {}", listed(&names, "and")),
            ActionType::Email | ActionType::Message => {
                format!("the {} to {}", action_type.name(), listed(&names, "and"))
            }
        })
    }
}

impl Recipient {
    fn shown(&self, action_type: ActionType) -> String {
        match &self.address {
            _ if action_type == ActionType::Message => self.name.clone(),
            Some(address) if *address == self.name => address.clone(),
            Some(address) => format!("{} <{address}>", self.name),
            None => format!("{} (no address is known)", self.name),
        }
    }
}

impl std::fmt::Display for Due {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let format = if self.has_time { "%A %-d %B %Y at %H:%M %Z" } else { "%A %-d %B %Y" };
        write!(f, "{}", self.at.strftime(format))
    }
}

/// A line break in a name must not pass for the next header.
pub fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
