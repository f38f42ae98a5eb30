//! The binary, with its documents and sessions on a server.

use segue_testbed::Postgres;
use serde_json::Value;

use super::TREES;
use super::stand_in::{self, KEY};
use crate::harness::{Run, Sandbox, Server};

const QUESTIONS: &str = "What carries the elm's disease?\nWhat are acorsn?\nHow do I tune a cello?\n";

/// Each has a copy of the files, made at another time and in another folder.
fn replica(variables: &[(&str, &str)]) -> Sandbox {
    let sandbox =
        TREES.iter().fold(Sandbox::new(), |sandbox, (name, text)| sandbox.file(&format!("docs/{name}"), text));
    variables.iter().fold(sandbox, |sandbox, (name, value)| sandbox.variable(name, value))
}

fn chat(sandbox: &Sandbox) -> Run {
    sandbox.run(&["chat", "--json", "--docs", "docs"], QUESTIONS)
}

fn said(sandbox: &Sandbox) -> Vec<Value> {
    chat(sandbox).replies().into_iter().map(|mut reply| reply["reply"].take()).collect()
}

fn answers_as_the_embedded_index_does(variables: &[(&str, &str)]) {
    let (embedded, remote) = (said(&replica(&[])), replica(variables));
    assert!(embedded[0].as_str().unwrap().contains("Beetles"), "{embedded:?}");
    assert_eq!(said(&remote), embedded);
    assert!(!remote.path().join("state/indexes").exists());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn replicas_share_documents_and_sessions_in_postgres() {
    let server = Postgres::start();
    let url = server.url();
    let variables = [
        ("SEGUE_DATABASE_URL", url.as_str()),
        ("SEGUE_DOCUMENT_STORE", "postgres"),
        ("SEGUE_DOCUMENT_COLLECTION", "trees"),
    ];
    answers_as_the_embedded_index_does(&variables);

    let first = Server::start(replica(&variables), &["--docs", "docs"]);
    let changed = replica(&variables).file("docs/elm.md", "# Elm\nMoths carry the elm's disease.");
    let _second = Server::start(changed, &["--docs", "docs"]);
    assert!(first.say("s", "What carries the elm's disease?")["reply"].as_str().unwrap().starts_with("Moths"));
    assert!(!first.sandbox().path().join("state/sessions.sqlite").exists());
    assert_eq!(server.execute(&url, "SELECT count(*) FROM segue_passages"), "3");
    assert_eq!(server.execute(&url, "SELECT revision FROM segue_sessions WHERE id = 's'"), "1");

    server.stop();
    let run = chat(&replica(&variables));
    assert!(!run.succeeded && run.stderr.contains(&server.address()) && !run.stderr.contains(Postgres::PASSWORD));
}

#[test]
fn a_second_replica_finds_its_documents_in_qdrant() {
    let server = stand_in::start();
    let variables = [
        ("SEGUE_DOCUMENT_STORE", "qdrant"),
        ("SEGUE_QDRANT_URL", server.url.as_str()),
        ("SEGUE_QDRANT_KEY", KEY),
        ("SEGUE_DOCUMENT_COLLECTION", "trees"),
    ];
    let has_written = || server.received().iter().any(|it| it.method == "PUT" && it.path.contains("/points"));
    answers_as_the_embedded_index_does(&variables);
    assert!(has_written());
    assert!(chat(&replica(&variables)).succeeded && !has_written());
}

#[test]
fn other_documents_do_not_replace_an_unnamed_collection() {
    let qdrant = stand_in::start();
    let variables = [("SEGUE_DOCUMENT_STORE", "qdrant"), ("SEGUE_QDRANT_URL", &qdrant.url), ("SEGUE_QDRANT_KEY", KEY)];
    let server = Server::start(replica(&variables), &["--docs", "docs"]);
    assert!(server.sandbox().run(&["chat", "--docs", "docs/oak.md"], "").succeeded);
    assert!(server.say("s", "What carries the elm's disease?")["reply"].as_str().unwrap().starts_with("Beetles"));
}

#[test]
fn a_store_that_is_set_up_wrongly_says_how_without_its_secret() {
    let server = stand_in::start();
    let (qdrant, url) = (("SEGUE_DOCUMENT_STORE", "qdrant"), ("SEGUE_QDRANT_URL", server.url.as_str()));
    for (variables, cause) in [
        (&[("SEGUE_DOCUMENT_STORE", "redis")][..], "embedded, postgres or qdrant"),
        (&[("SEGUE_DOCUMENT_STORE", "postgres")], "document_store is postgres, but database_url is not set"),
        (&[("SEGUE_DOCUMENT_COLLECTION", "../other")], "letters, digits, dashes or underscores"),
        (&[("SEGUE_DATABASE_URL", "mysql://ann:hush@127.0.0.1/app")], "starts with postgres://"),
        (&[qdrant], "document_store is qdrant, but qdrant_url is not set"),
        (&[qdrant, ("SEGUE_QDRANT_URL", &server.url.replace("//", "//ann:hush@"))], "use qdrant_key"),
        (&[qdrant, url, ("SEGUE_QDRANT_KEY", "hush")], "check qdrant_key"),
    ] {
        let run = chat(&replica(variables));
        assert!(!run.succeeded && run.stderr.contains(cause) && !run.stderr.contains("hush"), "{run:?}");
    }
}
