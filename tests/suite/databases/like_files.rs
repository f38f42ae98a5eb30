//! A database is spoken to as its files would be: with profiles, with scopes, and beside other files.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{Database, ask, assert_says, figure, found};
use crate::harness::{Sandbox, Server};

on_both!(
    an_import_answers_as_its_files_do,
    a_scope_hides_the_rest,
    hidden_columns_are_not_read,
    a_hidden_key_is_not_the_id,
    files_can_be_beside_it
);

const FILES: [(&str, &str); 5] = [
    (
        "guides",
        "id,first_name,last_name,email,mentor_id\n1,Zoë,Marsh,zoe@example.com,\n2,Ivo,Reed,ivo@example.com,1\n\
         3,Una,Reed,una@example.com,1",
    ),
    (
        "tours",
        "id,name,guide_id,price,cost,length,starts,departs,booked out,sights,grade\n\
         T1,Fen Walk,1,\"$1,200\",900,4 km,25/03/2024,9:30,yes,birds;reeds,easy\n\
         T2,Crag Climb,2,$85.50,20,12 km,02/04/2024,14:00,no,rocks,hard\n\
         T3,Café Crawl,1,n/a,5,800 m,,18:15,,cakes;birds;rocks,Easy\n\
         T4,Moor Ride,3,$300,,30 km,17/01/2025,07:05,no,,medium",
    ),
    ("guide_languages", "guide_id,language\n1,Welsh\n1,Danish\n2,Danish"),
    ("villages", "code,name\nAA,Aldby\nBB,Birkby\nCC,Coxby"),
    ("borders", "village,neighbour\nAA,BB\nCC,BB"),
];
const PROFILE: &str = "[tables.tours.columns]\ncost = { hidden = true }\nmargin = { formula = 'price - cost' }\n\
    grade = { order = ['easy', 'medium', 'hard'], values = { hard = ['tough'] } }\nlength = { synonyms = ['stretch'] }\n\
    [phrases]\n'day trips' = 'tours under 10 km'";
const CONVERSATION: [&str; 22] = [
    "show me tours",
    "under $500",
    "the cheapest",
    "who is its guide?",
    "who is their mentor?",
    "tours with birds",
    "which are booked out?",
    "tell me about the cafe crawl",
    "tours after March 2024",
    "tours that depart before 10:00",
    "sort all tours by grade",
    "what is the average margin?",
    "how many by sights?",
    "tough tours",
    "list the day trips",
    "which has the longest stretch?",
    "guides who speak Danish",
    "which has the most tours?",
    "tell me about Una Reed",
    "email her about the moor",
    "which villages neighbour Birkby?",
    "similar tours to the Fen Walk",
];

fn an_import_answers_as_its_files_do(database: &Database) {
    let profiled = || Sandbox::new().file("profile.toml", PROFILE);
    let files = FILES.iter().fold(profiled(), |sandbox, (name, csv)| sandbox.file(&format!("data/{name}.csv"), csv));
    FILES.iter().for_each(|(name, csv)| database.import(name, csv));
    let over_files = Server::start(files, &["--data", "data", "--profile", "profile.toml"]);
    let live = database.serve_in(profiled(), &["--profile", "profile.toml"]);
    let gist = |reply: Value| ["status", "reply", "resolution", "result"].map(|key| reply[key].clone());
    for said in CONVERSATION {
        assert_eq!(gist(live.say("s", said)), gist(over_files.say("s", said)), "{said}");
    }

    database.execute(
        "INSERT INTO tours (id, name, price, cost, length) VALUES ('T5', 'Dune Dash', '$2,000', '50', '2 km')",
    );
    assert_eq!(found(&live, "day trips with a margin over 1000"), ["T5"]);
}

fn a_scope_hides_the_rest(database: &Database) {
    for name in ["branches", "customers", "products", "orders", "customer_products"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/shops/{name}.csv"));
        database.import(name, &fs::read_to_string(file).unwrap());
    }
    let settings = "api_keys = 'north:n, boss:b'\nscopes = 'north:branch_id=1'";
    let server = database.serve_in(Sandbox::new().file("segue.toml", settings), &[]);
    let (north, boss) = (server.with_key("n"), server.with_key("b"));
    assert_eq!(found(&north, "list all orders"), ["O1", "O3", "O5"]);
    assert_eq!(figure(&boss, "how many orders are there?"), 7);

    database.execute(
        "INSERT INTO customers (id, name, branch_id) VALUES ('C8', 'Tapir Tiles', '1'), ('C9', 'Tapir Toys', '2')",
    );
    assert_eq!(found(&north, "customers called Tapir"), ["C8"]);
    assert_eq!(found(&boss, "customers called Tapir"), ["C8", "C9"]);
    for said in
        ["tell me about Quokka", "customers in Zagrebb", "total amount of orders by status", "list the branches"]
    {
        let reply = ask(&north, said).ok().to_string();
        assert!(["Quilts", "\"Zagreb\"", "embargoed", "Southwark"].iter().all(|it| !reply.contains(it)), "{reply}");
    }
}

fn hidden_columns_are_not_read(database: &Database) {
    // To read the secret is an error in either database.
    database.execute(
        "CREATE TABLE raw (id integer PRIMARY KEY, name text, seed bigint);
         INSERT INTO raw VALUES (1, 'Ash', -9223372036854775807), (2, 'Elm', -9223372036854775807);
         CREATE VIEW trees AS SELECT id, name, abs(seed - 1) AS secret FROM raw",
    );
    assert_says(&database.inspect("").stdout, &["trees: Left out, since the database refused a statement"]);
    let profile = "[tables.raw]\nskip = true\n[tables.trees.columns]\nsecret = { hidden = true }";
    let server = database.serve_in(Sandbox::new().file("profile.toml", profile), &["--profile", "profile.toml"]);
    assert_eq!(found(&server, "list the trees"), ["1", "2"]);
    assert!(!database.inspect(profile).stdout.contains("raw"));
}

fn a_hidden_key_is_not_the_id(database: &Database) {
    database.execute(
        "CREATE TABLE members (passport integer PRIMARY KEY, name text);
         INSERT INTO members VALUES (777001, 'Ash Marsh'), (777002, 'Ivo Reed')",
    );
    let profile = Sandbox::new().file("profile.toml", "[tables.members.columns]\npassport = { hidden = true }");
    let reply = database.serve_in(profile, &["--profile", "profile.toml"]).say("s", "list the members");
    assert_eq!(reply["result"]["total"], 2);
    assert!(!reply.to_string().contains("77700"), "{reply}");
}

fn files_can_be_beside_it(database: &Database) {
    database.import("villages", FILES[3].1);
    let server = database.serve_in(Sandbox::new(), &["--data", "cars.csv"]);
    database.execute("INSERT INTO villages VALUES ('DD', 'Dunby')");
    assert_eq!(figure(&server, "how many cars are there?"), 14);
    assert_eq!(found(&server, "tell me about Dunby"), ["DD"]);

    let twice = Sandbox::new().run(&["inspect", "--data", &database.source(), "--data", &database.source()], "");
    assert_says(&twice.stderr, &["only one database can be loaded"]);
}
