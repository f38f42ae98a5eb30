//! No text panics or gives a span outside the query, whatever the tagger says of it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use segue_core::rewrite::{Exchange, Paraphrase, Tagging, Tags, Window, rewrite, stands_alone};

const WORDS: &str = "the a second last first two one ones former cheaper faster most and or what about is it its 's sorry \
    not in for of back to which how much yes thanks do you mean plans Lite Oslo Monday 2023 4 1,200 $ 9:30 5GB days \
    1. 2. (1) (2) - ** | # ? . , : ; ( ) \n \n- \n1. \n2. é İ ß 漢 👍 ’ ' \u{301} step than";

fn text() -> impl Strategy<Value = String> {
    let word = prop_oneof![9 => prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()).prop_map(String::from), 1 => ".{0,4}"];
    let spaced = (word, prop::bool::weighted(0.85)).prop_map(|(word, space)| if space { word + " " } else { word });
    prop_oneof![prop::collection::vec(spaced.clone(), 0..5), prop::collection::vec(spaced, 0..24)]
        .prop_map(|words| words.concat())
}

fn tagging(Window(words): &Window, noise: &[f32]) -> Tagging {
    let mut noise = noise.iter().copied().cycle();
    let mut draw = |count: usize| noise.by_ref().take(count).collect::<Vec<_>>();
    let tags = |_| {
        let [restored, dropped, likeness] = draw(3)[..] else { unreachable!() };
        let (gaps, leads, tails, ranks) = (draw(words.len()), draw(4), draw(3), draw(3));
        Tags { is_chosen: restored > 0.5, restored, dropped, likeness, gaps, leads, tails, ranks }
    };
    let links = |links: &[&str]| links.iter().map(|link| link.to_string()).collect();
    let (leads, tails) = (links(&["", "of the", ",", "and"]), links(&["", "'s", "of"]));
    Tagging { confidence: 0.9, words: words.iter().map(tags).collect(), leads, tails }
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn references_quote_the_query(
        turns in prop::collection::vec((text(), text()), 0..4),
        query in text(),
        noise in prop::collection::vec(0f32..1.0, 23),
    ) {
        let earlier: Vec<_> = turns.iter().map(|(asked, answer)| Exchange::new(asked, answer)).collect();
        let mut taggings = Vec::new();
        let found = loop {
            match rewrite(&query, &earlier, &taggings) {
                Ok(found) => break found,
                Err(window) => taggings.push((window.clone(), Some(tagging(&window, &noise)))),
            }
        };
        for reference in &found.references {
            let quoted: String = query.chars().skip(reference.position).take(reference.length).collect();
            prop_assert_eq!(&quoted, &reference.text);
        }
        prop_assert!((0.0..=1.0).contains(&found.confidence));
        prop_assert!(found.is_unchanged() || !found.references.is_empty());
        _ = (stands_alone(&query), Paraphrase::check(&found.text, &query, &earlier));
    }
}
