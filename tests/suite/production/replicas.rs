//! Replicas on one Postgres are one Segue, and they outlast its outage.

use std::thread;

use segue_testbed::Postgres;
use serde_json::{Value, json};

use super::{ACTION, ask, eventually};
use crate::harness::{Sandbox, Server};

const CONVERSATION: [&str; 12] = [
    "show me clients in London",
    "the second one",
    "their invoices",
    "only the overdue ones",
    "undo",
    "how many are there?",
    "the ninetieth one",
    "back to the clients",
    "email the first one about the invoice",
    "make it urgent",
    "cancel it",
    "what about Leeds?",
];

fn replica(url: &str) -> Server {
    Server::start(Sandbox::new().variable("SEGUE_DATABASE_URL", url), &["--demo", "agency"])
}

/// They start together, on a database with no tables.
fn two_replicas(postgres: &Postgres) -> [Server; 2] {
    let url = postgres.url();
    thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| replica(&url))).map(|one| one.join().unwrap()))
}

#[test]
#[ignore = "needs PostgreSQL"]
fn alternate_turns_are_answered_as_by_one_process() {
    let postgres = Postgres::start();
    let (replicas, alone) = (two_replicas(&postgres), Server::start(Sandbox::new(), &["--demo", "agency"]));
    let gist = |reply: Value| ["status", "reply", "resolution", "result", "warnings"].map(|key| reply[key].clone());
    for (said, replica) in CONVERSATION.into_iter().zip(replicas.iter().cycle()) {
        assert_eq!(gist(replica.say("s", said)), gist(alone.say("s", said)), "{said}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn approvals_that_race_send_once() {
    let postgres = Postgres::start();
    let replicas = two_replicas(&postgres);
    let draft = replicas[0].say("s", "email Acme Joinery about the invoice")["action"].clone();
    let approval = json!({"session_id": "s", "action_id": draft["id"], "decision": "approve"});
    thread::scope(|scope| {
        for replica in replicas.iter().cycle().take(20) {
            scope.spawn(|| assert!([200, 409].contains(&replica.post(ACTION, approval.clone()).status)));
        }
    });
    assert_eq!(replicas[1].post(ACTION, approval).ok()["action"]["state"], "dispatched");
    assert_eq!(replicas.iter().map(|replica| replica.sandbox().outbox().len()).sum::<usize>(), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn ready_follows_the_data_s_database_too() {
    let postgres = Postgres::start();
    postgres.execute(
        &postgres.url(),
        "CREATE TABLE chairs (id int PRIMARY KEY, name text); INSERT INTO chairs VALUES (1, 'Alder')",
    );
    let server = Server::start(Sandbox::new(), &["--data", &postgres.url()]);
    server.get("/ready").ok();
    postgres.stop();
    server.get("/ready").problem(503, "source_unavailable");
    postgres.restart();
    eventually("it was ready", || server.get("/ready").status == 200);
}

#[cfg(unix)]
#[test]
#[ignore = "needs PostgreSQL"]
fn an_outage_is_a_503_and_ends_by_itself() {
    let postgres = Postgres::start();
    let server = replica(&postgres.url());
    server.say("s", "show me clients");

    postgres.stop();
    ask(&server, "s", "the second one").problem(503, "store_unavailable");
    server.get("/ready").problem(503, "store_unavailable");
    server.get("/health").ok();

    postgres.restart();
    eventually("it was ready", || server.get("/ready").status == 200);
    assert_eq!(server.say("s", "the second one")["result"]["total"], 1);
    assert_eq!(server.context("s")["query_count"], 2);
    let (_, log) = server.terminate();
    assert!(log.contains("store_unavailable") && !log.contains(Postgres::PASSWORD), "{log}");
}
