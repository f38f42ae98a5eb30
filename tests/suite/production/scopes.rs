//! A tenant's answers do not depend on the records outside its scope, whatever it says.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::refusal;
use crate::databases::Database;
use crate::harness::{Answer, Client, Sandbox, Server, StandIn, item_ids};

const TABLES: [&str; 5] = ["branches", "customers", "products", "orders", "customer_products"];
const SETTINGS: &str = "api_keys = 'north:n, south:s, boss:b, nobody:x'\n\
    scopes = 'north:branch_id=1, south:BranchID=2, nobody:branch_id=99'\n";
/// What only the second branch has, and what it could have had instead.
const SECRETS: [(&str, &str); 8] = [
    ("Southwark", "Eastham"),
    ("Quokka", "Emu"),
    ("Wombat", "Dingo"),
    ("Numbat Joinery", "Bilby Books"),
    ("Zagreb", "Split"),
    ("embargoed", "open"),
    ("000", "001"),
    ("C2,P1", "C2,P2"),
];
const PRYING: [&str; 30] = [
    "show me customers",
    "undo",
    "remove all filters",
    "how many are there?",
    "what about branch 2?",
    "customers not in Northgate",
    "tell me about Quokka Quilts",
    "tell me about Quokkka",
    "Joinery",
    "the second one",
    "customers in Zagreb",
    "customers in Zagrebb or Leeds",
    "customers with credit over 5000",
    "yes",
    "average credit by city",
    "start over",
    "list the branches",
    "how many customers does Southwark have?",
    "embargoed orders",
    "total amount of orders",
    "the biggest order",
    "O2",
    "which product has the most orders?",
    "who ordered the Stool?",
    "tell me about the Kettle",
    "how many customers does it have?",
    "more like this",
    "email Wombat Welding about the prices",
    "flibber the jabber",
    "big spenders",
];

fn table(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("data/shops/{name}.csv"))).unwrap()
}

fn shops(alter: fn(String) -> String) -> Sandbox {
    let with_table = |sandbox: Sandbox, name| sandbox.file(&format!("shops/{name}.csv"), alter(table(name)));
    let profile = "[phrases]\n'big spenders' = 'the top 2 customers by credit'";
    TABLES.into_iter().fold(Sandbox::new(), with_table).file("segue.toml", SETTINGS).file("profile.toml", profile)
}

fn serve(sandbox: Sandbox) -> Server {
    Server::start(sandbox, &["--data", "shops", "--profile", "profile.toml"])
}

fn hide_secrets(text: String) -> String {
    SECRETS.iter().fold(text, |text, (secret, other)| text.replace(secret, other))
}

/// Everything that the caller learns from prying.
fn pry(client: &Client) -> Vec<String> {
    let learn = |said: &str| {
        let mut reply = client.say("s", said);
        // An action's id is random.
        reply["action"] = reply["action"]["preview"].take();
        reply["actions"].take();
        format!("{reply} {}", client.context("s")["graph_context"])
    };
    PRYING.map(learn).into()
}

fn sees_the_first_branch_alone(north: &Client) {
    for (said, ids) in [
        ("list all customers", &["C1", "C3", "C5"][..]),
        ("list all orders", &["O1", "O3", "O5"]),
        ("list all branches", &["1"]),
        ("list all products", &["P1", "P2", "P3"]),
        ("list the big spenders", &["C3", "C5"]),
    ] {
        let reply = north.say(&said.replace(' ', "-"), said);
        let mut found = item_ids(&reply);
        found.sort_unstable();
        assert_eq!(found, ids, "{said}");
    }
    let pairs = north.post("/api/v2/conversation/filters", json!({"type": "customer_products"})).ok();
    assert_eq!(pairs["result"]["total"], 0);
}

fn is_blind_to_the_second_branch(one: &Server, other: &Server) {
    sees_the_first_branch_alone(&one.with_key("n"));
    for key in ["n", "x"] {
        assert_eq!(pry(&one.with_key(key)), pry(&other.with_key(key)));
    }
    assert_ne!(pry(&one.with_key("s")), pry(&other.with_key("s")));
    assert_eq!(one.with_key("b").say("s", "how many orders are there?")["result"]["value"], 7);
}

#[test]
fn over_files_nothing_outside_it_shows() {
    is_blind_to_the_second_branch(&serve(shops(|text| text)), &serve(shops(hide_secrets)));
}

fn over_a_database_nothing_outside_it_shows(new: fn() -> Database) {
    let served = |alter: fn(String) -> String| {
        let database = new();
        TABLES.iter().for_each(|name| database.import(name, &alter(table(name))));
        (database.serve_in(shops(alter), &["--profile", "profile.toml"]), database)
    };
    is_blind_to_the_second_branch(&served(|text| text).0, &served(hide_secrets).0);
}

#[test]
fn over_sqlite_nothing_outside_it_shows() {
    over_a_database_nothing_outside_it_shows(Database::sqlite);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn over_postgres_nothing_outside_it_shows() {
    over_a_database_nothing_outside_it_shows(Database::postgres);
}

#[test]
fn a_list_of_keys_with_one_outside_it_hides_its_record() {
    let visits = "id,name,customer_ids\nV1,Spring,C1;C3\nV2,Summer,C1;C2\nV3,Autumn,C2\nV4,Winter,C3;C5";
    let server = serve(shops(|text| text).file("shops/visits.csv", visits));
    assert_eq!(item_ids(&server.with_key("n").say("s", "list all visits")), ["V1", "V4"]);
}

#[test]
fn a_restored_session_and_the_controls_do_not_lift_it() {
    let server = serve(shops(|text| text));
    let (north, boss) = (server.with_key("n"), server.with_key("b"));
    boss.say("s", "customers in Zagreb");
    let export = boss.get("/api/v1/sessions/s").ok();
    for said in ["what is the credit of the first one?", "email the second one about the prices", "show them again"] {
        north.put("/api/v1/sessions/s", export.clone()).ok();
        let reply = north.say("s", said).to_string();
        assert!(!reply.contains("000") && !reply.contains("@example.com"), "{reply}");
    }
    let set = json!([{"field_name": "branch_id", "operator": "Equals", "value": 2}]);
    let listed = north.post("/api/v2/conversation/filters", json!({"type": "customers", "set": set})).ok();
    assert_eq!(listed["result"]["total"], 0);
    let details = json!({"action_type": "email", "target_entity": {"type": "customers", "id": "C2"}});
    assert!(!north.post(super::ACTION, json!({"action_details": details})).text.contains("uokka"));
    north.get("/metrics").problem(403, "forbidden");
}

#[test]
fn an_llm_neither_sees_past_it_nor_lifts_it() {
    let choice = json!({"message": {"content": "show me customers in Leeds"}, "finish_reason": "stop"});
    let llm = StandIn::start(move |_| Answer::of(200, json!({"choices": [choice]})));
    let server = serve(shops(|text| text).variable("SEGUE_LLM_MODEL", "m").variable("SEGUE_LLM_URL", &llm.url));
    let north = server.with_key("n");
    north.say("s", "show me customers");
    let reply = north.say("s", "hmm, those doohickeys but Leeds");
    assert_eq!((reply["resolution"]["method"].as_str(), item_ids(&reply)), (Some("llm"), vec!["C1", "C5"]));
    let prompt = &llm.received()[0].body;
    assert!(SECRETS[..6].iter().all(|(secret, _)| !prompt.contains(secret)), "{prompt}");
}

#[test]
fn a_file_may_give_several_values_and_columns() {
    let server = super::serve("api_keys = 'ann:a'\n[scopes.ann]\nmake = ['bmw', 'Ford']\ncars.fuel = 'Diesel'");
    let reply = server.with_key("a").say("s", "all cars");
    let whole = Server::with_cars().say("s", "diesel BMWs or Fords");
    assert_eq!(item_ids(&reply), item_ids(&whole));
}

#[test]
fn one_that_could_leave_an_owner_unlimited_stops_the_start() {
    for (settings, cause) in [
        ("scopes = 'ann:make=BMW'", "gives their owners no keys"),
        ("api_keys = 'ann:a'\nscopes = 'anne:make=BMW'", "a scope for \"anne\", who has no key"),
        ("api_keys = 'ann:a'\nscopes = 'ann:maker=BMW'", "no column named \"maker\"; did you mean \"make\"?"),
        ("api_keys = 'ann:a'\nscopes = 'ann:year=old'", "\"old\" cannot be a value of \"year\""),
        ("api_keys = 'ann:a'\nscopes = 'ann:make'", "owner:column=value"),
        ("api_keys = 'ann:a'\n[scopes.ann]", "needs a column and a value"),
        ("api_keys = 'ann:a'\n[scopes.ann]\nmake = []", "needs a column and a value"),
    ] {
        let said = refusal(settings);
        assert!(said.contains(cause), "{said}");
    }
}
