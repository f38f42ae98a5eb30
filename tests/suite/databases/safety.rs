//! The database is not harmed, its password is not shown, and its faults pass.

use std::fs;

use segue_testbed::Postgres;
use serde_json::json;

use super::{Database, ask, assert_says, figure, found};
use crate::harness::{Sandbox, item_ids};

on_both!(names_and_values_stay_text, a_slow_statement_is_cancelled, segues_own_tables_are_not_data);

const TREES: &str = "CREATE TABLE trees (id integer PRIMARY KEY, name text); INSERT INTO trees VALUES (1, 'Ash');";

fn names_and_values_stay_text(database: &Database) {
    database.execute(TREES);
    database.execute(
        r#"CREATE TABLE "notes""; DROP TABLE trees; --" ("order" text PRIMARY KEY, "it's ?1 $1 \" text);
           INSERT INTO "notes""; DROP TABLE trees; --" VALUES ('a''1', '''); DELETE FROM trees; --'), ('b', '100%_\'),
               ('c', 'नमस्ते'), ('d', 'Ελλάδα')"#,
    );
    let server = database.serve();
    let (table, column) = ("notes\"; DROP TABLE trees; --", "it's ?1 $1 \\");
    for (operator, value, expected) in [
        ("Equals", "'); DELETE FROM trees; --", &["a'1"][..]),
        ("Equals", "' OR '1' = '1", &[]),
        ("Contains", "%_\\", &["b"]),
        ("Contains", "_0", &[]),
        ("Contains", "मस्ते", &["c"]),
        ("Equals", "ΕΛΛΑΔΑ", &["d"]),
        ("Equals", "\0t\0 OR 1 = 1 \u{1}\u{ffff}😀", &[]),
    ] {
        let set = json!([{"field_name": column, "operator": operator, "value": value}]);
        let reply = server.post("/api/v2/conversation/filters", json!({"type": table, "set": set})).ok();
        assert_eq!(item_ids(&reply), expected, "{operator} {value}");
    }
    ask(&server, "tell me about Robert\0'); DROP TABLE trees; -- \u{202e}😀").ok();
    assert_eq!(found(&server, "list the trees"), ["1"]);
}

fn a_slow_statement_is_cancelled(database: &Database) {
    database.execute(
        "CREATE TABLE segue_effort (steps bigint); INSERT INTO segue_effort VALUES (3);
         CREATE VIEW laps AS WITH RECURSIVE counted (id) AS (
             SELECT CAST(1 AS bigint) UNION ALL SELECT id + 1 FROM counted WHERE id < (SELECT steps FROM segue_effort))
         SELECT id, 'Lap ' || id AS name FROM counted",
    );
    let server = database.serve_in(Sandbox::new().variable("SEGUE_QUERY_TIMEOUT", "1s"), &[]);
    database.execute("UPDATE segue_effort SET steps = 1000000000000");
    assert_says(&ask(&server, "how many laps are there?").problem(503, "source_unavailable"), &["more than 1s"]);
    database.execute("UPDATE segue_effort SET steps = 4");
    assert_eq!(figure(&server, "how many laps are there?"), 4);
}

fn segues_own_tables_are_not_data(database: &Database) {
    database.execute("CREATE TABLE segue_sessions (id text); CREATE TABLE _sqlx_migrations (id text);");
    if let Database::Postgres(_) = database {
        database.execute("CREATE SCHEMA segue; CREATE TABLE segue.ledger (id text)");
    }
    assert_says(&database.inspect("").stderr, &["has no table that can be read"]);
}

#[test]
fn a_sqlite_file_is_never_changed() {
    let database = Database::sqlite();
    database.execute(TREES);
    let Database::Sqlite(folder) = &database else { unreachable!() };
    let before = fs::read(database.source()).unwrap();
    assert_eq!(found(&database.serve(), "delete the trees, then list the trees"), ["1"]);
    assert_eq!((fs::read(database.source()).unwrap(), fs::read_dir(folder).unwrap().count()), (before, 1));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn not_even_a_view_can_write() {
    let database = Database::postgres();
    database.execute(&format!("{TREES} CREATE SEQUENCE tally; CREATE VIEW tickets AS SELECT nextval('tally') AS id"));
    assert_says(&database.inspect("").stdout, &["tickets: Left out", "in a read-only transaction"]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_outage_passes_and_shows_no_password() {
    let database = Database::postgres();
    let Database::Postgres(postgres) = &database else { unreachable!() };
    database.execute(TREES);
    let server = database.serve();
    server.say("s", "list the trees");
    let mut shown = format!("{:?}", database.inspect(""));
    for url in [postgres.url().replace("segue:", "nobody:"), postgres.url().replace("postgres://", "mysql://")] {
        let refused = Sandbox::new().run(&["inspect", "--data", &url], "");
        assert!(!refused.succeeded);
        shown += &refused.stderr;
    }

    postgres.stop();
    shown += &ask(&server, "list the trees").problem(503, "source_unavailable");
    shown += &database.inspect("").stderr;
    postgres.restart();
    assert_eq!(item_ids(&server.say("s", "the first one")), ["1"]);
    #[cfg(unix)]
    shown.push_str(&server.terminate().1);
    assert_says(
        &shown,
        &["password authentication failed", "must begin with postgres://", "cannot be reached", "refused"],
    );
    assert!(!shown.contains(Postgres::PASSWORD), "{shown}");
}
