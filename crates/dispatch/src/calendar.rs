//! A meeting as an iCalendar event (RFC 5545).

use icalendar::{Calendar, Component, Event, EventLike, Property};
use jiff::{SignedDuration, Timestamp};
use segue_core::{Action, Urgency, is_address, one_line};

use crate::config::Sender;

/// It is an invitation (RFC 5546) where there is both an organiser and someone to invite.
pub fn event(action: &Action, sender: &Sender) -> Result<String, String> {
    let brief = &action.brief;
    let start = brief.due.as_ref().ok_or("the meeting has no time")?.at.timestamp();
    let end = start.checked_add(SignedDuration::from_mins(brief.minutes.into())).map_err(|error| error.to_string())?;

    let mut event = Event::new();
    event.uid(action.id.as_str()).summary(&one_line(&action.subject));
    event.add_property("DTSTART", in_utc(start)).add_property("DTEND", in_utc(end));
    if !action.body.is_empty() {
        event.description(&action.body.replace(|c: char| c.is_control() && c != '\n', " "));
    }
    if let Some(place) = &brief.place {
        event.location(&one_line(place));
    }
    if brief.urgency == Urgency::Urgent {
        event.priority(1);
    }
    let attendees = brief.recipients.iter().filter_map(|one| person("ATTENDEE", Some(&one.name), one.address.as_ref()));
    let attendees: Vec<_> = attendees.collect();
    let organiser = person("ORGANIZER", sender.name.as_ref(), sender.address.as_ref());

    let mut calendar = Calendar::empty();
    calendar.append_property(("VERSION", "2.0")).append_property(("PRODID", "-//Segue//Segue//EN"));
    if let Some(organiser) = organiser.filter(|_| !attendees.is_empty()) {
        calendar.append_property(("METHOD", "REQUEST"));
        event.append_property(organiser);
    }
    for mut attendee in attendees {
        event.append_multi_property(attendee.add_parameter("RSVP", "TRUE").done());
    }
    Ok(calendar.push(event.done()).to_string())
}

fn person(role: &str, name: Option<&String>, address: Option<&String>) -> Option<Property> {
    let mut person = Property::new(role, format!("mailto:{}", address.filter(|address| is_address(address))?));
    if let Some(name) = name {
        // A parameter has no escape for a quotation mark or a line break.
        person.add_parameter("CN", &one_line(name).replace('"', "'"));
    }
    Some(person)
}

fn in_utc(moment: Timestamp) -> String {
    moment.strftime("%Y%m%dT%H%M%SZ").to_string()
}
