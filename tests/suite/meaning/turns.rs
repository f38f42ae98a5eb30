use std::sync::{Arc, Mutex};

use segue_core::Status;
use segue_ports::{MockEmbedder, ModelError};

use super::ISLANDS;
use crate::harness::{Rig, shown_ids};

/// Each group is one direction, and a word in two groups lies between them.
const GROUPS: [&[&str]; 5] = [
    &["rainfall", "precipitation", "wet spells", "moisture"],
    &["humidity", "moisture"],
    &["currency", "coinage"],
    &["island", "islands", "isles"],
    &["volcanoes"],
];

fn vector(sentence: &str) -> Vec<f32> {
    let holds = |group: &&[&str]| group.iter().any(|word| sentence.ends_with(&format!(" {word}?")));
    let mut vector: Vec<_> = GROUPS.iter().map(|group| f32::from(holds(group))).collect();
    vector.push(f32::from(!GROUPS.iter().any(holds)));
    let length = vector.iter().sum::<f32>().sqrt();
    vector.iter().map(|part| part / length).collect()
}

fn rig_with(embedder: MockEmbedder) -> Rig {
    let mut rig = Rig::over(&[("islands", ISLANDS)]);
    rig.engine = rig.engine.with_embedder(Arc::new(embedder));
    rig
}

/// With the texts that the model was given.
fn watched() -> (Rig, Arc<Mutex<Vec<String>>>) {
    let (mut embedder, seen) = (MockEmbedder::new(), Arc::<Mutex<Vec<String>>>::default());
    let log = seen.clone();
    embedder.expect_embed().returning(move |texts| {
        log.lock().unwrap().extend_from_slice(texts);
        Ok(texts.iter().map(|text| vector(text)).collect())
    });
    (rig_with(embedder), seen)
}

fn rig() -> Rig {
    watched().0
}

#[tokio::test]
async fn an_unknown_word_stands_for_a_field_and_the_reply_says_so() {
    let plain = rig().say("islands with rainfall over 500").await;
    for (word, query) in
        [("precipitation", "islands with precipitation over 500"), ("wet spells", "islands with wet spells over 500")]
    {
        let answered = rig().say(query).await;
        let resolution = &answered.turn.resolution;
        assert_eq!(shown_ids(&answered), ["1", "3"]);
        assert!(answered.turn.reply.starts_with(&format!("I read \"{word}\" as rainfall.")), "{answered:#?}");
        assert!(resolution.ignored.is_empty() && resolution.is_unchanged());
        assert!(resolution.confidence < plain.turn.resolution.confidence);
        let [mapping] = &resolution.mappings[..] else { panic!("{resolution:#?}") };
        assert_eq!((mapping.position, mapping.length, mapping.score), (13, word.len(), 1.0));
    }
}

#[tokio::test]
async fn the_word_decides_the_field_where_the_figure_would_suggest_another() {
    let answered = rig().say("islands with precipitation over 70").await;
    assert_eq!(shown_ids(&answered), ["1", "2", "3"]);
}

#[tokio::test]
async fn references_after_a_mapped_word_keep_their_places() {
    let rig = rig();
    rig.say("show me islands").await;
    let turn = rig.say("what is the coinage of the second one?").await.turn;
    assert!(turn.reply.contains("shell"), "{turn:#?}");
    assert_eq!(turn.resolution.references[0].text, "the second one");
}

#[tokio::test]
async fn an_unknown_word_stands_for_a_class() {
    for query in ["show me the isles", "isles with rainfall over 100"] {
        let answered = rig().say(query).await;
        assert_eq!(shown_ids(&answered).len(), 3);
        assert_eq!(answered.turn.resolution.mappings[0].phrase, "islands");
    }
}

#[tokio::test]
async fn a_word_like_nothing_or_like_two_things_stays_ignored() {
    for word in ["volcanoes", "moisture"] {
        let resolution = rig().say(&format!("islands with {word} over 500")).await.turn.resolution;
        assert!(resolution.ignored.iter().any(|words| words.contains(word)), "{resolution:#?}");
        assert_eq!(resolution.mappings, []);
    }
}

#[tokio::test]
async fn one_word_is_mapped_while_another_stays_ignored() {
    let resolution = rig().say("isles with volcanoes").await.turn.resolution;
    assert_eq!((resolution.mappings.len(), resolution.ignored), (1, vec!["volcanoes".to_owned()]));
}

#[tokio::test]
async fn a_mapped_word_outlasts_a_clarification() {
    let rig = rig();
    rig.say("show me islands").await;
    assert_eq!(rig.say("what is its coinage?").await.turn.resolution.status(), Status::Clarify);
    let turn = rig.say("the second").await.turn;
    assert!(turn.reply.contains("shell") && turn.resolution.ignored.is_empty(), "{turn:#?}");
}

#[tokio::test]
async fn the_model_is_asked_only_about_words_that_nothing_knows() {
    let (rig, seen) = watched();
    for query in ["islands with rainfall over 500", "thanks", "islands near Zanzibar", "sort islands by width"] {
        rig.say(query).await;
    }
    assert_eq!(*seen.lock().unwrap(), [""; 0]);
}

#[tokio::test]
async fn the_model_sees_each_text_once() {
    let (rig, seen) = watched();
    rig.say("islands with volcanoes").await;
    seen.lock().unwrap().clear();
    rig.say("islands with volcanoes").await;
    rig.say("sort by precipitation").await;
    assert_eq!(seen.lock().unwrap().len(), 1);
}

#[tokio::test]
async fn a_model_that_fails_changes_nothing() {
    let query = "islands with precipitation over 500";
    let without = Rig::over(&[("islands", ISLANDS)]).say(query).await;
    let errors = [ModelError::Unavailable, ModelError::Busy, ModelError::Failed("no memory".into())];
    for outcome in errors.map(Err).into_iter().chain([Ok(Vec::new()), Ok(vec![vec![f32::NAN]; 100])]) {
        let mut embedder = MockEmbedder::new();
        embedder.expect_embed().once().return_const(outcome);
        assert_eq!(rig_with(embedder).say(query).await, without);
    }
}

#[tokio::test]
async fn a_trace_shows_the_match_and_the_reading_that_came_of_it() {
    let read = rig().explain("islands with precipitation over 500").await.interpretation;
    let word = read.words.iter().find(|word| word.words.text == "precipitation").unwrap();
    assert_eq!(word.read_as, Some(("rainfall".to_owned(), 1.0)));
    assert!(word.signs[0].target.starts_with("islands.rainfall"), "{word:?}");
    assert!(read.tree.to_string().contains(r#"(N "precipitation")"#), "{}", read.tree);
}
