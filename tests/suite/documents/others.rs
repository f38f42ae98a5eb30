//! The loop's last resorts: an LLM, and the external search.

use std::sync::{Arc, Mutex};

use segue_core::rewrite::Flaw;
use segue_core::search::{Overrides, Recommendation, Reflection, Strategy};
use segue_core::{Outcome, Status};
use segue_engine::{Request, Warning};
use segue_ports::{LlmError, MockLlm, MockWebSearch, WebError, WebResult};

use super::{cited, retrieval, shelved, shop, strategies};
use crate::harness::Rig;

const UNCOVERED: &str = "How do I tune a harp?";
const COVERED: &str = "How soon do refunds reach my card?";

/// An LLM that gives these replies and then times out, and the prompts that it got.
fn with_llm(mut rig: Rig, replies: &[&str]) -> (Rig, Arc<Mutex<Vec<String>>>) {
    let (mut llm, prompts) = (MockLlm::new(), Arc::<Mutex<Vec<String>>>::default());
    let (mut replies, log) = (replies.iter().map(ToString::to_string).collect::<Vec<_>>().into_iter(), prompts.clone());
    llm.expect_complete().returning(move |prompt| {
        log.lock().unwrap().push(prompt.user.clone());
        replies.next().ok_or(LlmError::Timeout)
    });
    rig.engine = rig.engine.with_llm(Arc::new(llm));
    (rig, prompts)
}

fn with_web(external_search: bool, calls: usize, outcome: Result<&str, &str>) -> Rig {
    let result =
        |text: &str| WebResult { title: "Strings".into(), source: "https://example.org/a".into(), text: text.into() };
    let outcome = outcome.map(|text| vec![result(text)]).map_err(|cause| WebError(cause.into()));
    let mut web = MockWebSearch::new();
    web.expect_search().times(calls).return_const(outcome);
    shelved(Rig::over(&[]), Reflection { external_search, ..Reflection::default() }, Some(Arc::new(web)))
}

#[tokio::test]
async fn an_llm_refines_with_the_named_template() {
    let (shop, prompts) = with_llm(shop(), &["mending a puncture"]);
    let reflection = Overrides { template: Some("technical".into()), ..Overrides::default() };
    let answered = shop.engine.search(&Request { reflection, ..Request::new("my wheel hisses") }, &[]).await.unwrap();
    assert_eq!((strategies(&answered).last(), cited(&answered)), (Some(&Strategy::Llm), vec!["tyres.md"]));
    assert!(prompts.lock().unwrap()[0].contains("technical terms"));
    assert_eq!(answered.warnings, [Warning::LlmFailed(LlmError::Timeout)]);
}

#[tokio::test]
async fn the_cap_ends_in_a_clarification() {
    let (shop, _) = with_llm(shop(), &["lyre tuning", "zither tuning", "lute tuning", "tyre pressure"]);
    let asked = shop.say(UNCOVERED).await;
    assert_eq!((retrieval(&asked).refinement_count(), asked.turn.resolution.status()), (3, Status::Clarify));
}

#[tokio::test]
async fn an_llm_that_repeats_a_query_is_not_searched_for() {
    let asked = with_llm(shop(), &["tune harp"]).0.say(UNCOVERED).await;
    assert!(!strategies(&asked).contains(&Strategy::Llm));
    assert_eq!(asked.warnings.last(), Some(&Warning::LlmRejected(Flaw::RepeatsEarlier)));
}

#[tokio::test]
async fn an_llm_writes_the_answer_only_from_the_passages() {
    let written = "Your refund reaches the card within 5 days [1].";
    assert_eq!(with_llm(shop(), &[written]).0.say(COVERED).await.turn.reply, written);
    for ungrounded in [
        "Refunds reach your card within 5 days.",
        "Refunds reach your card within 14 days [1].",
        "Refunds [9]",
        "Pigeons deliver golden coins [1].",
    ] {
        let answered = with_llm(shop(), &[ungrounded]).0.say(COVERED).await;
        assert_eq!(answered.turn.reply, "Refunds reach your card within 5 days. [1]");
        assert_eq!(answered.warnings.last(), Some(&Warning::LlmRejected(Flaw::IsUngrounded)), "{ungrounded}");
    }
}

#[tokio::test]
async fn external_results_are_merged_and_marked() {
    let answered =
        with_web(true, 1, Ok("Tune a harp from its middle string.")).say("How do I tune a harp string weekly?").await;
    assert_eq!(
        (retrieval(&answered).recommendation, cited(&answered)[0]),
        (Recommendation::External, "https://example.org/a")
    );
    let Some(Outcome::Passages(found)) = &answered.turn.result else { panic!() };
    assert_eq!(found.hits.iter().map(|hit| hit.is_external).collect::<Vec<_>>(), [true, false]);
    assert!(answered.turn.reply.contains("external search"));
}

#[tokio::test]
async fn an_outage_or_useless_results_fall_back_to_clarifying() {
    let asked = with_web(true, 1, Err("it could not be reached")).say(UNCOVERED).await;
    assert!(matches!(
        (asked.turn.resolution.status(), &asked.warnings[..]),
        (Status::Clarify, [.., Warning::WebFailed(_)])
    ));
    assert_eq!(
        with_web(true, 1, Ok("Buy cheap shoes.")).say(UNCOVERED).await.turn.resolution.status(),
        Status::Clarify
    );
}

#[tokio::test]
async fn nothing_goes_outside_unless_it_is_on_allowed_and_needed() {
    for (is_on, asked_for, query) in
        [(false, true, UNCOVERED), (true, false, UNCOVERED), (true, true, COVERED), (true, true, "How do I apply?")]
    {
        let reflection = Overrides { external_search: Some(asked_for), ..Overrides::default() };
        let answered =
            with_web(is_on, 0, Ok("")).engine.search(&Request { reflection, ..Request::new(query) }, &[]).await;
        assert!(!strategies(&answered.unwrap()).contains(&Strategy::External));
    }
}
