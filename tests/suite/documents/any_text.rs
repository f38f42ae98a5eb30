//! No sequence of turns over documents panics or gives a span outside its text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use segue_core::search::Reflection;
use segue_engine::{Request, SessionId};
use segue_ports::{MockTagger, ModelError};

use super::{PAGES, shelved};
use crate::harness::Rig;

const ODD: &str = "that's not it|I'm in|as a|the second one|its|that one|How do I apply?|RMA|punctrue|and|?|,|'|İ|ß|漢|👍|\u{301}|2|0|last|BMW cars|fix|for";

#[test]
fn no_conversation_panics() {
    let mut dealer = shelved(Rig::with_cars(), Reflection::default(), None);
    // Unoptimised, the real one would take most of the time.
    let mut tagger = MockTagger::new();
    tagger.expect_tag().return_const(Err(ModelError::Unavailable));
    dealer.engine = dealer.engine.with_tagger(std::sync::Arc::new(tagger));
    let words = PAGES.iter().flat_map(|(_, text)| text.split_whitespace()).collect::<Vec<_>>();
    let word = prop_oneof![prop::sample::select(ODD.split('|').collect::<Vec<_>>()), prop::sample::select(words)];
    let turns = prop::collection::vec(prop::collection::vec(word, 1..5), 1..6);
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let config = Config { cases: 120, failure_persistence: None, ..Config::default() };
    let outcome =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha)).run(&turns, |turns| {
            let id = SessionId::random();
            for text in turns.iter().map(|words| words.join(" ")) {
                let turn = runtime.block_on(dealer.engine.take_turn(&id, &Request::new(&text))).unwrap().turn;
                prop_assert!(!turn.reply.is_empty());
                prop_assert!(
                    turn.resolution.references.iter().all(|it| it.position + it.length <= text.chars().count())
                );
            }
            Ok(())
        });
    outcome.unwrap();
}
