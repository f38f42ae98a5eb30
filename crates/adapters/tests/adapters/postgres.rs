//! What the PostgreSQL store promises beyond the contract.

use std::sync::Arc;

use segue_adapters::PostgresSessions;
use segue_ports::{Session, SessionStore, StoreError};
use segue_testbed::{Postgres, Relay};
use tokio::task::JoinSet;

use crate::sample::{key, session};

async fn store_with_a_session(url: &str) -> Arc<PostgresSessions> {
    let store = PostgresSessions::open(url).await.unwrap();
    store.save(&key("ann", "a"), &session(1)).await.unwrap();
    Arc::new(store)
}

/// More loads at once than there are connections.
async fn crowd(store: &Arc<PostgresSessions>) -> Vec<Result<Option<Session>, StoreError>> {
    let load = |store: Arc<PostgresSessions>| async move { store.load(&key("ann", "a")).await };
    (0..24).map(|_| load(store.clone())).collect::<JoinSet<_>>().join_all().await
}

async fn all_are_answered(store: &Arc<PostgresSessions>) {
    crowd(store).await.into_iter().for_each(|loaded| assert_eq!(loaded.unwrap(), Some(session(1))));
}

async fn none_is_answered(store: &Arc<PostgresSessions>) {
    for error in crowd(store).await.into_iter().map(Result::unwrap_err) {
        assert!(matches!(&error, StoreError::Unavailable(why) if why.starts_with("PostgreSQL at 127.0.0.1:")));
    }
}

fn relayed(server: &Postgres) -> (Relay, String) {
    let relay = Relay::to(server.address());
    let url = server.url().replace(&server.address(), relay.address());
    (relay, url)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn many_may_migrate_together_beside_an_application() {
    let server = Postgres::start();
    let url = server.url();
    server.execute(&url, "CREATE TABLE sessions (); CREATE TABLE _sqlx_migrations AS SELECT 77 AS version");
    let open_and_save =
        |url: String| async move { PostgresSessions::open(&url).await.unwrap().save(&key("", "a"), &session(1)).await };
    let results = (0..16).map(|_| open_and_save(url.clone())).collect::<JoinSet<_>>().join_all().await;
    assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 1);
    assert_eq!(results.iter().filter(|result| matches!(result, Err(StoreError::Conflict))).count(), 15);

    let others = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relname !~ '^segue_'";
    assert_eq!(server.execute(&url, &format!("{others} ORDER BY 1")), "_sqlx_migrations\nsessions");
    assert_eq!(server.execute(&url, "TABLE _sqlx_migrations"), "77");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_cannot_be_used_says_why_without_the_password() {
    let server = Postgres::start();
    let (url, newer) = (server.url(), server.new_database());
    let store = store_with_a_session(&newer).await;
    assert!(!format!("{store:?} {:?}", store.ledger()).contains(Postgres::PASSWORD));
    server.execute(&newer, "UPDATE segue_migrations SET version = 99");
    server.execute(&url, "CREATE DATABASE postgres_latin ENCODING LATIN1 TEMPLATE template0");
    for (url, cause) in [
        (newer, "migrated by a newer release of Segue: segue_migrations has version 99"),
        (format!("{url}_latin"), "encoding must be UTF8, not LATIN1"),
        (format!("{url}_none"), "database \"postgres_none\" does not exist"),
        (url.replace('@', "!@"), "password authentication failed"),
        (format!("{url}?sslmode=require"), "server does not support TLS"),
    ] {
        let error = PostgresSessions::open(&url).await.unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains(Postgres::PASSWORD), "{error}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_restart_fails_only_the_calls_made_during_it() {
    let server = Postgres::start();
    let store = store_with_a_session(&server.url()).await;
    all_are_answered(&store).await;
    server.restart();
    all_are_answered(&store).await;
    server.stop();
    none_is_answered(&store).await;
    server.restart();
    all_are_answered(&store).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_silent_server_is_given_up_on_and_then_used_again() {
    let server = Postgres::start();
    let (relay, url) = relayed(&server);
    let store = store_with_a_session(&url).await;
    all_are_answered(&store).await;
    relay.set_silent(true);
    none_is_answered(&store).await;
    relay.set_silent(false);
    all_are_answered(&store).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_load_and_a_save_are_one_round_trip_each() {
    let server = Postgres::start();
    let (relay, url) = relayed(&server);
    let (store, key) = (store_with_a_session(&url).await, key("ann", "a"));
    let turn = async || {
        let (before, loaded) = (relay.round_trips(), store.load(&key).await.unwrap().unwrap());
        store.save(&key, &session(loaded.revision + 1)).await.unwrap();
        relay.round_trips() - before
    };
    // The first prepares the statements.
    turn().await;
    assert_eq!(turn().await, 2);
}
