//! Killed again and again under load, a server loses no answered turn and sends nothing twice.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use segue_testbed::Postgres;
use serde_json::{Value, json};

use super::{CLIENTS, QUERY, eventually};
use crate::harness::{Answer, Client, Sandbox, Server, StandIn};

const USERS: usize = 8;
const SCRIPT: [&str; 3] = ["show me clients", "email Birch Bakery about the prices", "send it"];

/// One who retries a turn that got no answer, under the same request id.
#[derive(Default)]
struct User {
    number: usize,
    answered: usize,
    /// The actions that they were told had been sent.
    sent: Vec<String>,
}

impl User {
    /// `None` if the server died first.
    fn take_turn(&mut self, server: &Client) -> Option<()> {
        let (session, query) = (self.number.to_string(), SCRIPT[self.answered % SCRIPT.len()]);
        let body = json!({"session_id": session, "request_id": self.answered.to_string(), "query": query});
        let response = server.try_send("POST", QUERY, "application/json", &body.to_string()).ok()?;
        // A write of the dead process may land in the middle of the retry.
        if response.status != 409 {
            let action: Value = response.ok()["action"].take();
            self.sent.extend(action["id"].as_str().filter(|_| action["state"] == "dispatched").map(str::to_owned));
            self.answered += 1;
        }
        Some(())
    }

    fn stored(&self, server: &Client) -> usize {
        server.context(&self.number.to_string())["query_count"].as_u64().unwrap() as usize
    }
}

fn survives(kills: usize, sandbox: Sandbox) {
    let receiver = StandIn::start(|_| Answer::of(202, ""));
    let secret = "whsec_YSBzZWNyZXQgZm9yIHRoZXNlIHRlc3RzIG9ubHk=";
    let settings =
        format!("email_dispatcher = 'webhook'\nwebhook_url = '{}'\nwebhook_secret = '{secret}'", receiver.url);
    let start = |sandbox| Server::start(sandbox, &["--data", "clients.csv"]);
    let mut server = start(sandbox.file("clients.csv", CLIENTS).file("segue.toml", settings));
    let mut users: Vec<_> = (0..USERS).map(|number| User { number, ..User::default() }).collect();

    for kill in 0..kills {
        let (client, turns) = (server.clone(), AtomicUsize::new(0));
        let sandbox = thread::scope(|scope| {
            for user in &mut users {
                scope.spawn(|| {
                    while user.take_turn(&client).is_some() {
                        turns.fetch_add(1, Ordering::Relaxed);
                    }
                });
            }
            eventually("there was load", || turns.load(Ordering::Relaxed) > 20 + kill * 7 % 23);
            server.kill()
        });
        server = start(sandbox);
        for user in &users {
            // The turn that was under way may have been saved and not answered.
            assert!((user.answered..=user.answered + 1).contains(&user.stored(&server)), "after kill {kill}");
        }
    }
    for user in &mut users {
        user.take_turn(&server).unwrap();
        assert_eq!(user.stored(&server), user.answered, "a retry was taken as another turn");
    }

    let deliveries: Vec<_> =
        receiver.received().iter().map(|request| request.header("webhook-id").to_owned()).collect();
    let delivered: HashSet<_> = deliveries.iter().collect();
    assert_eq!(delivered.len(), deliveries.len(), "something was sent twice");
    assert!(delivered.len() > kills && users.iter().flat_map(|user| &user.sent).all(|id| delivered.contains(id)));
}

#[test]
fn on_sqlite() {
    survives(12, Sandbox::new());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn on_postgres() {
    let postgres = Postgres::start();
    survives(12, Sandbox::new().variable("SEGUE_DATABASE_URL", &postgres.url()));
}
