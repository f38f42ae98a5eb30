//! The stores of documents: one contract for them all, what the shared ones promise beyond it, and the binary on each.

mod binary;
mod contract;
mod place;
mod postgres;
mod qdrant;
mod shared;
mod stand_in;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use segue_adapters::documents;
use segue_core::search::{IndexTerms, Passage, Probe};
use segue_index::{Contents, Embeddable, Embedding, Source, VectorCache, digest};
use segue_ports::MockEmbedder;
use tempfile::TempDir;

/// Runs each promise against each place that is named.
macro_rules! promises {
    ($promises:tt in $($(#[$note:meta])* $place:ident),+) => {
        $(mod $place { crate::stores::promises!(@each $promises, $place, [$(#[$note])*]); })+
    };
    (@each [$($promise:ident),+ $(,)?], $place:ident, $notes:tt) => {
        $(crate::stores::promises!(@one $promise, $place, $notes);)+
    };
    (@one $promise:ident, $place:ident, [$(#[$note:meta])*]) => {
        #[tokio::test]
        $(#[$note])*
        async fn $promise() {
            super::$promise(&crate::stores::place::Place::$place()).await;
        }
    };
}
use promises;

/// Each is a file's name and its text.
fn sources(files: &[(&str, &str)]) -> Vec<Source> {
    let source = |&(name, text): &(&str, &str)| {
        let (key, stamp) = (name.to_owned(), text.to_owned());
        let passages = documents::parse(name, text.as_bytes()).map(|read| read.passages);
        let read = move || match passages.clone() {
            Ok(passages) => Contents { passages, skipped: Vec::new() },
            Err(cause) => Contents { passages: Vec::new(), skipped: vec![cause] },
        };
        Source { key, stamp, read: Box::new(read) }
    };
    files.iter().map(source).collect()
}

fn terms(text: &str) -> Vec<String> {
    let terms = IndexTerms::of(&Passage { text: text.to_owned(), ..Passage::default() }).terms;
    terms.split_whitespace().map(str::to_owned).collect()
}

/// By keyword alone.
fn probe(text: &str) -> Probe {
    Probe { terms: terms(text).into_iter().map(|term| (term, 1.0)).collect(), count: 5, ..Probe::default() }
}

async fn found(index: &dyn Embeddable, probe: &Probe) -> Vec<String> {
    index.search(probe).await.unwrap().hits.into_iter().map(|hit| hit.passage.document).collect()
}

/// A model by which texts are as close as their terms are alike.
#[derive(Clone, Copy)]
struct Model {
    width: usize,
}

impl Model {
    fn vector(self, text: &str) -> Vec<f32> {
        let mut sum = vec![0.0_f32; self.width];
        for bits in terms(text).iter().map(|term| digest(term.as_bytes())) {
            (0..)
                .zip(&mut sum)
                .for_each(|(place, sum)| *sum += if bits >> (place % 128) & 1 == 0 { 1.0 } else { -0.9 });
        }
        let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        sum.iter().map(|value| value / length).collect()
    }

    /// By meaning alone.
    fn probe(self, text: &str) -> Probe {
        Probe { vector: Some(self.vector(text)), ..probe("") }
    }

    /// With an empty cache, as on a new replica. It gives how many passages the model read.
    async fn embed(self, index: &dyn Embeddable) -> usize {
        let (mut embedder, read) = (MockEmbedder::new(), Arc::new(AtomicUsize::new(0)));
        let count = Arc::clone(&read);
        embedder.expect_embed().returning(move |texts| {
            count.fetch_add(texts.iter().filter(|text| *text != "a trial").count(), Ordering::Relaxed);
            Ok(texts.iter().map(|text| self.vector(text)).collect())
        });
        let folder = TempDir::new().unwrap();
        let cache = VectorCache::new(folder.path(), "terms");
        let embedding = Embedding { embedder: Arc::new(embedder), cache, batch: 16, longest: 2000 };
        index.embed(&embedding, &|done, total| assert!(done <= total)).await.unwrap();
        read.load(Ordering::Relaxed)
    }
}

const MODEL: Model = Model { width: 64 };

const TREES: [(&str, &str); 3] = [
    ("ash.md", "# Ash\nThe ash has winged seeds."),
    ("elm.md", "# Elm\nBeetles carry the elm's disease."),
    ("oak.md", "# Oak\nAcorns are the seeds of the oak."),
];
