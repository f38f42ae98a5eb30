//! The index on disk, and its vectors.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use segue_core::search::Probe;
use segue_index::{Embeddable, Embedding, Index, Source, Summary, VectorCache};
use segue_ports::{DocumentIndex, MockEmbedder, ModelError};
use tempfile::TempDir;

use super::source;

fn open(folder: &Path, sources: &[Source]) -> (Index, Summary) {
    Index::open(Some(folder), sources, &|_, _| {}).unwrap()
}

async fn found(index: &Index, term: &str, vector: Option<[f32; 2]>) -> Vec<String> {
    let probe =
        Probe { terms: [(term.to_owned(), 1.0)].into(), vector: vector.map(Vec::from), count: 5, ..Probe::default() };
    index.search(&probe).await.unwrap().hits.into_iter().map(|hit| hit.passage.document).collect()
}

/// A model that tells oaks from all else, and counts the passages that it reads.
fn embedding(cache: &Path, model: &str) -> (Embedding, Arc<AtomicUsize>) {
    let (mut embedder, read) = (MockEmbedder::new(), Arc::new(AtomicUsize::new(0)));
    let count = read.clone();
    embedder.expect_embed().returning(move |texts| {
        count.fetch_add(texts.iter().filter(|text| text.contains('\n')).count(), Ordering::Relaxed);
        Ok(texts.iter().map(|text| if text.contains("oak") { vec![1.0, 0.0] } else { vec![0.0, 1.0] }).collect())
    });
    (Embedding { embedder: Arc::new(embedder), cache: VectorCache::new(cache, model), batch: 2, longest: 99 }, read)
}

#[tokio::test]
async fn only_changed_added_and_deleted_sources_are_touched() {
    let folder = TempDir::new().unwrap();
    let first = || [source("x.md", "oak"), source("y.md", "elm"), source("z.md", "ash")];
    assert_eq!(open(folder.path(), &first()).1.read, 3);
    assert_eq!(open(folder.path(), &first()).1.read, 0);

    let (index, summary) = open(folder.path(), &[source("x.md", "oak"), source("y.md", "fir"), source("w.md", "yew")]);
    assert_eq!((summary.read, summary.removed, summary.passages), (2, 1, 3));
    for (term, documents) in
        [("oak", &["x.md"][..]), ("fir", &["y.md"]), ("yew", &["w.md"]), ("elm", &[]), ("ash", &[])]
    {
        assert_eq!(found(&index, term, None).await, documents);
    }
    assert_eq!(index.frequencies(&["elm".to_owned()]).await.unwrap().of_terms["elm"], 0);
}

#[tokio::test]
async fn a_damaged_index_is_built_again() {
    let folder = TempDir::new().unwrap();
    drop(open(folder.path(), &[source("x.md", "oak")]));
    fs::write(folder.path().join("meta.json"), "{").unwrap();
    assert_eq!(found(&open(folder.path(), &[source("x.md", "oak")]).0, "oak", None).await, ["x.md"]);
}

#[tokio::test]
async fn keywords_serve_until_the_vectors_are_there() {
    let folder = TempDir::new().unwrap();
    let (index, _) = open(&folder.path().join("index"), &[source("x.md", "oak"), source("y.md", "elm")]);
    let (mut failing, mut embedder) = (embedding(folder.path(), "a").0, MockEmbedder::new());
    embedder.expect_embed().return_const(Err(ModelError::Unavailable));
    failing.embedder = Arc::new(embedder);
    assert!(index.embed(&failing, &|_, _| {}).await.is_err() && !index.has_vectors());
    assert_eq!(found(&index, "elm", Some([1.0, 0.0])).await, ["y.md"]);

    index.embed(&embedding(folder.path(), "a").0, &|_, _| {}).await.unwrap();
    assert_eq!(found(&index, "elm", Some([1.0, 0.0])).await, ["x.md", "y.md"]);
}

#[tokio::test]
async fn vectors_are_cached_by_content_and_by_model() {
    let cache = TempDir::new().unwrap();
    let embedded = async |second, model| {
        let (index, _) = Index::open(None, &[source("x.md", "oak"), source("y.md", second)], &|_, _| {}).unwrap();
        let (embedding, read) = embedding(cache.path(), model);
        index.embed(&embedding, &|_, _| {}).await.unwrap();
        read.load(Ordering::Relaxed)
    };
    assert_eq!(
        [
            embedded("elm", "a").await,
            embedded("elm", "a").await,
            embedded("fir", "a").await,
            embedded("fir", "b").await
        ],
        [2, 0, 1, 2]
    );

    for file in fs::read_dir(cache.path()).unwrap().flat_map(|model| fs::read_dir(model.unwrap().path()).unwrap()) {
        let path = file.unwrap().path();
        fs::write(&path, [fs::read(&path).unwrap(), vec![7]].concat()).unwrap();
    }
    assert_eq!(embedded("fir", "a").await, 2);
}
