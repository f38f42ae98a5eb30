//! What is particular to documents in Qdrant: its faults, which only a stand-in can be made to have.

use std::sync::{Arc, Mutex};

use segue_index::remote::{QdrantStore, RemoteIndex};
use segue_ports::DocumentIndex;

use super::stand_in::{self, KEY};
use super::{MODEL, TREES, found, probe, sources};
use crate::harness::{Answer, StandIn};

async fn open(url: &str) -> RemoteIndex {
    let store = QdrantStore::new(url, Some(KEY), "trees").unwrap().open().await.unwrap();
    RemoteIndex::open(Box::new(store), sources(&TREES), &|_, _| {}).await.unwrap().0
}

/// It gives the answers that are put in the list, the last first, and otherwise works.
fn faulty() -> (StandIn, Arc<Mutex<Vec<Answer>>>) {
    let (faults, mut server) = (Arc::<Mutex<Vec<_>>>::default(), stand_in::Qdrant::default());
    let due = Arc::clone(&faults);
    (StandIn::start(move |request| due.lock().unwrap().pop().unwrap_or_else(|| server.answer(request))), faults)
}

#[tokio::test]
async fn a_fault_fails_one_search_and_is_named_without_the_key() {
    let (server, faults) = faulty();
    let index = open(&server.url).await;
    for (fault, cause) in [
        (Answer::Silence, "no answer within 2.5s"),
        (Answer::HangUp, ""),
        (Answer::of(500, r#"{"status": {"error": "the disk is full"}}"#), "status 500: the disk is full"),
        (Answer::of(403, format!("{KEY} has expired")), "check qdrant_key: … has expired"),
        (Answer::of(200, "<html>"), "the answer is not one of Qdrant's"),
        (Answer::Redirect(format!("{}/elsewhere", server.url)), "status 307"),
    ] {
        faults.lock().unwrap().push(fault);
        let error = index.search(&probe("acorns")).await.unwrap_err().to_string();
        assert!(error.contains("Qdrant at 127.0.0.1:") && error.contains(cause) && !error.contains(KEY), "{error}");
        assert_eq!(found(&index, &probe("acorns")).await, ["oak.md"]);
    }
}

#[tokio::test]
async fn embedding_outlasts_an_outage() {
    let (server, faults) = faulty();
    let index = open(&server.url).await;
    faults.lock().unwrap().extend(vec![Answer::HangUp; 3]);
    assert_eq!(MODEL.embed(&index).await, 3);
}

#[tokio::test]
async fn the_stand_in_refuses_what_qdrant_would() {
    let mut server = stand_in::Qdrant::default();
    let mut status = |method: &str, route: &str, body: &str| server.route(method, route, body).err().map(|it| it.0);
    let config = r#"{"vectors": {"size": 2, "distance": "Dot"}, "sparse_vectors": {"s": {}}}"#;
    assert_eq!([status("PUT", "/c", config), status("PUT", "/c", config)], [None, Some(409)]);
    assert_eq!(status("POST", "/other/points/count", "{}"), Some(404));
    assert_eq!(status("POST", "/c/points/search", "{}"), Some(404));
    for point in [
        r#"{"id": -1, "vector": [1, 0]}"#,
        r#"{"id": "oak", "vector": [1, 0]}"#,
        r#"{"id": 1}"#,
        r#"{"id": 1, "vector": [1, 0, 0]}"#,
        r#"{"id": 1, "vector": {"t": {"indices": [], "values": []}}}"#,
        r#"{"id": 1, "vector": {"s": {"indices": [1, 1], "values": [1, 1]}}}"#,
    ] {
        assert_eq!(status("PUT", "/c/points?wait=true", &format!(r#"{{"points": [{point}]}}"#)), Some(400), "{point}");
    }
    for query in [r#"{"query": [1, 0], "limit": 0}"#, r#"{"query": {"indices": [1], "values": [1]}}"#] {
        assert_eq!(status("POST", "/c/points/query", query), Some(400), "{query}");
    }
    let unindexed = r#"{"filter": {"must": [{"key": "a", "match": {"value": 1}}]}}"#;
    assert_eq!(status("POST", "/c/points/count", unindexed), Some(400));
}
