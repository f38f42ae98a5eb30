//! The conversations that the built-in demo promises, checked against its own file.

use std::collections::HashMap;

use serde_json::Value;

use crate::harness::{Sandbox, item_ids};

const DEMO: &str = include_str!("../../../apps/cli/demo/vehicles.csv");

type Row = HashMap<String, String>;

fn chat(lines: &str) -> Vec<Value> {
    Sandbox::new().run(&["chat", "--json"], lines).replies()
}

#[track_caller]
fn assert_lists(reply: &Value, wanted: impl Fn(&Row) -> bool) {
    let rows = csv::Reader::from_reader(DEMO.as_bytes()).into_deserialize::<Row>().map(Result::unwrap);
    let ids: Vec<_> = rows.filter(wanted).map(|row| row["id"].clone()).collect();
    assert!(!ids.is_empty(), "the demo should have something to show");
    assert_eq!(reply["result"]["total"], ids.len(), "{}", reply["reply"]);
    assert_eq!(item_ids(reply), ids[..ids.len().min(10)]);
    assert_eq!(reply["ignored"], Value::Array(Vec::new()));
}

#[test]
fn a_make_is_narrowed_by_price_and_feature() {
    let price = |row: &Row| row["price"].replace(['£', ','], "").parse::<u32>().unwrap();
    let replies = chat("Show me BMW cars\nUnder £20k with leather\n");
    assert_lists(&replies[0], |row| row["make"] == "BMW");
    assert_lists(&replies[1], |row| {
        row["make"] == "BMW" && price(row) <= 20_000 && row["features"].contains("Leather")
    });
}

#[test]
fn bigger_after_small_cars_means_the_larger_body_types() {
    let is_small = |row: &Row| ["City car", "Hatchback"].contains(&row["body_type"].as_str());
    let replies = chat("small cars\nbigger ones\n");
    assert_lists(&replies[0], is_small);
    assert_lists(&replies[1], |row| !is_small(row));
}
