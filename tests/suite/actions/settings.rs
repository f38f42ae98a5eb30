//! Templates, and settings that cannot work.

use super::{CLIENTS, act, serve_in};
use crate::harness::Sandbox;

#[test]
fn a_users_template_overrides_one_part() {
    let template = "[email.reminder]\nbody = 'Dear {{ name }} of {{ record.city }}: {{ topic }}'";
    let server = serve_in(Sandbox::new().file("own.toml", template).variable("SEGUE_TEMPLATES", "own.toml"));
    let action = act(&server, "remind Alder Joinery about the {{ 1 + 1 }} keys");
    assert_eq!(action["body"], "Dear Alder Joinery of Leeds: the {{ 1 + 1 }} keys");
    assert_eq!(action["subject"], "Reminder: the {{ 1 + 1 }} keys");
}

#[test]
fn a_template_that_cannot_be_filled_gives_way_and_says_so() {
    let sandbox =
        Sandbox::new().file("own.toml", "[email.custom]\nbody = '{{ record.phone }}'").file("clients.csv", CLIENTS);
    let run =
        sandbox.run(&["chat", "--data", "clients.csv", "--templates", "own.toml"], "email Alder Joinery about keys");
    assert!(
        run.stdout.contains("so I used the built-in one") && run.stdout.contains("\n│ Hello Alder Joinery,\n"),
        "{run:?}"
    );
}

#[test]
fn what_cannot_work_stops_the_start_and_shows_no_secret() {
    let smtp = "email_dispatcher = 'smtp'\nsender_address = 'a@example.com'\nsmtp_url";
    for (settings, template, cause) in [
        ("templates = 'own.toml'", "[email.thanks]\nbody = 'x'", "own.toml: [email.thanks] must be"),
        ("templates = 'own.toml'", "[task.custom]\nbody = '{{ nmae }}'", "uses \"nmae\""),
        ("templates = 'own.toml'", "[task.custom]\nbody = '{% if %}'", "task.custom.body"),
        ("email_dispatcher = 'smtp'", "", "email_dispatcher: smtp_url is not set"),
        (&format!("{smtp} = 'imap://me:hush@example.com'"), "", "starts with smtp://"),
        (&format!("{smtp} = 'smtp://me:hush@example.com?tls=off'"), "", "without TLS"),
        ("task_dispatcher = 'asana'\nasana_token = 'hush'", "", "asana_project"),
        ("message_dispatcher = 'slack'\nslack_webhook_url = 'http://example.com/hush'", "", "must use https"),
        ("task_dispatcher = 'webhook'\nwebhook_secret = 'whsec_hush!'", "", "webhook_url is not set"),
    ] {
        let run = Sandbox::new().file("segue.toml", settings).file("own.toml", template).run(&["chat"], "");
        assert!(run.stderr.starts_with("error[invalid_settings]") && run.stderr.contains(cause), "{run:?}");
        assert!(!run.succeeded && !run.stderr.contains("hush"), "{run:?}");
    }
}
