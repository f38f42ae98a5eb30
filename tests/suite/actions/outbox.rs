//! The files of the default dispatcher.

use mail_parser::MessageParser;
use serde_json::Value;

use super::{SESSION, act, ends, prepare_for, serve, serve_in};
use crate::harness::{Sandbox, Server};

const SENDER: &str = "sender_name = 'Zoë Marsh'\nsender_address = 'zoe@example.com'";

/// Sends what is waiting, and gives the one file in the outbox.
fn saved(server: &Server, extension: &str) -> String {
    assert_eq!(server.sandbox().outbox(), []);
    let reply = server.say(SESSION, "send it");
    assert!(reply["reply"].as_str().unwrap().contains("saved to the local outbox and not delivered"), "{reply}");
    let [(name, content)] = &server.sandbox().outbox()[..] else { panic!("not one file") };
    assert_eq!(*name, format!("{}.{extension}", reply["action"]["id"].as_str().unwrap()));
    content.clone()
}

#[test]
fn an_email_is_what_was_previewed() {
    let server = serve(SENDER);
    let action = act(&server, "send an urgent email to Alder Joinery about the £40 déjà vu");
    let file = saved(&server, "eml");
    let mail = MessageParser::default().parse(&file).unwrap();
    assert_eq!(mail.from().unwrap().first().unwrap().name(), Some("Zoë Marsh"));
    assert_eq!(mail.to().unwrap().first().unwrap().address(), Some("alder@example.com"));
    assert_eq!(mail.subject(), action["subject"].as_str());
    assert_eq!(mail.body_text(0).unwrap().replace("\r\n", "\n").trim_end(), action["body"]);
    assert!(mail.date().is_some() && action["body"].as_str().unwrap().ends_with("Zoë Marsh"));
}

#[test]
fn no_address_is_invented() {
    let server = serve("");
    assert!(prepare_for(&server, "email", "C2")["preview"].as_str().unwrap().contains("no address is known"));
    let file = saved(&server, "eml");
    let mail = MessageParser::default().parse(&file).unwrap();
    assert!(mail.to().is_none() && mail.header("X-Segue-Unaddressed").is_some(), "{file}");
}

#[test]
fn a_line_break_in_a_name_adds_no_header_and_no_property() {
    for (action_type, extension) in [("email", "eml"), ("meeting", "ics")] {
        let server = serve(SENDER);
        let preview = prepare_for(&server, action_type, "C3")["preview"].as_str().unwrap().to_owned();
        for text in [saved(&server, extension), preview] {
            assert!(text.contains("cedar@") && !text.lines().any(|line| line.starts_with("Bcc")), "{text}");
        }
    }
}

#[test]
fn a_meeting_is_an_invitation_in_utc() {
    let server = serve(SENDER);
    act(&server, "schedule a 45 minute review with Alder Joinery on 1 April at 3pm about doors, frames; and paint");
    let file = saved(&server, "ics");
    assert!(file.split_terminator("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')), "{file}");
    let file = file.replace("\r\n ", "");
    for line in [
        "VERSION:2.0",
        "METHOD:REQUEST",
        "DTSTART:20260401T130000Z",
        "DTEND:20260401T134500Z",
        r"SUMMARY:Review with Alder Joinery: doors\, frames\; and paint",
        "ORGANIZER;CN=Zoë Marsh:mailto:zoe@example.com",
        "ATTENDEE;CN=Alder Joinery;RSVP=TRUE:mailto:alder@example.com",
    ] {
        assert!(file.lines().any(|own| own == line), "no {line} in {file}");
    }
    assert!(["\nUID:", "\nDTSTAMP:", "\nPRODID:"].iter().all(|required| file.contains(required)), "{file}");
}

#[test]
fn a_task_is_json() {
    let server = serve("");
    act(&server, "create a task to call Alder Joinery by Friday");
    let task: Value = serde_json::from_str(&saved(&server, "json")).unwrap();
    assert_eq!([&task["subject"], &task["due"]], ["Call Alder Joinery", "2026-03-13T00:00:00+01:00"]);
    assert_eq!(task["all_day"], true);
}

#[test]
fn an_outbox_that_cannot_be_written_keeps_the_draft() {
    let server = serve_in(Sandbox::new().file("state/outbox", "a file is in the way"));
    act(&server, "message the team about lunch");
    ends(&server, "send it", "failed", "cannot be written");
    std::fs::remove_file(server.sandbox().path().join("state/outbox")).unwrap();
    ends(&server, "yes", "dispatched", "");
}
