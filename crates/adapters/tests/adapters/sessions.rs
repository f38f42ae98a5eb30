//! What every session store promises.

use std::sync::Arc;

use segue_ports::{Session, SessionStore, StoreError};
use tokio::task::JoinSet;

use crate::sample::{key, minute, session};

type Store = Arc<dyn SessionStore>;

macro_rules! contract {
    ($($promise:ident),+ $(,)?) => {
        mod memory {
            $(#[tokio::test(flavor = "multi_thread")]
            async fn $promise() {
                super::$promise(super::Arc::new(segue_adapters::MemorySessions::default())).await;
            })+
        }

        #[cfg(feature = "sqlite")]
        mod sqlite {
            $(#[tokio::test(flavor = "multi_thread")]
            async fn $promise() {
                let folder = tempfile::tempdir().unwrap();
                let store = segue_adapters::SqliteSessions::open(&folder.path().join("sessions.db")).await.unwrap();
                super::$promise(super::Arc::new(store)).await;
            })+
        }

        #[cfg(feature = "postgres")]
        mod postgres {
            $(#[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs PostgreSQL"]
            async fn $promise() {
                let server = segue_testbed::Postgres::start();
                let store = segue_adapters::PostgresSessions::open(&server.url()).await.unwrap();
                super::$promise(super::Arc::new(store)).await;
            })+
        }
    };
}

contract!(
    starts_empty_and_reachable,
    gives_back_what_was_saved,
    saves_only_the_next_revision,
    one_of_several_racing_writers_wins,
    owners_are_kept_apart,
    counts_the_sessions_of_one_owner,
    each_of_many_writers_hears_its_own_outcome,
    an_erased_session_starts_again,
    sweeps_only_sessions_idle_since_before_the_cutoff,
);

async fn starts_empty_and_reachable(store: Store) {
    assert!(store.ping().await.is_ok());
    assert_eq!(store.load(&key("", "a")).await.unwrap(), None);
}

async fn gives_back_what_was_saved(store: Store) {
    let key = key("", "é'; --\0");
    for saved in [session(1), Session { last_active_at: minute(9), messages: Vec::new(), ..session(2) }] {
        store.save(&key, &saved).await.unwrap();
        assert_eq!(store.load(&key).await.unwrap(), Some(saved));
    }
}

async fn saves_only_the_next_revision(store: Store) {
    let key = key("", "a");
    for (next, others) in [(1, [0, 2, u64::MAX]), (2, [0, 1, 3]), (3, [1, 2, 4])] {
        let before = store.load(&key).await.unwrap();
        for revision in others {
            assert!(matches!(store.save(&key, &session(revision)).await, Err(StoreError::Conflict)), "{revision}");
        }
        assert_eq!(store.load(&key).await.unwrap(), before);
        store.save(&key, &session(next)).await.unwrap();
    }
}

async fn one_of_several_racing_writers_wins(store: Store) {
    for revision in 1..=3 {
        let write = |store: Store| async move { store.save(&key("", "a"), &session(revision)).await };
        let results = (0..8).map(|_| write(store.clone())).collect::<JoinSet<_>>().join_all().await;
        assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 1);
        assert_eq!(results.iter().filter(|result| matches!(result, Err(StoreError::Conflict))).count(), 7);
    }
}

async fn owners_are_kept_apart(store: Store) {
    store.save(&key("ann", "a"), &session(1)).await.unwrap();
    assert_eq!(store.load(&key("bob", "a")).await.unwrap(), None);
    assert!(!store.erase(&key("", "a")).await.unwrap());
    store.save(&key("bob", "a"), &session(1)).await.unwrap();
    store.save(&key("bob", "a"), &session(2)).await.unwrap();
    assert_eq!(store.load(&key("ann", "a")).await.unwrap(), Some(session(1)));
}

async fn counts_the_sessions_of_one_owner(store: Store) {
    for (owner, id) in [("\0", "a"), ("\0", "\0"), ("\0", r"\0"), (r"\0", "a")] {
        store.save(&key(owner, id), &session(1)).await.unwrap();
    }
    store.erase(&key("\0", "a")).await.unwrap();
    for (owner, count) in [("\0", 2), (r"\0", 1), ("", 0)] {
        assert_eq!(store.count(owner).await.unwrap(), count, "{owner:?}");
    }
}

async fn each_of_many_writers_hears_its_own_outcome(store: Store) {
    let write = |revision: u64, key, store: Store| async move {
        let saved = store.save(&key, &session(revision)).await;
        assert_eq!(matches!(saved, Err(StoreError::Conflict)), revision == 2);
        assert_eq!(store.load(&key).await.unwrap().is_some(), revision == 1);
    };
    let writers = (0..64).map(|at| write(1 + at % 2, key("", &at.to_string()), store.clone()));
    writers.collect::<JoinSet<_>>().join_all().await;
}

async fn an_erased_session_starts_again(store: Store) {
    let key = key("", "a");
    store.save(&key, &session(1)).await.unwrap();
    assert!(store.erase(&key).await.unwrap());
    assert!(!store.erase(&key).await.unwrap());
    assert!(matches!(store.save(&key, &session(2)).await, Err(StoreError::Conflict)));
    assert!(store.save(&key, &session(1)).await.is_ok());
}

async fn sweeps_only_sessions_idle_since_before_the_cutoff(store: Store) {
    for at in 0..150 {
        store.save(&key("", &at.to_string()), &Session { last_active_at: minute(at), ..session(1) }).await.unwrap();
    }
    store.save(&key("", "0"), &Session { last_active_at: minute(200), ..session(2) }).await.unwrap();
    assert_eq!(store.sweep(minute(140)).await.unwrap(), 139);
    for (id, is_kept) in [("0", true), ("139", false), ("140", true)] {
        assert_eq!(store.load(&key("", id)).await.unwrap().is_some(), is_kept, "{id}");
    }
}
