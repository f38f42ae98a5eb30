//! The built-in tagger, with the rules around it.

use std::sync::Arc;

use segue_core::ReferenceKind;
use segue_engine::Engine;
use segue_models::LocalTagger;

use super::{check, rewritten};
use crate::harness::Rig;

pub(super) fn engine() -> Engine {
    Rig::over(&[]).engine.with_tagger(Arc::new(LocalTagger::new()))
}

#[tokio::test]
async fn pronouns_and_omissions_are_filled_in() {
    check(
        &engine(),
        &[
            &["What is throat cancer?", "What are the symptoms?", "What are the symptoms of throat cancer?"],
            &["What is a tax code?", "How do I change it?", "How do I change a tax code?"],
            &["Tell me about Kraków.", "What is its population?", "What is Kraków's population?"],
            &["Who wrote Emma?", "> Jane Austen wrote it.", "Where was she born?", "Where was Jane Austen born?"],
            &[
                "What is parental leave?",
                "Cheers, and can it be extended?",
                "Cheers, and can parental leave be extended?",
            ],
        ],
    )
    .await;
}

#[tokio::test]
async fn a_fragment_replaces_the_part_that_it_is_like() {
    check(
        &engine(),
        &[
            &["What's the maximum memory capacity?", "And the processor?", "What's the maximum processor capacity?"],
            &["How long do I steam leeks?", "and carrots?", "How long do I steam carrots?"],
            &[
                "What does a screen repair cost for the Nova 8?",
                "And a battery swap?",
                "And a new camera?",
                "What does a new camera cost for the Nova 8?",
            ],
        ],
    )
    .await;
}

#[tokio::test]
async fn phrases_come_from_the_question_and_from_its_answer() {
    let lines =
        ["How do I check the RAID controller?", "> Look at its LED; green is normal.", "What if it's blinking amber?"];
    let resolved = rewritten(&engine(), &lines).await.resolution.resolved;
    assert!(["LED", "RAID controller", "is blinking amber"].iter().all(|part| resolved.contains(part)), "{resolved}");
}

#[tokio::test]
async fn a_return_skips_the_topic_between() {
    let lines = ["What is a combi boiler?", "How do I read a gas meter?", "Back to the boiler, is it noisy?"];
    let resolved = rewritten(&engine(), &lines).await.resolution.resolved;
    assert!(resolved.contains("combi") && !resolved.contains("meter"), "{resolved}");
}

#[tokio::test]
async fn a_topic_named_up_front_takes_the_pronouns_place() {
    let between = "How do I read a gas meter?";
    check(
        &engine(),
        &[
            &[
                "What is a combi boiler?",
                between,
                "ok back to the boiler thing, is it noisy?",
                "is the combi boiler noisy?",
            ],
            &[
                "Describe Teide.",
                "> It is a volcano.",
                between,
                "Back to the volcano. Can I climb it?",
                "Can I climb Teide?",
            ],
            &["Is Chile safe?", "What about Peru, is it cheap?", "is Peru cheap?"],
        ],
    )
    .await;
}

#[tokio::test]
async fn a_new_question_is_left_alone() {
    let engine = engine();
    for query in ["Is it possible to freeze goat milk?", "Which dog breeds are good with children?"] {
        let resolution = rewritten(&engine, &["How do I book a meeting room?", query]).await.resolution;
        assert_eq!((resolution.resolved.as_str(), resolution.references.len()), (query, 0));
    }
}

#[tokio::test]
async fn each_edit_is_a_reference() {
    let resolution = rewritten(&engine(), &["What is kefir?", "Is it safe?"]).await.resolution;
    let [reference] = &resolution.references[..] else { panic!("{resolution:?}") };
    assert_eq!((reference.text.as_str(), reference.position, reference.kind), ("it", 3, ReferenceKind::Pronoun));
    assert_eq!((reference.target.as_ref().unwrap().to_string().as_str(), reference.rule), ("kefir", "tagger"));
    assert!((0.8..1.0).contains(&resolution.confidence));
}

#[tokio::test]
async fn odd_words_do_not_stop_the_tagger() {
    let (engine, long) = (engine(), "zqx".repeat(600));
    for odd in ["Tió de Nadal", "supercalifragilistic", "İ ß 漢 👍 \u{301} \0", &long, &"xqzj ".repeat(300)] {
        let resolved = rewritten(&engine, &[odd, &format!("> {odd}"), &format!("Is it like {odd}")]).await;
        assert!(!format!("{:?}", resolved.warnings).contains("NoTagger"), "{odd}: {:?}", resolved.warnings);
    }
}
