//! The stages that show how the words were read.

use segue_core::Value;
use segue_engine::Stage;

use super::realms;
use crate::harness::Rig;

#[tokio::test]
async fn a_question_shows_its_entities_phrases_and_mappings() {
    let read = realms().explain("Which realms border Borduna?").await.interpretation;
    let [entity] = &read.canonical.entities[..] else { panic!("{read:#?}") };
    assert_eq!((entity.words.position, entity.words.length, entity.class.as_str()), (20, 7, "realms"));
    assert_eq!(entity.values, [Value::text("Borduna")]);
    assert_eq!((read.canonical.wh_role.as_deref(), read.canonical.lang), (Some("which"), "en"));
    assert_eq!(
        read.tree.to_string(),
        r#"(S (NP (WH "Which") (N "realms")) (VP (V "border") (NP (NAME "Borduna"))) (PUNCT "?"))"#
    );
    let signs: Vec<_> = read.words.iter().map(|word| (word.signs[0].kind, word.signs[0].target.as_str())).collect();
    assert_eq!(signs, [("class", "realms"), ("relation", "realms.neighbour"), ("value", "realms.name")]);
}

#[tokio::test]
async fn phrases_keep_the_parts_that_rules_made_them_from() {
    let read = Rig::with_cars().explain("BMWs under £20k with zorp").await.interpretation;
    let tree = read.tree.to_string();
    assert!(tree.contains(r#"(PP (P "under") (NP (UNIT "£") (NP (NUM "20") (NUM "k"))))"#), "{tree}");
    let [amount] = &read.canonical.units[..] else { panic!("{read:#?}") };
    assert_eq!((amount.words.text.as_str(), amount.number, amount.unit), ("£20k", 20000.0, Some("pound")));
    let unknown = read.words.last().unwrap();
    assert!(unknown.words.text == "zorp" && unknown.signs.is_empty() && tree.contains(r#"(X "zorp")"#), "{read:#?}");
}

#[tokio::test]
async fn a_number_that_looks_like_a_year_is_a_date_only_if_it_is_used_as_one() {
    let dated = realms().explain("towns founded in March 1901").await.interpretation.canonical;
    assert_eq!((dated.dates[0].from.as_str(), dated.dates[0].to.as_str()), ("1901-03-01", "1901-03-31"));
    let counted = realms().explain("realms with a population under 2000").await.interpretation.canonical;
    assert_eq!((counted.dates.len(), counted.units[0].number), (0, 2000.0));
}

#[tokio::test]
async fn an_answer_to_a_clarification_shows_the_words_that_it_completed() {
    let rig = Rig::with_cars();
    rig.say("Toyotas").await;
    let asking = rig.explain("what is the mileage of the ninth one?").await;
    assert!(asking.logic.is_none() && !asking.interpretation.words.is_empty(), "{asking:#?}");
    let resumed = rig.explain("the second").await;
    assert_eq!(resumed.interpretation.canonical.text, "what is the mileage of the ninth one?");
    assert_eq!(resumed.logic.unwrap().0.project, ["?car", "?mileage"]);
}

#[tokio::test]
async fn each_query_is_listed_under_the_stage_that_needed_it() {
    let rig = Rig::with_cars();
    rig.say("BMWs").await;
    let queries = rig.explain("cheaper ones").await.queries;
    assert_eq!(queries.first().map(|run| run.stage), Some(Stage::Resolve));
    assert_eq!(queries.last().map(|run| run.stage), Some(Stage::Answer));
}

#[tokio::test]
async fn explaining_changes_nothing_whatever_is_said() {
    let (plain, explained, long) = (realms(), realms(), "towns or ".repeat(200));
    let odd = ["?", "\u{301}", "don't's \"]\\ 's", "一二三", &long, "1e999 towns", "compare Avaria and Corvia", "undo"];
    for said in ["towns in Avaria", "the second one", "more like this", "thanks"].into_iter().chain(odd) {
        plain.say(said).await;
        assert_eq!(explained.explain(said).await.interpretation.canonical.text, said);
        assert_eq!(plain.stored(), explained.stored(), "{said}");
    }
}
