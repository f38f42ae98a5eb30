//! Somewhere to keep an index, for as long as a test lasts.

use std::env;
use std::time::{SystemTime, UNIX_EPOCH};

use segue_index::remote::{PostgresStore, QdrantStore, RemoteIndex, Store};
use segue_index::{Embeddable, Index, Summary};
use segue_testbed::Postgres;
use serde_json::Value;
use tempfile::TempDir;

use super::{sources, stand_in};

pub enum Place {
    Embedded(TempDir),
    Postgres(Postgres),
    Qdrant(Qdrant),
}

/// The server at `SEGUE_TEST_QDRANT_URL`, or else a stand-in.
pub struct Qdrant {
    pub url: String,
    pub key: Option<String>,
    /// What this test's collections start with, since a real server is shared.
    pub prefix: String,
}

impl Place {
    pub fn embedded() -> Self {
        Self::Embedded(TempDir::new().unwrap())
    }

    pub fn postgres() -> Self {
        Self::Postgres(Postgres::start())
    }

    pub fn qdrant() -> Self {
        let (url, key) = match env::var("SEGUE_TEST_QDRANT_URL") {
            Ok(url) => (url, env::var("SEGUE_TEST_QDRANT_KEY").ok()),
            Err(_) => (stand_in::start().url, Some(stand_in::KEY.to_owned())),
        };
        let prefix = format!("test-{}-", SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos());
        Self::Qdrant(Qdrant { url, key, prefix })
    }

    pub async fn open(&self, files: &[(&str, &str)]) -> (Box<dyn Embeddable>, Summary) {
        self.open_named("trees", files).await
    }

    pub async fn open_named(&self, name: &str, files: &[(&str, &str)]) -> (Box<dyn Embeddable>, Summary) {
        if let Self::Embedded(folder) = self {
            let (index, summary) = Index::open(Some(&folder.path().join(name)), &sources(files), &|_, _| {}).unwrap();
            return (Box::new(index), summary);
        }
        let (index, summary) = RemoteIndex::open(self.store(name).await, sources(files), &|_, _| {}).await.unwrap();
        (Box::new(index), summary)
    }

    pub async fn store(&self, name: &str) -> Box<dyn Store> {
        match self {
            Self::Embedded(_) => panic!("the embedded index has no store"),
            Self::Postgres(server) => Box::new(PostgresStore::open(&server.url(), name).await.unwrap()),
            Self::Qdrant(Qdrant { url, key, prefix }) => {
                let store = QdrantStore::new(url, key.as_deref(), &format!("{prefix}{name}"));
                Box::new(store.unwrap().open().await.unwrap())
            }
        }
    }
}

impl Qdrant {
    fn call(&self, method: &str, route: &str) -> Option<Value> {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}/collections{route}", self.url));
        let request = self.key.iter().fold(request, |request, key| request.header("api-key", key));
        let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
        serde_json::from_reader(agent.run(request.body(()).ok()?).ok()?.into_body().into_reader()).ok()
    }
}

impl Drop for Qdrant {
    fn drop(&mut self) {
        let listing = self.call("GET", "").unwrap_or_default();
        let names =
            listing["result"]["collections"].as_array().into_iter().flatten().flat_map(|it| it["name"].as_str());
        for name in names.filter(|name| name.starts_with(&format!("segue-{}", self.prefix))) {
            self.call("DELETE", &format!("/{name}"));
        }
    }
}
