//! What an index that replicas share promises beyond the contract.

use futures::future::join_all;
use serde_json::json;

use super::place::Place;
use super::{MODEL, Model, TREES, found, probe, promises, terms};

promises!([
    replicas_may_start_together,
    a_new_replica_embeds_only_what_is_new,
    replicas_may_have_different_models,
    what_was_left_half_done_is_completed_or_removed,
    lost_passages_are_stored_again,
    sources_that_give_nothing_remove_nothing,
    a_large_file_is_stored_whole,
] in qdrant, #[ignore = "needs PostgreSQL"] postgres);

async fn replicas_may_start_together(place: &Place) {
    for (files, seeds) in [(&TREES[..], 2), (&TREES[1..], 1)] {
        let start = async |_| {
            let (index, _) = place.open(files).await;
            MODEL.embed(&*index).await;
            index
        };
        for index in join_all((0..6).map(start)).await {
            assert_eq!(found(&*index, &probe("seeds")).await.len(), seeds);
            assert_eq!(index.frequencies(&terms("seeds")).await.unwrap().of_terms["seed"], seeds);
            assert_eq!(index.spelling("wingd").await.unwrap().is_some(), seeds == 2);
        }
    }
}

async fn a_new_replica_embeds_only_what_is_new(place: &Place) {
    for (files, new) in [(&TREES[..2], 2), (&TREES[..2], 0), (&TREES[..], 1)] {
        assert_eq!(MODEL.embed(&*place.open(files).await.0).await, new);
    }
}

async fn replicas_may_have_different_models(place: &Place) {
    let start = async |model: Model| {
        let (index, _) = place.open(&TREES).await;
        assert_eq!(model.embed(&*index).await, 3);
        (model, index)
    };
    for (model, index) in [start(MODEL).await, start(Model { width: 3072 }).await] {
        assert_eq!(found(&*index, &model.probe("elm beetles")).await[0], "elm.md");
    }
}

async fn what_was_left_half_done_is_completed_or_removed(place: &Place) {
    place.open(&TREES).await;
    let store = place.store("trees").await;
    let begun: Vec<_> = store.sources().await.unwrap().into_keys().map(|key| (key, None)).collect();
    store.note_sources(&begun).await.unwrap();
    let (index, summary) = place.open(&TREES[1..]).await;
    assert_eq!((summary.read, summary.removed), (2, 1));
    assert_eq!(found(&*index, &probe("seeds")).await, ["oak.md"]);
}

async fn lost_passages_are_stored_again(place: &Place) {
    place.open(&TREES).await;
    let store = place.store("trees").await;
    let sources = Vec::from_iter(store.sources().await.unwrap());
    store.remove_sources(&[sources[0].0]).await.unwrap();
    store.note_sources(&sources).await.unwrap();
    assert_eq!(found(&*place.open(&TREES).await.0, &probe("ash elm oak")).await.len(), 3);
}

async fn sources_that_give_nothing_remove_nothing(place: &Place) {
    let (index, _) = place.open(&TREES).await;
    assert_eq!(place.open(&[("torn.pdf", "%PDF")]).await.1.passages, 0);
    assert_eq!(found(&*index, &probe("acorns")).await, ["oak.md"]);
}

/// It takes several requests to write, and several pages to list.
async fn a_large_file_is_stored_whole(place: &Place) {
    let line = |number| json!({"_id": format!("t{number}"), "text": format!("tree {number}")}).to_string() + "\n";
    let lines: String = (0..1100).map(line).collect();
    let (index, _) = place.open(&[("trees.jsonl", &lines)]).await;
    assert_eq!([MODEL.embed(&*index).await, MODEL.embed(&*index).await], [1100, 0]);
    assert_eq!(index.frequencies(&terms("tree")).await.unwrap().of_terms["tree"], 1100);
    assert_eq!(found(&*index, &probe("tree 1099")).await[0], "t1099");
    assert_eq!(found(&*index, &MODEL.probe("tree 1099")).await[0], "t1099");
}
