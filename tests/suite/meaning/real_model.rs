//! These download the default model, once, into the build folder.

use std::path::Path;
use std::sync::Arc;

use segue_adapters::files;
use segue_core::{Domain, Facts, Policy, Resolver, State, infer};
use segue_models::{Download, Hub, LocalEmbedder, MINI_LM, Source};
use segue_ports::Embedder;

use super::ISLANDS;
use crate::harness::Sandbox;

const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

#[derive(Debug, Default)]
struct Tally {
    /// Synonyms that never reach the model.
    in_lexicon: usize,
    /// Of those that the lexicon lacks.
    synonyms: usize,
    misses: usize,
    right: usize,
    wrong: Vec<String>,
}

async fn tally(tables: &toml::Value, embedder: &LocalEmbedder) -> Tally {
    let mut tally = Tally::default();
    for table in tables.as_array().unwrap() {
        let text = |key: &str| table[key].as_str().unwrap();
        let raw = files::parse(text("name"), text("csv").as_bytes()).unwrap();
        let domain = Domain::new(&[infer(raw)]);
        let resolver = Resolver { domain: &domain, policy: &Policy::default(), today: jiff::civil::date(2025, 3, 1) };
        let means = table["means"].as_table().unwrap().iter();
        let lists = means.map(|(meant, words)| (Some(meant), words.as_str().unwrap())).chain([(None, text("misses"))]);

        for (meant, word) in lists.flat_map(|(meant, words)| words.split(", ").map(move |word| (meant, word))) {
            let utterance = resolver.read(word);
            let resolution = resolver.resolve(&utterance, &State::default(), &Facts::default()).ok();
            let Some(resolution) = resolution.filter(|resolution| !resolution.ignored.is_empty()) else {
                tally.in_lexicon += usize::from(meant.is_some());
                continue;
            };
            *(if meant.is_some() { &mut tally.synonyms } else { &mut tally.misses }) += 1;

            let Some(lookup) = resolver.lookup(&utterance, &resolution) else { continue };
            let sentences = lookup.sentences();
            let vectors = embedder.embed(&sentences).await.unwrap();
            let vector = |sentence: &str| Some(&vectors[sentences.iter().position(|own| own == sentence)?][..]);
            let Some(mapping) = lookup.mappings(vector).pop() else { continue };
            if meant.is_some_and(|meant| [meant.clone(), format!("{meant}s")].contains(&mapping.phrase)) {
                tally.right += 1;
            } else {
                tally.wrong.push(format!("{word} as {} ({:.2})", mapping.phrase, mapping.score));
            }
        }
    }
    tally
}

/// `--nocapture` shows the figures.
#[tokio::test]
#[ignore = "downloads a model"]
async fn synonyms_are_found_and_near_misses_are_not() {
    let hub = Hub::from_variables(Path::new(CACHE).join("models"));
    hub.fetch(&MINI_LM, |_, _| ()).unwrap();
    let source = Source::Hub { hub, model: MINI_LM, download: Download::Never };
    let embedder = LocalEmbedder::new(source, Arc::new(|event| panic!("{event:?}")));
    // The tokenizer's offsets run past the end of a text that closes with a word of many pieces.
    assert_eq!(embedder.embed(&["a zqxjkvwzqxj".to_owned()]).await.map(|vectors| vectors.len()), Ok(1));
    let halves: toml::Table = include_str!("../../data/meanings.toml").parse().unwrap();
    for half in ["fit", "held_out"] {
        let tally = tally(&halves[half], &embedder).await;
        let precision = tally.right as f64 / (tally.right + tally.wrong.len()) as f64;
        let recall = tally.right as f64 / tally.synonyms as f64;
        println!("{half}: precision {precision:.2}, recall {recall:.2}, {tally:?}");
        // The model's own recall falls whenever the lexicon learns an easy word, so the floor is on both together.
        let covered = (tally.in_lexicon + tally.right) as f64 / (tally.in_lexicon + tally.synonyms) as f64;
        assert!(precision >= 0.9 && covered >= 0.3, "{half}: {tally:?}");
    }
}

#[test]
#[ignore = "downloads a model"]
fn the_binary_maps_synonyms_and_leaves_other_words_ignored() {
    let sandbox = Sandbox::new().file("islands.csv", ISLANDS).variable("SEGUE_EMBEDDING_MODEL", "");
    let chat = |data, input| sandbox.run(&["chat", "--json", "--cache-dir", CACHE, "--data", data], input).replies();

    let replies = chat("islands.csv", "islands with precipitation over 500\nsort by GDP\nwith volcanoes\n");
    assert!(replies[0]["reply"].as_str().unwrap().starts_with("I read \"precipitation\" as rainfall."), "{replies:?}");
    assert_eq!(replies[0]["result"]["total"], 2);
    let others = chat("cars.csv", "cars with a sunroof\nwith leather\nsort by pages\n");
    let ignored: Vec<_> = replies[1..].iter().chain(&others).map(|reply| &reply["ignored"][0]).collect();
    assert_eq!(ignored, ["GDP", "volcanoes", "sunroof", "leather", "pages"]);
}
