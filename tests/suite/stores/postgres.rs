//! What is particular to documents in PostgreSQL.

use segue_index::remote::{PostgresStore, RemoteIndex, Store};
use segue_ports::DocumentIndex;
use segue_testbed::{Postgres, Relay};

use super::{MODEL, TREES, found, probe, sources};

async fn open(url: &str) -> RemoteIndex {
    let store = PostgresStore::open(url, "trees").await.unwrap();
    RemoteIndex::open(Box::new(store), sources(&TREES), &|_, _| {}).await.unwrap().0
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_that_is_silent_or_stopped_fails_searches_until_it_is_back() {
    let server = Postgres::start();
    let relay = Relay::to(server.address());
    let index = open(&server.url().replace(&server.address(), relay.address())).await;
    relay.set_silent(true);
    assert!(index.search(&probe("acorns")).await.unwrap_err().to_string().ends_with("no answer within 2.5s"));
    relay.set_silent(false);
    server.stop();
    assert!(index.ping().await.is_err() && index.spelling("acorn").await.is_err());
    server.restart();
    assert_eq!(found(&index, &probe("acorns")).await, ["oak.md"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_role_that_may_not_add_pgvector_is_told_what_to_ask_for() {
    let server = Postgres::start();
    let role = format!("CREATE ROLE ann LOGIN PASSWORD '{}'; GRANT ALL ON SCHEMA public TO ann", Postgres::PASSWORD);
    server.execute(&server.url(), &role);
    let url = server.url().replace("//segue:", "//ann:");
    let error = PostgresStore::open(&url, "trees").await.err().unwrap().to_string();
    assert!(error.ends_with("install pgvector, and have an administrator run CREATE EXTENSION vector"), "{error}");

    server.execute(&server.url(), "CREATE EXTENSION vector");
    assert_eq!(MODEL.embed(&open(&url).await).await, 3);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn schema_version_1_opens() {
    let server = Postgres::start();
    server.execute(&server.url(), include_str!("postgres-documents-v1.sql"));
    let store = PostgresStore::open(&server.url(), "trees").await.unwrap();
    assert_eq!(store.sources().await.unwrap().into_values().flatten().count(), 3);
    let records = store.records(&store.by_keywords(&[("acorn", 1.0)], 5).await.unwrap()).await.unwrap();
    assert_eq!(records[0].1.passage.id, "oak.md#1");

    let index = open(&server.url()).await;
    MODEL.embed(&index).await;
    assert_eq!(found(&index, &probe("seeds and acorns")).await, ["oak.md", "ash.md"]);
    assert_eq!(found(&index, &MODEL.probe("elm beetles")).await[0], "elm.md");
}
