use segue_adapters::snapshot;
use segue_core::{Decision, Reason, Status};

use super::{cited, options, shop};

#[tokio::test]
async fn the_answer_is_the_sentence_that_answers_with_its_citation() {
    let answered = shop().say("How soon do refunds reach my card?").await;
    assert_eq!(answered.turn.reply, "Refunds reach your card within 5 days. [1]");
    assert_eq!(cited(&answered), ["returns.md"]);
    assert!(answered.turn.resolution.is_unchanged());
}

#[tokio::test]
async fn a_procedure_is_kept_whole() {
    let reply = shop().say("How do I mend a puncture?").await.turn.reply;
    assert!(reply.contains("1. Lever the tyre off.\n2. Glue the patch on.\n3. Pump it up."), "{reply}");
}

#[tokio::test]
async fn a_follow_up_survives_small_talk() {
    let shop = shop();
    shop.say("What is the store loan?").await;
    assert_eq!(shop.say("great, thanks").await.turn.resolution.status(), Status::Acknowledged);
    let answered = shop.say("does it have interest?").await;
    assert!(answered.turn.resolution.resolved.contains("store loan"), "{}", answered.turn.resolution.resolved);
    assert_eq!(cited(&answered), ["finance.md"]);
}

#[tokio::test]
async fn undo_is_not_searched_for() {
    assert_eq!(shop().say("undo").await.turn.reply, "There is nothing to undo.");
}

#[tokio::test]
async fn words_of_a_rejected_passage_are_not_said_to_be_absent() {
    let shop = shop();
    shop.say("How soon do refunds reach my card?").await;
    let reply = shop.say("that's not it").await.turn.reply;
    assert!(!reply.contains("nothing in the documents about"), "{reply}");
}

#[tokio::test]
async fn only_the_command_itself_starts_over() {
    let shop = shop();
    for (said, starts_over) in
        [("thanks, that is very clear", false), ("how do I reset it?", false), ("ok, start over", true)]
    {
        assert_eq!(shop.say(said).await.turn.resolution.decision == Decision::StartOver, starts_over, "{said}");
    }
}

#[tokio::test]
async fn a_vague_question_offers_what_it_could_be_about_and_resumes() {
    for answer in ["the club membership", "club membership", "for club membership"] {
        let shop = shop();
        let asked = shop.say("How do I apply?").await;
        assert_eq!(asked.turn.resolution.clarification().unwrap().reason, Reason::Ambiguous);
        assert!(["a store loan", "club membership"].iter().all(|it| options(&asked).contains(it)));
        let answered = shop.say(answer).await;
        assert!(answered.turn.resolution.resolved.starts_with("How do I apply for"), "{answer}");
        assert_eq!(cited(&answered), ["club.md"], "{answer}");
    }
}

#[tokio::test]
async fn an_option_is_chosen_by_its_place_and_dropped_by_a_new_question() {
    let shop = shop();
    let second = options(&shop.say("How do I apply?").await)[1].to_owned();
    assert_eq!(shop.say("the second one").await.turn.resolution.resolved, format!("How do I apply for {second}?"));

    shop.say("start over").await;
    shop.say("How do I apply?").await;
    assert_eq!(cited(&shop.say("What pressure do road tyres take?").await), ["tyres.md"]);
}

#[tokio::test]
async fn what_is_not_there_is_admitted() {
    let asked = shop().say("How do I tune a harp?").await;
    assert_eq!(asked.turn.resolution.clarification().unwrap().reason, Reason::OutOfScope);
    assert!(asked.turn.reply.contains("harp") && cited(&asked).is_empty(), "{}", asked.turn.reply);
}

#[tokio::test]
async fn a_situation_keeps_favouring_its_variant_until_another_replaces_it() {
    let shop = shop();
    assert_eq!(shop.say("I'm in Canada").await.turn.resolution.status(), Status::Acknowledged);
    shop.say("What pressure do road tyres take?").await;
    assert_eq!(cited(&shop.say("What does shipping a parcel cost?").await), ["shipping-canada.md"]);
    assert_eq!(cited(&shop.say("actually I live in Ireland").await), ["shipping-ireland.md"]);
}

#[tokio::test]
async fn a_rejection_tries_again_without_those_passages() {
    let shop = shop();
    let first = shop.say("What does shipping a parcel cost?").await;
    let second = shop.say("no, that's not it").await;
    assert!(cited(&second)[0].starts_with("shipping") && cited(&second) != cited(&first));
    assert!(cited(&shop.say("that's not it either").await).iter().all(|it| !it.starts_with("shipping")));
    assert_eq!(cited(&shop.say("What does shipping a parcel cost?").await), cited(&first));
}

#[tokio::test]
async fn what_is_remembered_of_documents_is_stored() {
    let shop = shop();
    shop.say("I'm in Canada. What does shipping a parcel cost?").await;
    shop.say("that's not it").await;
    shop.say("How do I tune a harp?").await;
    let session = shop.stored().unwrap();
    assert_eq!(session.state.study.situation["place"], "Canada");
    assert_eq!(snapshot::restore(snapshot::export(&session)).unwrap().state, session.state);
}
