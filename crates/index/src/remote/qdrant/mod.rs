//! An index in Qdrant: terms as sparse vectors, and a collection of dense ones for each model.

mod client;
mod collection;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::Duration;

use async_trait::async_trait;
use futures::{StreamExt, TryStreamExt, stream};
use segue_ports::SearchError;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use self::client::{AT_ONCE, Client};
use self::collection::{Collection, Point};
use super::entry::key_of;
use super::{Entry, Key, Record, Space, Store, Tally};
use crate::Misspelling;

const SEARCH_DEADLINE: Duration = Duration::from_millis(2500);
const INDEXING_DEADLINE: Duration = Duration::from_secs(120);

pub struct QdrantStore {
    collection: String,
    searching: Client,
    indexing: Client,
}

/// The store's collections, as one of its clients reaches them.
struct Collections<'a>(&'a Client, &'a str);

impl<'a> Collections<'a> {
    fn named(&self, part: &str) -> Collection<'a> {
        Collection { client: self.0, name: format!("segue-{}-{part}", self.1) }
    }

    fn sources(&self) -> Collection<'a> {
        self.named("sources")
    }

    fn passages(&self) -> Collection<'a> {
        self.named("passages")
    }

    /// Every word that a passage has ever had. Qdrant cannot list a field's values by their shape.
    fn words(&self) -> Collection<'a> {
        self.named("words")
    }

    fn vectors(&self, space: Space) -> Collection<'a> {
        self.named(&format!("vectors-{:016x}", space.key))
    }
}

impl QdrantStore {
    /// Checks the settings, and contacts nobody. `collection` must be fit for a URL's path.
    pub fn new(url: &str, key: Option<&str>, collection: &str) -> Result<Self, String> {
        let url = segue_http::service_url("qdrant", url, key)?;
        let [searching, indexing] = [SEARCH_DEADLINE, INDEXING_DEADLINE].map(|it| Client::new(&url, key, it));
        Ok(Self { collection: collection.to_owned(), searching, indexing })
    }

    /// Creates the collections if needed.
    pub async fn open(self) -> Result<Self, SearchError> {
        // A server that hangs is found out under the shorter deadline.
        self.searching().sources().exists().await?;
        let (all, plain) = (self.indexing(), json!({"vectors": {}}));
        all.sources().create(plain.clone(), &[]).await?;
        all.words().create(plain, &[("initial", "integer"), ("length", "integer")]).await?;
        let indexes = [("source", "integer"), ("terms", "keyword"), ("spellings", "keyword")];
        all.passages().create(json!({"vectors": {}, "sparse_vectors": {"terms": {}}}), &indexes).await?;
        Ok(self)
    }

    fn searching(&self) -> Collections<'_> {
        Collections(&self.searching, &self.collection)
    }

    fn indexing(&self) -> Collections<'_> {
        Collections(&self.indexing, &self.collection)
    }

    /// How many passages have each word in this field.
    async fn counts(&self, field: &str, words: Vec<String>) -> Result<Vec<(String, usize)>, SearchError> {
        let count = |word: String| async move {
            let filter = json!({"must": [{"key": field, "match": {"value": word}}]});
            Ok((word, self.searching().passages().count(filter).await?))
        };
        stream::iter(words).map(count).buffer_unordered(AT_ONCE).try_collect().await
    }
}

#[async_trait]
impl Store for QdrantStore {
    fn collection(&self) -> &str {
        &self.collection
    }

    async fn ping(&self) -> Result<(), SearchError> {
        self.records(&[0]).await.map(drop)
    }

    async fn sources(&self) -> Result<HashMap<Key, Option<Tally>>, SearchError> {
        let sources = self.indexing().sources().scroll(Value::Null, Some("tally")).await?;
        Ok(sources.into_iter().map(|(key, tally)| (key, serde_json::from_value(tally).ok())).collect())
    }

    async fn note_sources(&self, sources: &[(Key, Option<Tally>)]) -> Result<(), SearchError> {
        let points = sources.iter().map(|(key, tally)| json!({"id": key, "vector": {}, "payload": {"tally": tally}}));
        self.indexing().sources().upsert(points.collect()).await
    }

    async fn remove_sources(&self, sources: &[Key]) -> Result<(), SearchError> {
        let filter = json!({"must": [{"key": "source", "match": {"any": sources}}]});
        self.indexing().passages().delete(json!({"filter": filter})).await?;
        self.indexing().sources().delete(json!({"points": sources})).await
    }

    async fn count_passages(&self) -> Result<usize, SearchError> {
        self.indexing().passages().count(Value::Null).await
    }

    async fn add_passages(&self, entries: &[Entry]) -> Result<(), SearchError> {
        let word = |word: &String| {
            let payload = json!({"word": word, "initial": word.bytes().next(), "length": word.len()});
            json!({"id": key_of(word), "vector": {}, "payload": payload})
        };
        let passage = |entry: &Entry| {
            let Entry { key, source, record: Record { passage, terms }, spellings } = entry;
            let payload = json!({"source": source, "passage": passage, "terms": terms, "spellings": spellings});
            json!({"id": key, "vector": {"terms": sparse(entry.weights())}, "payload": payload})
        };
        let words: BTreeSet<_> = entries.iter().flat_map(|entry| &entry.spellings).collect();
        self.indexing().words().upsert(words.into_iter().map(word).collect()).await?;
        self.indexing().passages().upsert(entries.iter().map(passage).collect()).await
    }

    /// This is also when the vectors of removed passages go.
    async fn open_space(&self, space: Space) -> Result<Vec<Key>, SearchError> {
        let vectors = self.indexing().vectors(space);
        vectors.create(json!({"vectors": {"size": space.width, "distance": "Dot"}}), &[]).await?;
        // In this order, a vector that another replica adds meanwhile is not taken for a stray.
        let embedded = vectors.scroll(Value::Null, None).await?;
        let passages = self.indexing().passages().scroll(Value::Null, None).await?;
        let mut strays: HashSet<_> = embedded.into_iter().map(|(key, _)| key).collect();
        let lacking = passages.into_iter().map(|(key, _)| key).filter(|key| !strays.remove(key)).collect();
        for strays in Vec::from_iter(strays).chunks(super::BATCH) {
            vectors.delete(json!({"points": strays})).await?;
        }
        Ok(lacking)
    }

    async fn add_vectors(&self, space: Space, vectors: &[(Key, Vec<f32>)]) -> Result<(), SearchError> {
        let points = vectors.iter().map(|(key, vector)| json!({"id": key, "vector": vector}));
        self.indexing().vectors(space).upsert(points.collect()).await
    }

    async fn frequencies(&self, terms: &[String]) -> Result<HashMap<String, usize>, SearchError> {
        Ok(self.counts("terms", terms.to_vec()).await?.into_iter().collect())
    }

    async fn spellings(&self, word: &Misspelling<'_>) -> Result<Vec<(String, usize)>, SearchError> {
        let filter = json!({"must": [
            {"key": "initial", "match": {"value": word.initial}},
            {"key": "length", "range": {"gte": word.lengths().start(), "lte": word.lengths().end()}},
        ]});
        let alike = self.searching().words().scroll(filter, Some("word")).await?;
        let near = alike.iter().filter_map(|(_, other)| other.as_str()).filter(|it| word.slips_from(it).is_some());
        let counts = self.counts("spellings", near.map(str::to_owned).collect()).await?;
        Ok(counts.into_iter().filter(|(_, count)| *count > 0).collect())
    }

    async fn by_keywords(&self, weights: &[(&str, f32)], count: usize) -> Result<Vec<Key>, SearchError> {
        let request = json!({"query": sparse(weights.iter().copied()), "using": "terms", "limit": count});
        self.searching().passages().query(request).await
    }

    async fn by_vector(&self, space: Space, vector: &[f32], count: usize) -> Result<Vec<Key>, SearchError> {
        self.searching().vectors(space).query(json!({"query": vector, "limit": count})).await
    }

    async fn records(&self, passages: &[Key]) -> Result<Vec<(Key, Record)>, SearchError> {
        let request = json!({"ids": passages, "with_payload": ["passage", "terms"]});
        let points: Vec<Point<Record>> = self.searching().passages().read("/points", request).await?;
        Ok(points.into_iter().filter_map(|point| Some((point.id, point.payload?))).collect())
    }

    async fn vectors(&self, space: Space, passages: &[Key]) -> Result<HashMap<Key, Vec<f32>>, SearchError> {
        let request = json!({"ids": passages, "with_payload": false, "with_vector": true});
        let points: Vec<Point<IgnoredAny, _>> = self.searching().vectors(space).read("/points", request).await?;
        Ok(points.into_iter().filter_map(|point| Some((point.id, point.vector?))).collect())
    }
}

/// A term's dimension is a part of its digest. Two terms that share one can only bring a needless candidate.
fn sparse<'t>(weights: impl IntoIterator<Item = (&'t str, f32)>) -> Value {
    let dimensions: BTreeMap<_, _> = weights.into_iter().map(|(term, weight)| (key_of(term) as u32, weight)).collect();
    let (indices, values): (Vec<_>, Vec<_>) = dimensions.into_iter().unzip();
    json!({"indices": indices, "values": values})
}
