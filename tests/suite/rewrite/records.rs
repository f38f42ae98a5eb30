//! The LLM behind a conversation over records.

use std::sync::Arc;

use segue_core::rewrite::Flaw;
use segue_core::{Policy, Status};
use segue_engine::Warning;
use segue_ports::{LlmError, MockLlm, Prompt};

use super::ladder::llm;
use crate::harness::{Rig, shown_ids};

const FRENCH: &str = "et les voitures de chez Ford ?";

fn with(llm: Arc<MockLlm>) -> Rig {
    let mut rig = Rig::with_cars();
    rig.engine = rig.engine.with_llm(llm);
    rig
}

#[tokio::test]
async fn a_sure_turn_and_a_choice_for_the_user_are_not_put_to_it() {
    let rig = with(llm(0, Ok("")));
    rig.say("BMWs").await;
    for query in ["cheaper ones", "the ninth one", "thanks"] {
        assert_eq!(rig.say(query).await.warnings, [], "{query}");
    }
}

#[tokio::test]
async fn its_words_are_read_by_the_same_parser() {
    let mut llm = MockLlm::new();
    let has_graph =
        |prompt: &Prompt| prompt.user.contains("Records under discussion") && prompt.user.contains("make: BMW");
    llm.expect_complete().times(1).withf(has_graph).return_const(Ok("Show me Ford cars".to_owned()));
    let rig = with(Arc::new(llm));
    rig.say("BMWs").await;
    rig.say("the first one").await;

    let answered = rig.say("hmm, those doohickeys but Ford").await;
    assert_eq!(answered.warnings, []);
    assert_eq!(shown_ids(&answered), shown_ids(&Rig::with_cars().say("Fords").await));
    let resolution = answered.turn.resolution;
    assert_eq!((resolution.original.as_str(), resolution.basis.is_by_llm), ("hmm, those doohickeys but Ford", true));
    assert!((0.5..=Policy::default().accept_confidence).contains(&resolution.confidence));
}

#[tokio::test]
async fn it_cannot_make_an_unknown_wish_vanish() {
    let rig = with(llm(1, Ok("Show me BMW cars")));
    rig.say("BMWs").await;
    let answered = rig.say("with a trampoline").await;
    assert_eq!(answered.turn.resolution.ignored, ["trampoline"]);
    assert_eq!(answered.warnings, [Warning::LlmRejected(Flaw::DropsWords)]);
}

#[tokio::test]
async fn it_cannot_approve_a_draft() {
    let mut rig = Rig::over(&[("clients", "name,email\nAlder Joinery,a@example.com\nBirch Bakery,b@example.com\n")]);
    rig.engine = rig.engine.with_llm(llm(1, Ok("send it")));
    assert_eq!(rig.say("email Birch Bakery about prices").await.turn.resolution.status(), Status::Confirm);
    assert!(!rig.say("what of those doodads").await.turn.resolution.basis.is_by_llm);
    assert_eq!(rig.sent(), []);
}

#[tokio::test]
async fn when_it_fails_the_turn_goes_on() {
    let answered = with(llm(1, Err(LlmError::CircuitOpen))).say(FRENCH).await;
    assert!(answered.warnings.contains(&Warning::LlmFailed(LlmError::CircuitOpen)));
}
