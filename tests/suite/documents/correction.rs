//! The loop, as far as it runs locally.

use std::collections::HashSet;

use segue_core::Status;
use segue_core::search::{Overrides, Quality, Recommendation, Strategy};
use segue_engine::{Answered, EngineError, Request};

use super::{cited, options, retrieval, shop, strategies};

const WEAK: &str = "when is my reimbursement?";
const HOPELESS: &str = "Is there a fee to fix a harp with a broken string?";

async fn ask(query: &str, reflection: Overrides) -> Answered {
    shop().engine.search(&Request { reflection, ..Request::new(query) }, &[]).await.unwrap()
}

#[tokio::test]
async fn a_weak_search_is_refined_and_then_answered() {
    for (query, better, document) in [
        (WEAK, "refund", "returns.md"),
        ("what is an RMA?", "return merchandise authorisation", "returns.md"),
        ("punctrue", "puncture", "tyres.md"),
    ] {
        let answered = ask(query, Overrides::default()).await;
        let (retrieval, resolution) = (retrieval(&answered), &answered.turn.resolution);
        assert_eq!(retrieval.attempts[0].verdict.quality, Quality::Poor, "{query}");
        assert!(retrieval.attempts[retrieval.kept].wording.question.contains(better), "{retrieval:?}");
        assert_eq!((cited(&answered), retrieval.recommendation), (vec![document], Recommendation::Answer));
        assert!(resolution.is_unchanged());
    }
}

#[tokio::test]
async fn a_good_search_is_not_refined() {
    assert_eq!(strategies(&ask("What pressure do road tyres take?", Overrides::default()).await), [Strategy::Original]);
}

#[tokio::test]
async fn no_query_is_repeated_and_no_worse_one_is_kept() {
    let asked = ask(HOPELESS, Overrides { max_refinement_attempts: Some(50), ..Overrides::default() }).await;
    let retrieval = retrieval(&asked);
    let queries: HashSet<_> = retrieval.attempts.iter().map(|attempt| attempt.wording.query()).collect();
    assert!((2..=4).contains(&queries.len()) && queries.len() == retrieval.attempts.len(), "{queries:?}");
    assert!(retrieval.attempts[retrieval.kept].verdict.chance >= retrieval.attempts[0].verdict.chance);
    assert_eq!(asked.turn.resolution.status(), Status::Clarify);
}

#[tokio::test]
async fn refinement_can_be_turned_off() {
    for off in [
        Overrides { auto_refine: Some(false), ..Overrides::default() },
        Overrides { max_refinement_attempts: Some(0), ..Overrides::default() },
    ] {
        let asked = ask(WEAK, off).await;
        assert_eq!(
            (strategies(&asked), retrieval(&asked).recommendation),
            (vec![Strategy::Original], Recommendation::Refine)
        );
        assert_eq!(asked.turn.resolution.status(), Status::Clarify);
    }
}

#[tokio::test]
async fn asking_back_can_be_turned_off() {
    let answered = ask(HOPELESS, Overrides { auto_clarify: Some(false), ..Overrides::default() }).await;
    assert_eq!(
        (answered.turn.resolution.status(), retrieval(&answered).recommendation),
        (Status::Answered, Recommendation::Clarify)
    );
    assert!(answered.turn.reply.starts_with("Nothing") && cited(&answered).is_empty());
}

#[tokio::test]
async fn suggestions_can_be_turned_off() {
    let asked =
        ask("How do I apply?", Overrides { clarify_with_suggestions: Some(false), ..Overrides::default() }).await;
    assert!(options(&asked).is_empty());
}

#[tokio::test]
async fn an_unknown_template_is_refused() {
    let request = Request {
        reflection: Overrides { template: Some("poetic".into()), ..Overrides::default() },
        ..Request::new(WEAK)
    };
    assert!(matches!(shop().engine.search(&request, &[]).await, Err(EngineError::InvalidOptions(_))));
}
