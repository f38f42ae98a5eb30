//! When an action is due, by the user's own clock.

use segue_engine::Request;

use super::{CLIENTS, only_action};
use crate::harness::Rig;

/// Said on Wednesday 11 March 2026 at 10:00 UTC. Gives the due time and the reply.
async fn due_after(zone: &str, turns: &[&str]) -> (String, String) {
    let (rig, mut last) = (Rig::over(&[("clients", CLIENTS)]), None);
    for said in turns {
        let request =
            Request { now: Some("2026-03-11T10:00:00Z".into()), timezone: Some(zone.into()), ..Request::new(*said) };
        last = Some(rig.engine.take_turn(&rig.id, &request).await.unwrap());
    }
    let last = last.unwrap();
    (only_action(&last).brief.due.as_ref().map(|due| due.rfc_3339()).unwrap_or_default(), last.turn.reply)
}

async fn meeting(zone: &str, when: &str) -> (String, String) {
    due_after(zone, &[&format!("schedule a meeting with Alder Joinery {when}")]).await
}

#[tokio::test]
async fn days_and_times_are_read_in_many_forms() {
    for (when, due) in [
        ("on Friday at 3pm", "03-13T15:00"),
        ("on Wednesday at 9:30", "03-18T09:30"),
        ("next week", "03-16T10:00"),
        ("Tuesday next week at noon", "03-17T12:00"),
        ("tomorrow afternoon", "03-12T14:00"),
        ("on the third", "04-03T10:00"),
        ("on 2 April at half past two", "04-02T14:30"),
        ("in two hours", "03-11T12:00"),
        ("in 3 working days", "03-16T10:00"),
        ("tomorrow from 2 to 3pm", "03-12T14:00"),
        ("at the end of the month", "03-31T10:00"),
    ] {
        assert_eq!(meeting("UTC", when).await.0, format!("2026-{due}:00+00:00"), "{when}");
    }
}

#[tokio::test]
async fn moving_the_day_keeps_the_time_across_a_change_of_the_clocks() {
    let turns = ["schedule a meeting with Alder Joinery on 27 March at 3pm", "move it to 30 March", "an hour later"];
    assert_eq!(due_after("Europe/London", &turns[..1]).await.0, "2026-03-27T15:00:00+00:00");
    assert_eq!(due_after("Europe/London", &turns[..2]).await.0, "2026-03-30T15:00:00+01:00");
    assert_eq!(due_after("Europe/London", &turns).await.0, "2026-03-30T16:00:00+01:00");
}

#[tokio::test]
async fn tomorrow_is_the_users_own_and_a_named_zone_wins() {
    assert_eq!(meeting("Pacific/Kiritimati", "tomorrow at 9am").await.0, "2026-03-13T09:00:00+14:00");
    assert_eq!(meeting("UTC", "on Friday at 9am New York time").await.0, "2026-03-13T09:00:00-04:00");
}

#[tokio::test]
async fn a_time_that_is_skipped_repeated_or_impossible_is_remarked_on() {
    for (when, due, remark) in [
        ("on 29 March at 1:30am", "2026-03-29T02:30:00+01:00", "clocks go forward"),
        ("on 25 October at 1:30am", "2026-10-25T01:30:00+01:00", "clocks go back"),
        ("on Monday 7 April", "2026-04-07T10:00:00+01:00", "a Tuesday, not a Monday"),
        ("on 31 April", "2026-03-12T10:00:00+00:00", "not in the calendar"),
    ] {
        let found = meeting("Europe/London", when).await;
        assert!(found.0 == due && found.1.contains(remark), "{when}: {found:?}");
    }
}
