//! Whatever is typed, and whatever came before it, a turn is answered and its spans lie on the text and the state stays small.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use segue_adapters::snapshot;
use segue_core::{Agenda, Policy, Reference};
use segue_engine::EngineError;
use segue_ports::Session;

use super::data;
use crate::harness::{BIKES, CARS, Rig};

const GRAMMAR: &str = include_str!("../../../crates/core/lexicon/grammar.toml");
const BOUNDS: &str = include_str!("../../../crates/core/lexicon/bounds.toml");
const ADJECTIVES: &str = include_str!("../../../crates/core/lexicon/adjectives.toml");
const ACTIONS: &str = include_str!("../../../crates/core/lexicon/actions.toml");
const RELATIONS: &str = include_str!("../../../crates/core/lexicon/relations.toml");

/// Said often, so that the conversation has a list, a focus and a waiting question to refer to.
const FOLLOW_UPS: &str = "bikes|it|its|them|that one|the second|the last|the first two|the previous one|#3|ones|\
    cheaper|bigger|newer|lightest|than|under|between|and|or|not|only|what about|how many|average|by|top|sort by|\
    more|undo|back to|yes|no|any|compare|start over|thanks|,|?";
const FIGURES: &str = "0|1|2|-5|12.5|2021|£900|1.5k|10kg|50%|1e308|99999999999999999999|0th|1000000th|2024-02-30|\
    31/12/9999|last year|two|half a million|3-1|½|٣";
/// Their folded forms differ from them in length.
const AWKWARD: &str = "İ|ß|ﬁ|e\u{301}|\u{301}|ǅ|㎏|…|’s|can’t|🚲|\u{200D}|\u{202E}|\0|ＢＩＫＥ|\r\n";

/// What joins the parts of a question over several tables.
const LINKS: &str = "which|who|whose|that|have|has|with|without|no|don't|of|in|per|each|their|its|'s|the most|the fewest|\
    total|number of|more than|does|same for|per year|more like this|save that one|my shortlist|why these";
const AGENCY: &str = "client|clients|that client|project|projects|invoice|invoices|staff|owner|owned by|manager|\
    reports to|manages|Acme Joinery|Kestrel Optics|Priya Raman|Loyalty app|INV-1017|overdue|active|London|budget|\
    amount|balance|due date|paid after";
const GEOGRAPHY: &str = "country|countries|that country|city|cities|capital|border|borders|bordering|neighbours|near|\
    speak|languages|currency|Spain|Chile|Luxembourg|Vienna|Lyon|European|landlocked|population|area|larger|Euro";

const DRAFTING: &str = "email|email them|draft a reminder to|schedule a meeting with|create a task to|message the team|\
    tell|about|saying|and ask|:|\"|send it|yes|cancel|make it|urgent|the draft|instead|cc|on Friday|at 3pm|next week|in|\
    days|hours|later|the 31st|ann@example.com|all of them|they're|what's waiting";

static LEXICON: LazyLock<Vec<&str>> = LazyLock::new(|| phrases(&[GRAMMAR, BOUNDS, ADJECTIVES]));

fn phrases(files: &[&'static str]) -> Vec<&'static str> {
    let lines = files.iter().copied().flat_map(str::lines).filter(|line| !line.starts_with('#'));
    let phrases =
        lines.filter_map(|line| line.rsplit(" = ").next()).flat_map(|line| line.split([',', '"', '{', '|', '}']));
    phrases.map(str::trim).filter(|phrase| !phrase.is_empty()).collect()
}

fn bike_words() -> BoxedStrategy<&'static str> {
    select(BIKES.split([',', '|', '\n']).collect::<Vec<_>>()).boxed()
}

fn graph_words(own: &'static str) -> BoxedStrategy<&'static str> {
    prop_oneof![6 => one_of(own), 3 => one_of(LINKS), 1 => select(phrases(&[RELATIONS]))].boxed()
}

fn one_of(list: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(list.split('|').collect::<Vec<_>>())
}

/// `weight` is how often the words of the data are said, where all other kinds together weigh 12.
fn utterance(of_the_data: BoxedStrategy<&'static str>, weight: u32) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        6 => one_of(FOLLOW_UPS),
        weight => of_the_data,
        3 => select(LEXICON.as_slice()),
        2 => one_of(FIGURES),
        1 => one_of(AWKWARD),
    ];
    let unicode = prop::collection::vec(any::<char>(), 0..40).prop_map(String::from_iter);
    prop_oneof![
        8 => prop::collection::vec(piece.clone(), 1..5).prop_map(|pieces| pieces.join(" ")),
        2 => prop::collection::vec(piece.clone(), 5..16).prop_map(|pieces| pieces.join(" ")),
        1 => prop::collection::vec(piece, 1..5).prop_map(|pieces| pieces.concat()),
        1 => unicode,
    ]
}

fn check_spans(said: &str, references: &[Reference]) -> Result<(), TestCaseError> {
    for reference in references {
        let spanned: String = said.chars().skip(reference.position).take(reference.length).collect();
        prop_assert_eq!(spanned.chars().count(), reference.length, "{:?} in {:?}", reference, said);
        prop_assert_eq!(&spanned, &reference.text, "in {:?}", said);
    }
    Ok(())
}

fn check_bounds(session: &Session) -> Result<(), TestCaseError> {
    let (state, most) = (&session.state, Policy::default().history_turns);
    let undo_steps = state.topics.iter().map(|topic| topic.earlier.len());
    prop_assert!(
        [state.turns.len(), state.topics.len(), state.salient.len()]
            .into_iter()
            .chain(undo_steps)
            .all(|length| length <= most)
    );
    let mut queries = state.topics.iter().flat_map(|topic| topic.earlier.iter().chain([&topic.query]));
    prop_assert!(queries.all(|query| query.size() <= Policy::LARGEST_QUERY));
    prop_assert!(state.agenda.actions.len() <= 2 * Agenda::MOST_OPEN);
    Ok(())
}

async fn converse(rig: &Rig, turns: Vec<String>) -> Result<(), TestCaseError> {
    rig.engine.reset(&rig.id).await?;
    for said in turns {
        let (previewed, sent) = (rig.stored().unwrap().state.agenda.actions, rig.sent().len());
        let turn = match rig.try_say(&said).await {
            Err(EngineError::EmptyQuery) if said.trim().is_empty() => continue,
            answered => answered?.turn,
        };
        prop_assert!(rig.sent()[sent..].iter().all(|action| previewed.contains(action)), "sent unseen");
        prop_assert_eq!(&turn.resolution.original, &said);
        prop_assert!(!turn.reply.is_empty() && (0.0..=1.0).contains(&turn.resolution.confidence), "{:?}", turn);
        check_spans(&said, &turn.resolution.references)?;
        check_spans(&said, &rig.engine.referring_expressions(&said)?)?;
        check_bounds(&rig.stored().unwrap())?;
    }
    Ok(())
}

fn check(tables: &[(&str, &str)], cases: u32, seed: u64) {
    run(&Rig::over(tables), utterance(bike_words(), 4), cases, seed);
}

fn check_graph(path: &str, words: &'static str, cases: u32, seed: u64) {
    run(&data::rig(path), utterance(graph_words(words), 24), cases, seed);
}

fn check_actions(cases: u32, seed: u64) {
    let words = prop_oneof![6 => one_of(DRAFTING), 3 => one_of(AGENCY), 3 => select(phrases(&[ACTIONS]))];
    run(&data::rig(data::AGENCY), utterance(words.boxed(), 48), cases, seed);
}

fn run(rig: &Rig, utterance: impl Strategy<Value = String>, cases: u32, seed: u64) {
    run_turns(rig, prop::collection::vec(utterance, 1..10), cases, seed);
}

fn run_turns(rig: &Rig, conversations: impl Strategy<Value = Vec<String>>, cases: u32, seed: u64) {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let config = Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    TestRunner::new(config).run(&conversations, |turns| runtime.block_on(converse(rig, turns))).unwrap();
}

#[test]
fn over_one_table() {
    check(&[("bikes", BIKES)], 600, 1);
}

#[test]
fn over_two_tables() {
    check(&[("cars", CARS), ("bikes", BIKES)], 200, 2);
}

#[test]
fn over_related_tables() {
    check_graph(data::AGENCY, AGENCY, 200, 5);
}

#[test]
fn over_link_tables() {
    check_graph(data::GEOGRAPHY, GEOGRAPHY, 200, 6);
}

#[test]
fn about_actions() {
    check_actions(400, 9);
}

#[test]
fn a_long_conversation_stops_growing() {
    let words = prop_oneof![one_of(DRAFTING), one_of(AGENCY), one_of(LINKS)];
    let said = utterance(words.boxed(), 24).prop_filter("that would empty it", |said| !said.contains("start"));
    let rig = data::rig(data::AGENCY);
    run_turns(&rig, prop::collection::vec(said, 1500), 1, 11);
    let stored = rig.stored().unwrap();
    assert_eq!(stored.state.turns.len(), Policy::default().history_turns);
    assert!(snapshot::export(&stored).to_string().len() < 256 * 1024);
}

#[test]
fn over_no_data() {
    check(&[], 100, 3);
}

#[test]
#[ignore = "slow; `just test-all` runs it"]
fn at_length() {
    check(&[("bikes", BIKES)], 3000, 4);
}

#[test]
#[ignore = "slow; `just test-all` runs it"]
fn over_graphs_at_length() {
    check_graph(data::AGENCY, AGENCY, 800, 7);
    check_graph(data::GEOGRAPHY, GEOGRAPHY, 800, 8);
}

#[test]
#[ignore = "slow; `just test-all` runs it"]
fn about_actions_at_length() {
    check_actions(1500, 10);
}
