//! With no tagger, so that a case that needs one fails with a warning.

use segue_core::{Reason, ReferenceKind};

use super::{check, rewritten};
use crate::harness::Rig;

const PLANS: [&str; 2] = [
    "What are the hosting plans?",
    "> We have three:\n1. **Lite** - $4 a month, 50 GB\n2. **Team** - $12 a month, 2 TB\n3. **Max** - $30 a month, 500 GB",
];

async fn rules(cases: &[&[&str]]) {
    check(&Rig::over(&[]).engine, cases).await;
}

#[tokio::test]
async fn small_talk_and_complete_questions_are_left_byte_for_byte() {
    for query in ["great,  cheers", "Thanks, that fixed it!", "ok", "hang on a sec", "👍", "Who was  Ada Lovelace? "]
    {
        let resolution = rewritten(&Rig::over(&[]).engine, &[PLANS[0], PLANS[1], query]).await.resolution;
        assert_eq!((resolution.resolved.as_str(), resolution.confidence), (query, 1.0));
    }
}

#[tokio::test]
async fn an_opening_question_is_not_asked_about() {
    for query in ["Is it possible to freeze milk?", "What is kefir and why is it sour?", "Who was the first astronaut?"]
    {
        let resolution = rewritten(&Rig::over(&[]).engine, &[query]).await.resolution;
        assert_eq!((resolution.resolved.as_str(), resolution.clarification()), (query, None));
    }
}

#[tokio::test]
async fn a_place_picks_from_the_list() {
    let [asked, answer] = PLANS;
    rules(&[
        &[asked, answer, "Is the second one refundable?", "Is the Team hosting plan refundable?"],
        &[asked, answer, "thanks", "> You're welcome.", "tell me about #3", "tell me about the Max hosting plan"],
        &[asked, answer, "Compare the first two", "Compare the Lite and Team hosting plans"],
        &[asked, answer, "Is the last one taxed?", "> No.", "And the first?", "Is the Lite hosting plan taxed?"],
        &["What can I drink?", "> Try kefir or kombucha.", "Is the latter sweet?", "Is kombucha sweet?"],
        &[
            "Explain the power redundancy modes.",
            "> Three: Grid, Power Supply and No Redundancy.",
            "What about the second one?",
            "What about the Power Supply redundancy mode?",
        ],
        &["Explain the tax bands.", "What about the second one?", "What about the second tax band?"],
    ])
    .await;
}

#[tokio::test]
async fn a_place_past_the_end_is_asked_about() {
    let resolution =
        rewritten(&Rig::over(&[]).engine, &[PLANS[0], PLANS[1], "Is the fifth one free?"]).await.resolution;
    let asking = resolution.clarification().unwrap();
    let options: Vec<_> = asking.options.iter().map(|option| option.label.as_str()).collect();
    assert_eq!((asking.reason, options), (Reason::PastTheEnd, vec!["Lite", "Team", "Max"]));
    assert_eq!(resolution.references[0].target, None);
}

#[tokio::test]
async fn a_comparative_weighs_the_quantities_in_one_unit() {
    let [asked, answer] = PLANS;
    rules(&[
        &[asked, answer, "How do I get the cheapest one?", "How do I get the Lite hosting plan?"],
        &[asked, answer, "Is the biggest plan backed up?", "Is the Team hosting plan backed up?"],
        &[
            "Tell me about the network ports.",
            "> 4x 1GbE and 2x 25GbE SFP28.",
            "How do I configure the faster ones?",
            "How do I configure the 25GbE SFP28 network ports?",
        ],
        &[
            "Which trains go to Porto?",
            "> The Regional takes 4 hours, while the Alfa takes 150 minutes.",
            "Can I book the quicker one?",
            "Can I book the Alfa train?",
        ],
    ])
    .await;
}

#[tokio::test]
async fn a_fragment_replaces_the_part_with_its_form() {
    rules(&[
        &["What is the VAT rate in Spain?", "and in Norway?", "What about Chile?", "What is the VAT rate in Chile?"],
        &["When do you close on Saturday?", "> At five.", "Sunday?", "When do you close on Sunday?"],
        &["Can I cancel the monthly plan?", "And the annual plan?", "Can I cancel the annual plan?"],
        &["What was our revenue in 2022?", "same for 2023", "What was our revenue in 2023?"],
    ])
    .await;
}

#[tokio::test]
async fn a_correction_adds_or_replaces() {
    rules(&[
        &["What are the shipping fees?", "sorry, for orders abroad", "What are the shipping fees for orders abroad?"],
        &["Is there a table for 4?", "sorry, for 6", "Is there a table for 6?"],
        &["When is the outbound flight?", "inbound, not outbound", "When is the inbound flight?"],
    ])
    .await;
}

#[tokio::test]
async fn an_answer_completes_the_question_that_was_waiting() {
    rules(&[
        &["How do I block my card?", "> Which card, debit or credit?", "debit", "How do I block my debit card?"],
        &["What is the deadline?", "> Do you mean taxes or grants?", "the second", "What is the deadline for grants?"],
        &["What is the fee?", "> Do you mean the annual fee?", "yes", "What is the annual fee?"],
        &["What is the fee?", "> It is $5. Anything else?", "no thanks", "no thanks"],
    ])
    .await;
}

#[tokio::test]
async fn a_reference_has_a_span_in_characters() {
    let resolved = rewritten(&Rig::over(&[]).engine, &[PLANS[0], PLANS[1], "Café: is the second one free?"]).await;
    let [reference] = &resolved.resolution.references[..] else { panic!("{:?}", resolved.resolution) };
    assert_eq!((reference.text.as_str(), reference.position, reference.length), ("the second one", 9, 14));
    assert_eq!(
        (reference.kind, reference.target.as_ref().unwrap().to_string()),
        (ReferenceKind::Anaphoric, "Team".into())
    );
}
