use segue_core::{GraphContext, Value};
use segue_ports::QueryError;

use super::realms;
use crate::harness::Rig;

async fn graph(rig: &Rig) -> GraphContext {
    rig.engine.context(&rig.id).await.unwrap().graph().await
}

/// Each entity's label, with each of its relations and how many records that reaches.
fn outline(graph: &GraphContext) -> Vec<String> {
    let lines = graph.entities.iter().map(|one| {
        let relations = one.relations.iter().map(|by| format!(" {}={}", by.relation, by.count));
        one.entity.label.clone() + &relations.collect::<String>()
    });
    lines.collect()
}

#[tokio::test]
async fn the_most_salient_comes_first_with_its_properties_and_neighbours() {
    let rig = realms();
    rig.say("tell me about Avaria").await;
    rig.say("tell me about Cindermoor").await;
    let graph = graph(&rig).await;
    assert_eq!(outline(&graph), ["Cindermoor realm=1", "Avaria towns=3 neighbour=1"]);
    let town = &graph.entities[0];
    assert_eq!(town.properties.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), ["id", "name", "founded"]);
    let realm = &town.relations[0].first[0];
    assert!(realm.entity.label == "Borduna" && realm.relations.is_empty(), "{realm:?}");
}

#[tokio::test]
async fn a_relation_that_cannot_be_fetched_is_left_out() {
    let rig = realms();
    rig.say("tell me about Avaria").await;
    let flaky = rig.expecting(|mocks| {
        let of_towns = mocks.records.expect_run().withf(|query| query.class.as_str() == "towns");
        of_towns.returning(|_| Err(QueryError::Unavailable("timed out".into())));
    });
    assert_eq!(outline(&flaky.explain("thanks").await.graph), ["Avaria neighbour=1"]);
}

#[tokio::test]
async fn nothing_is_fetched_unless_it_is_asked_for() {
    let rig = realms();
    rig.say("tell me about Avaria").await;
    let watched = rig.expecting(|mocks| {
        mocks.records.expect_run().never();
    });
    assert_eq!(watched.say("thanks").await.trace, None);
    assert_eq!(watched.engine.context(&rig.id).await.unwrap().state.salient.len(), 1);
}

#[tokio::test]
async fn it_is_capped_and_has_no_blobs() {
    let (blob, prose) = ("9f3A".repeat(100), "a long story ".repeat(30));
    let kilns: String = (1..=12).map(|id| format!("K{id},{blob}{id},{prose}{id}\n")).collect();
    let pots: String = (1..=96).map(|id| format!("P{id},K{},{id}\n", id % 12 + 1)).collect();
    let rig =
        Rig::over(&[("kilns", &format!("id,photo,notes\n{kilns}")), ("pots", &format!("id,kiln_id,weight\n{pots}"))]);
    for id in 1..=12 {
        rig.say(&format!("tell me about kiln K{id}")).await;
    }
    let graph = graph(&rig).await;
    let latest = &graph.entities[0];
    assert_eq!((graph.entities.len(), latest.entity.id.as_str()), (10, "K12"));
    assert_eq!((latest.relations[0].count, latest.relations[0].first.len()), (8, 5));
    let [_, (name, Value::Text(notes))] = &latest.properties[..] else { panic!("{latest:#?}") };
    assert_eq!((name.as_str(), notes.chars().count()), ("notes", 201));
}
