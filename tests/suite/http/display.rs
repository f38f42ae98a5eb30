//! What a front end needs: a turn laid out for people, and the built-in page's files.

use std::fs;

use serde_json::{Value, json};

use super::QUERY;
use crate::harness::{Sandbox, Server};

fn display(server: &Server, query: &str) -> Value {
    server.post(QUERY, json!({"query": query, "session_id": "s", "display": true})).ok()["display"].take()
}

fn column<'a>(display: &'a Value, heading: &str) -> &'a Value {
    let mut columns = display["columns"].as_array().unwrap().iter();
    columns.find(|column| column["heading"] == heading).unwrap_or_else(|| panic!("no {heading} in {display}"))
}

#[test]
fn there_is_a_display_only_on_request() {
    let server = Server::with_cars();
    assert!(server.say("s", "Audis").get("display").is_none());
    let changed = server.post("/api/v2/conversation/filters", json!({"session_id": "s", "clear": true})).ok();
    assert!(changed.get("display").is_none());
    assert!(display(&server, "Fords")["time_ms"].is_number());
}

#[test]
fn columns_and_chips_are_in_words() {
    let shown = display(&Server::with_cars(), "Fords under 12000, cheapest first");
    let price = json!({"heading": "Price", "cells": ["5,400", "11,900"], "is_figures": true, "role": "asked"});
    assert_eq!(column(&shown, "Price"), &price);
    assert_eq!(shown["chips"][2], json!({"text": "by price ascending", "kind": "order"}));
}

#[test]
fn each_reference_has_a_label_and_its_records() {
    let server = Server::with_cars();
    assert_eq!(display(&server, "what is its mileage?")["referents"], json!([{"label": null, "records": []}]));
    display(&server, "BMWs under 20000");
    assert_eq!(display(&server, "cheaper ones")["referents"][0]["label"], "price below 18,000");
    let second = json!([{"label": "BMW 3 Series", "records": [{"id": "C03", "type": "cars"}]}]);
    assert_eq!(display(&server, "the second one")["referents"], second);
}

#[test]
fn groups_are_told_from_a_comparison() {
    let server = Server::with_cars();
    display(&server, "Audis");
    assert_eq!(display(&server, "compare the first and the second")["is_grouped"], false);
    assert_eq!(display(&server, "average price by make")["is_grouped"], true);
}

#[test]
fn a_foreign_key_shows_its_label_on_both_routes() {
    let server = Server::start(Sandbox::new(), &["--demo", "geography"]);
    assert_eq!(column(&display(&server, "cities in France"), "Country")["cells"][0], "France");
    let change = json!({"session_id": "s", "display": true});
    let changed = server.post("/api/v2/conversation/filters", change).ok();
    assert_eq!(column(&changed["display"], "Country")["cells"][0], "France");
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let server = Server::without_data();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../apps/api/page")).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let served = server.get(&if name == "index.html" { "/".to_owned() } else { format!("/page/{name}") });
        assert_eq!(served.text, fs::read_to_string(file.path()).unwrap(), "{name}");
        let policy = served.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"), "{policy}");
        assert_eq!(served.headers["x-content-type-options"], "nosniff");
    }
    server.get("/page/other.js").problem(404, "not_found");
}
