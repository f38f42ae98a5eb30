//! What every `DocumentIndex` promises.

use std::fs;

use segue_core::search::Probe;
use segue_index::Index;
use segue_ports::DocumentIndex;
use serde_json::json;

use super::place::Place;
use super::{MODEL, TREES, found, probe, promises, sources, terms};

promises!([
    finds_by_keyword_without_a_model,
    finds_by_meaning_once_it_has_vectors,
    gives_back_any_text_whole,
    counts_the_passages_of_each_term,
    mends_a_spelling_by_the_nearest_and_then_the_commonest_word,
    reads_only_what_changed_and_forgets_what_is_gone,
    remembers_what_it_skipped,
    keeps_collections_apart,
    ranks_a_handbook_as_an_index_in_memory_does,
] in embedded, qdrant, #[ignore = "needs PostgreSQL"] postgres);

async fn finds_by_keyword_without_a_model(place: &Place) {
    let (index, summary) = place.open(&TREES).await;
    assert_eq!((summary.sources, summary.passages, index.has_vectors()), (3, 3, false));
    index.ping().await.unwrap();
    let acorns = probe("seeds and acorns");
    assert_eq!(found(&*index, &acorns).await, ["oak.md", "ash.md"]);
    assert_eq!(found(&*index, &Probe { count: 1, ..acorns.clone() }).await, ["oak.md"]);
    assert_eq!(found(&*index, &Probe { count: 1, without: vec!["oak.md#1".into()], ..acorns }).await, ["ash.md"]);
    for nothing in [probe("cello"), probe(""), MODEL.probe("acorns")] {
        assert_eq!(found(&*index, &nothing).await, [""; 0]);
    }
}

async fn finds_by_meaning_once_it_has_vectors(place: &Place) {
    let (index, _) = place.open(&TREES).await;
    MODEL.embed(&*index).await;
    assert!(index.has_vectors());
    let hits = index.search(&MODEL.probe("elm beetles")).await.unwrap().hits;
    assert_eq!(hits[0].passage.document, "elm.md");
    assert!(hits.iter().all(|hit| hit.vector == Some(MODEL.vector(&hit.passage.in_context()))));
    assert_eq!(index.search(&probe("elm")).await.unwrap().hits[0].vector, None);
}

async fn gives_back_any_text_whole(place: &Place) {
    let line = json!({"_id": "it's \0 {a}", "title": "東京 \\0", "text": "NULL chêne'; -- \0 \"🌳\""}).to_string();
    let files = [("odd.jsonl", line.as_str()), ("bare.md", "And so it is.")];
    let (index, _) = place.open(&files).await;
    let mut asked = probe("null 京 chêne");
    asked.terms.insert("\0'\\".to_owned(), 1.0);
    let hits = index.search(&asked).await.unwrap().hits;
    assert_eq!(Vec::from_iter(hits.into_iter().map(|hit| hit.passage)), (sources(&files)[0].read)().passages);
}

async fn counts_the_passages_of_each_term(place: &Place) {
    let (index, _) = place.open(&TREES).await;
    let frequencies = index.frequencies(&terms("seeds oak cello")).await.unwrap();
    assert_eq!(frequencies.of_terms, [("seed".into(), 2), ("oak".into(), 1), ("cello".into(), 0)].into());
    assert_eq!(frequencies.passages, 3);
    assert_eq!(index.search(&probe("seeds oak cello")).await.unwrap().frequencies, frequencies);
}

async fn mends_a_spelling_by_the_nearest_and_then_the_commonest_word(place: &Place) {
    let (index, _) =
        place.open(&[("1.md", "bark bark bark, sycamore"), ("2.md", "barn, дуба"), ("3.md", "barn")]).await;
    for (slip, word) in [
        ("barc", Some("barn")),
        ("brak", Some("bark")),
        ("bark", Some("bark")),
        ("sicamoor", None),
        ("sicamor", None),
        ("sicamoer", Some("sycamore")),
        ("дубы", Some("дуба")),
        ("dark", None),
        ("\0", None),
        ("", None),
    ] {
        assert_eq!(index.spelling(slip).await.unwrap().as_deref(), word, "{slip}");
    }
}

async fn reads_only_what_changed_and_forgets_what_is_gone(place: &Place) {
    let (index, first) = place.open(&TREES).await;
    MODEL.embed(&*index).await;
    assert_eq!((first.read, place.open(&TREES).await.1.read), (3, 0));

    let (index, summary) = place.open(&[TREES[0], ("elm.md", "# Elm\nIt likes hedges."), ("yew.md", "Berries")]).await;
    assert_eq!((summary.read, summary.passages), (2, 3));
    MODEL.embed(&*index).await;
    for (word, documents) in
        [("seeds", &["ash.md"][..]), ("hedges", &["elm.md"]), ("berries", &["yew.md"]), ("beetles", &[]), ("oak", &[])]
    {
        assert_eq!(found(&*index, &probe(word)).await, documents);
        assert_eq!(index.frequencies(&terms(word)).await.unwrap().of_terms[&terms(word)[0]], documents.len());
        assert_eq!(index.spelling(word).await.unwrap().is_some(), !documents.is_empty(), "{word}");
    }
    assert!(!found(&*index, &MODEL.probe("acorns of the oak")).await.contains(&"oak.md".to_owned()));
}

async fn remembers_what_it_skipped(place: &Place) {
    let files = [TREES[0], ("torn.pdf", "%PDF")];
    let (first, again) = (place.open(&files).await.1, place.open(&files).await.1);
    assert_eq!((first.sources, first.skipped.len()), (1, 1));
    assert_eq!(again.skipped, first.skipped);
}

async fn keeps_collections_apart(place: &Place) {
    let (one, other) = (place.open_named("one", &TREES).await.0, place.open_named("other", &TREES[..1]).await.0);
    MODEL.embed(&*one).await;
    MODEL.embed(&*other).await;
    let seeds = Probe { terms: probe("seeds").terms, ..MODEL.probe("acorns") };
    assert_eq!(found(&*other, &seeds).await, ["ash.md"]);
    assert_eq!(other.spelling("acorn").await.unwrap(), None);
    place.open_named("other", &TREES[1..]).await;
    assert_eq!(found(&*one, &probe("winged")).await, ["ash.md"]);
}

async fn ranks_a_handbook_as_an_index_in_memory_does(place: &Place) {
    let folder = |name| fs::read_dir(format!("{}/../apps/cli/demo/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let file = |it: fs::DirEntry| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap());
    let mut files: Vec<_> = ["handbook", "server-manual"].into_iter().flat_map(folder).flatten().map(file).collect();
    files.sort();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let (index, reference) = (place.open(&files).await.0, Index::open(None, &sources(&files), &|_, _| {}).unwrap().0);
    MODEL.embed(&*index).await;
    MODEL.embed(&reference).await;

    for question in ["How long is parental leave?", "replace a power supply", "days of the year", "dental, Canada"] {
        let mut by_keyword = probe(question);
        by_keyword.terms.values_mut().step_by(2).for_each(|weight| *weight = 0.5);
        for probe in [Probe { terms: by_keyword.terms.clone(), ..MODEL.probe(question) }, by_keyword] {
            let (hits, wanted) =
                (index.search(&probe).await.unwrap().hits, reference.search(&probe).await.unwrap().hits);
            assert_eq!((hits.len(), wanted.len()), (5, 5), "{question}");
            for (hit, wanted) in hits.iter().zip(wanted) {
                assert_eq!(hit.passage, wanted.passage, "{question}");
                assert!((hit.score - wanted.score).abs() < 1e-5, "{question}");
            }
        }
    }
}
