//! The stored form of what an action is to be.

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use segue_core as domain;
use serde::{Deserialize, Serialize};

use super::value::Entity;
use super::{each, stored_enum};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Brief {
    action_type: ActionType,
    purpose: Purpose,
    urgency: Urgency,
    target: Option<Entity>,
    recipients: Vec<Recipient>,
    topic: Option<String>,
    heading: Option<String>,
    occasion: Option<String>,
    about: Vec<Entity>,
    instructions: Vec<Instruction>,
    time_reference: Option<String>,
    due: Option<Due>,
    minutes: u32,
    place: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Recipient {
    name: String,
    contact: Option<String>,
    address: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Instruction {
    said: String,
    sentence: String,
}

/// In parts, because a zoned time in one string cannot be read once its zone's rules have changed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Due {
    at: Timestamp,
    zone: Option<String>,
    offset_seconds: i32,
    has_time: bool,
}

stored_enum!(domain::ActionType { Email, Task, Meeting, Message });
stored_enum!(domain::Purpose { FollowUp, Reminder, StatusUpdate, Custom });
stored_enum!(domain::Urgency { Normal, Urgent });

impl From<&domain::Brief> for Brief {
    fn from(brief: &domain::Brief) -> Self {
        let recipient = |domain::Recipient { name, contact, address }| Recipient { name, contact, address };
        let instruction = |domain::Instruction { said, sentence }| Instruction { said, sentence };
        let brief = brief.clone();
        Self {
            action_type: brief.action_type.into(),
            purpose: brief.purpose.into(),
            urgency: brief.urgency.into(),
            target: brief.target.as_ref().map(Into::into),
            recipients: brief.recipients.into_iter().map(recipient).collect(),
            topic: brief.topic,
            heading: brief.heading,
            occasion: brief.occasion,
            about: each(&brief.about),
            instructions: brief.instructions.into_iter().map(instruction).collect(),
            time_reference: brief.time_reference,
            due: brief.due.map(Into::into),
            minutes: brief.minutes,
            place: brief.place,
        }
    }
}

impl From<Brief> for domain::Brief {
    fn from(brief: Brief) -> Self {
        let recipient = |Recipient { name, contact, address }| domain::Recipient { name, contact, address };
        let instruction = |Instruction { said, sentence }| domain::Instruction { said, sentence };
        Self {
            action_type: brief.action_type.into(),
            purpose: brief.purpose.into(),
            urgency: brief.urgency.into(),
            target: brief.target.map(Into::into),
            recipients: brief.recipients.into_iter().map(recipient).collect(),
            topic: brief.topic,
            heading: brief.heading,
            occasion: brief.occasion,
            about: each(brief.about),
            instructions: brief.instructions.into_iter().map(instruction).collect(),
            time_reference: brief.time_reference,
            due: brief.due.map(Into::into),
            minutes: brief.minutes,
            place: brief.place,
        }
    }
}

impl From<domain::Due> for Due {
    fn from(domain::Due { at, has_time }: domain::Due) -> Self {
        let zone = at.time_zone().iana_name().map(str::to_owned);
        Self { at: at.timestamp(), zone, offset_seconds: at.offset().seconds(), has_time }
    }
}

impl From<Due> for domain::Due {
    fn from(due: Due) -> Self {
        let fixed = || TimeZone::fixed(Offset::from_seconds(due.offset_seconds).unwrap_or(Offset::UTC));
        let zone = due.zone.as_ref().and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(fixed);
        Self { at: due.at.to_zoned_datetime(zone), has_time: due.has_time }
    }
}
