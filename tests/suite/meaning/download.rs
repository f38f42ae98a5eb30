use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use segue_models::{Hub, HubFile, HubModel};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Answer, Run, Sandbox, Server, StandIn};

const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
const TINY: HubModel = HubModel {
    repository: "test/tiny",
    weights: HubFile { path: "onnx/model.onnx", bytes: 3, sha256: ABC },
    tokenizer: HubFile { path: "tokenizer.json", bytes: 3, sha256: ABC },
};
const TWO_UNKNOWN_WORDS: &str = "cars with a sunroof\ncars with a towbar\n";
const NOTICE: &str = "Unknown words will not be matched by meaning";

fn sandbox(hub: &StandIn) -> Sandbox {
    // An empty variable counts as unset.
    let variables =
        [("SEGUE_EMBEDDING_MODEL", ""), ("HF_ENDPOINT", &hub.url), ("HF_HUB_OFFLINE", ""), ("NO_PROXY", "*")];
    variables.into_iter().fold(Sandbox::new(), |sandbox, (name, value)| sandbox.variable(name, value))
}

fn chat(sandbox: &Sandbox, flags: &[&str], input: &str) -> Run {
    sandbox.run(&[&["chat", "--json", "--data", "cars.csv"], flags].concat(), input)
}

#[track_caller]
fn assert_went_without(run: &Run, cause: &str) {
    assert!(run.stderr.matches(NOTICE).count() == 1 && run.stderr.contains(cause), "{run:?}");
    let replies = run.replies();
    assert_eq!((&replies[0]["ignored"], &replies[1]["ignored"]), (&json!(["sunroof"]), &json!(["towbar"])));
    assert!(replies.iter().all(|reply| reply["warnings"] == json!([])), "{run:?}");
}

fn files_under(folder: &Path) -> usize {
    let count = |entry: fs::DirEntry| if entry.path().is_dir() { files_under(&entry.path()) } else { 1 };
    fs::read_dir(folder).unwrap().flatten().map(count).sum()
}

#[test]
fn a_model_downloads_once_and_a_damaged_file_again() {
    let (stand_in, cache) = (StandIn::start(|_| Answer::of(200, "abc")), TempDir::new().unwrap());
    let (hub, progress) = (Hub::new(Some(&stand_in.url), cache.path()), Cell::new((0, 0)));
    let files = hub.fetch(&TINY, |done, total| progress.set((done, total))).unwrap();
    assert_eq!(stand_in.asked(), ["/test/tiny/resolve/main/tokenizer.json", "/test/tiny/resolve/main/onnx/model.onnx"]);
    assert_eq!((progress.get(), files_under(cache.path())), ((6, 6), 2));
    assert_eq!(Hub::new(None, cache.path()).fetch(&TINY, |_, _| ()).unwrap(), files);

    fs::write(&files.weights, "a").unwrap();
    hub.fetch(&TINY, |_, _| ()).unwrap();
    assert_eq!((stand_in.asked().len(), fs::read_to_string(&files.weights).unwrap()), (1, "abc".to_owned()));
}

#[test]
fn a_wrong_file_is_not_kept() {
    for (response, cause) in [((200, "ab"), "checksum"), ((200, "abcd"), "checksum"), ((404, "abc"), "404")] {
        let (stand_in, cache) = (StandIn::start(move |_| Answer::of(response.0, response.1)), TempDir::new().unwrap());
        let error = Hub::new(Some(&stand_in.url), cache.path()).fetch(&TINY, |_, _| ()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(files_under(cache.path()), 0);
    }
}

#[test]
fn chat_tries_the_hub_once_and_only_for_an_unknown_word() {
    let hub = StandIn::start(|_| Answer::of(503, ""));
    let sandbox = sandbox(&hub);
    assert_eq!(chat(&sandbox, &[], "red cars\n").stderr, "");
    assert_eq!(chat(&sandbox, &["--embedding-model", "off"], TWO_UNKNOWN_WORDS).stderr, "");
    assert_eq!(hub.asked(), [""; 0]);

    assert_went_without(&chat(&sandbox, &[], TWO_UNKNOWN_WORDS), "503");
    assert_eq!(hub.asked().len(), 1);
    assert_went_without(&chat(&sandbox.variable("HF_HUB_OFFLINE", "1"), &[], TWO_UNKNOWN_WORDS), "downloads are off");
    assert_eq!(hub.asked(), [""; 0]);
}

#[test]
fn a_users_folder_must_hold_a_model_and_a_broken_one_is_left_out() {
    let sandbox = Sandbox::new().file("mine/model.onnx", "no model");
    let run = chat(&sandbox, &["--embedding-model", "mine"], "");
    assert!(run.stderr.starts_with("error[invalid_settings]") && run.stderr.contains("tokenizer.json"), "{run:?}");
    let sandbox = sandbox.file("mine/tokenizer.json", "{}");
    assert_went_without(&chat(&sandbox, &["--embedding-model", "mine"], TWO_UNKNOWN_WORDS), "cannot load");
}

#[test]
fn the_server_answers_while_the_download_hangs() {
    let (_release, held) = mpsc::channel::<()>();
    let hub = StandIn::start(move |_| Answer::of(held.recv().map_or(503, |()| 200), ""));
    let server = Server::start(sandbox(&hub).variable("HF_HUB_DOWNLOAD_TIMEOUT", "3600"), &["--data", "cars.csv"]);
    hub.requests.recv_timeout(Duration::from_secs(120)).unwrap();
    let response = server.post("/api/v2/conversation/query", json!({"query": "cars with a sunroof"}));
    assert!(response.text.contains(r#""ignored":["sunroof"]"#), "{response:?}");
}
