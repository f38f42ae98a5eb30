//! Records, documents and actions in one conversation.

use segue_core::search::Reflection;
use segue_core::{Status, Target};

use super::{cited, shelved};
use crate::harness::{Rig, shown_ids};

fn dealer() -> Rig {
    shelved(Rig::with_cars(), Reflection::default(), None)
}

#[tokio::test]
async fn each_question_goes_to_the_source_that_can_answer_it() {
    let dealer = dealer();
    let listed = dealer.say("BMW cars").await;
    assert!(listed.turn.retrieval.is_none());
    assert_eq!(cited(&dealer.say("How soon do refunds reach my card?").await), ["returns.md"]);
    assert_eq!(shown_ids(&dealer.say("back to the BMWs").await), shown_ids(&listed));
    assert_eq!(dealer.say("How do I tune a harp?").await.turn.resolution.status(), Status::Clarify);
}

#[tokio::test]
async fn a_reference_to_a_record_crosses_to_the_documents() {
    let dealer = dealer();
    let id = shown_ids(&dealer.say("Ford cars").await)[0].to_owned();
    let answered = dealer.say("how long does the warranty last on the first one?").await;
    assert!(
        matches!(&answered.turn.resolution.references[0].target, Some(Target::Record(record)) if record.id.as_str() == id)
    );
    assert!(answered.turn.reply.contains("3 years"), "{}", answered.turn.reply);
}

#[tokio::test]
async fn after_a_lookup_a_list_can_still_be_sorted_but_it_is_no_record() {
    let dealer = dealer();
    dealer.say("BMW cars").await;
    dealer.say("What is the store loan?").await;
    assert!(dealer.say("can I pay it over 2 years?").await.turn.retrieval.is_some());
    assert!(!shown_ids(&dealer.say("sort them by price").await).is_empty());
}

#[tokio::test]
async fn the_subject_of_an_answer_crosses_to_an_action() {
    let dealer = dealer();
    dealer.say("What is the store loan?").await;
    let prepared = dealer.say("message the team about it").await;
    assert_eq!(prepared.turn.resolution.status(), Status::Confirm);
    assert!(prepared.turn.reply.contains("store loan"), "{}", prepared.turn.reply);
}

#[tokio::test]
async fn a_draft_waits_through_a_question_and_a_bare_yes_no_longer_sends_it() {
    let dealer = dealer();
    dealer.say("message the team about the sale").await;
    assert_eq!(cited(&dealer.say("What pressure do road tyres take?").await), ["tyres.md"]);
    dealer.say("yes").await;
    assert!(dealer.sent().is_empty());
    dealer.say("send the message").await;
    assert_eq!(dealer.sent().len(), 1);
}
