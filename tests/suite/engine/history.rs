//! Which records a caller's history is read against, and how much of it is kept.

use segue_core::{Policy, Value};
use segue_engine::{EngineError, Request, Resolved, Warning};
use segue_ports::{Message, Role, ShownResult};

use crate::harness::{Rig, shown_ids};

fn user(content: &str) -> Message {
    Message { role: Role::User, content: content.into(), results: None, total: None, filters: None }
}

/// An answer that showed records with these ids and prices.
fn showed(records: &[(&str, f64)]) -> Message {
    let result = |&(id, price): &(&str, f64)| ShownResult {
        id: id.into(),
        label: None,
        fields: vec![("price".into(), Value::Number(price))],
    };
    Message { role: Role::Assistant, results: Some(records.iter().map(result).collect()), ..user("") }
}

async fn resolve(rig: &Rig, history: Vec<Message>, query: &str) -> Resolved {
    rig.engine.resolve(&Request::new(query), None, history).await.unwrap()
}

fn target(resolved: &Resolved) -> String {
    let target = resolved.resolution.references.first().and_then(|reference| reference.target.as_ref());
    target.unwrap_or_else(|| panic!("no target in {:#?}", resolved.resolution)).to_string()
}

#[tokio::test]
async fn resolving_saves_nothing() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    let reader = rig.expecting(|mocks| {
        mocks.sessions.expect_save().never();
    });
    let resolved = reader.engine.resolve(&Request::new("the third one"), Some(&rig.id), Vec::new()).await.unwrap();
    assert_eq!(target(&resolved), "C03");
}

#[tokio::test]
async fn results_that_are_loaded_records_need_no_sample() {
    let rig = Rig::with_cars().expecting(|mocks| {
        mocks.indexer.expect_index().never();
    });
    let history = vec![user("cars"), showed(&[("C09", 5400.0), ("C04", 45000.0)])];
    assert_eq!(target(&resolve(&rig, history, "the BMW").await), "C04");
}

#[tokio::test]
async fn results_that_only_share_ids_with_loaded_records_are_the_caller_s_own() {
    let history = vec![user("cars"), showed(&[("C09", 3.0), ("C04", 2.0)])];
    let resolved = resolve(&Rig::with_cars(), history, "cheaper than the first one").await;
    assert_eq!(resolved.set.unwrap().filters().0[0].value, Value::Number(3.0));
}

#[tokio::test]
async fn a_history_of_words_alone_is_answered_from_the_loaded_data() {
    assert_eq!(target(&resolve(&Rig::with_cars(), vec![user("Fords")], "the last one").await), "C11");
}

#[tokio::test]
async fn ids_come_back_exactly_as_the_caller_gave_them() {
    for ids in [["007", "7"], ["ab", "AB"], ["x", " y "], ["NULL", "n/a"], ["a|b", "c|d"]] {
        let history = vec![showed(&[(ids[0], 1.0), (ids[1], 2.0)])];
        assert_eq!(target(&resolve(&Rig::over(&[]), history.clone(), "the first one").await), ids[0]);
        assert_eq!(target(&resolve(&Rig::over(&[]), history, "the second one").await), ids[1]);
    }
}

#[tokio::test]
async fn a_turn_sees_appended_messages_and_takes_them_in() {
    let rig = Rig::with_cars();
    rig.engine.append(&rig.id, vec![user("cars"), showed(&[("C09", 5400.0), ("C04", 45000.0)])]).await.unwrap();
    assert_eq!(shown_ids(&rig.say("the second one").await), ["C04"]);
    assert_eq!(rig.stored().unwrap().messages, []);
}

#[tokio::test]
async fn a_turn_warns_of_messages_about_other_data() {
    let rig = Rig::with_cars();
    rig.engine.append(&rig.id, vec![user("hats"), showed(&[("H1", 9.0)])]).await.unwrap();
    assert_eq!(rig.say("BMWs").await.warnings, [Warning::ForeignMessages]);
    assert_eq!(rig.say("Fords").await.warnings, []);
}

#[tokio::test]
async fn a_session_keeps_only_its_latest_exchanges() {
    let rig = Rig::over(&[]);
    for turn in 0..50 {
        rig.engine.append(&rig.id, vec![user(&turn.to_string()), showed(&[])]).await.unwrap();
    }
    let kept = rig.stored().unwrap().messages;
    assert_eq!((kept.len(), kept[0].content.as_str()), (2 * Policy::default().history_turns, "30"));

    rig.engine.append(&rig.id, vec![user(&"x".repeat(100_000)); 3]).await.unwrap();
    assert_eq!(rig.stored().unwrap().messages.len(), 2);
}

#[tokio::test]
async fn one_message_out_of_bounds_refuses_the_batch() {
    let rig = Rig::over(&[]);
    let fields = (0..300).map(|column| (column.to_string(), Value::Null)).collect();
    let too_wide = Message { results: Some(vec![ShownResult { id: "a".into(), label: None, fields }]), ..user("") };
    for bad in [showed(&[("a", 1.0); 201]), showed(&[(" ", 1.0)]), user(&"x".repeat(300_000)), too_wide] {
        let outcome = rig.engine.append(&rig.id, vec![user("fine"), bad]).await;
        assert!(matches!(outcome, Err(EngineError::InvalidHistory(problem)) if problem.starts_with("message 2 ")));
    }
    assert_eq!(rig.stored(), None);
}
