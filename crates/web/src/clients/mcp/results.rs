//! Reads search results from a tool's reply. MCP gives them no shape, so each server has its own.

use segue_ports::WebResult;
use serde_json::Value;

use super::labelled;
use crate::clients::plain;

// What servers call the parts of a result, the likeliest first.
const TITLES: [&str; 2] = ["title", "name"];
pub const ADDRESSES: [&str; 5] = ["url", "link", "uri", "href", "source"];
pub const TEXTS: [&str; 7] = ["description", "snippet", "content", "text", "summary", "body", "highlights"];
/// Where the results are, in a reply that has other lists too.
const LISTS: [&str; 7] = ["results", "web", "organic", "organic_results", "items", "data", "result"];

/// A result as the server gave it. Any part may be empty.
#[derive(Default)]
pub struct Found {
    pub title: String,
    pub address: String,
    pub text: String,
}

pub fn read(reply: &Value, tool: &str, count: usize) -> Vec<WebResult> {
    // The blocks repeat the structured content, for clients that do not read it.
    let found = in_json(&reply["structuredContent"]).unwrap_or_else(|| in_blocks(reply));
    let results = found.iter().filter_map(|Found { title, address, text }| {
        plain::result(title, if plain::is_web_address(address) { address } else { tool }, text)
    });
    results.take(count).collect()
}

/// All that the reply says in text blocks.
pub fn text(reply: &Value) -> String {
    blocks(reply).filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n")
}

fn blocks(reply: &Value) -> impl Iterator<Item = &Value> {
    reply["content"].as_array().into_iter().flatten()
}

fn in_blocks(reply: &Value) -> Vec<Found> {
    let in_block = |block: &Value| match block["type"].as_str()? {
        "text" => in_text(block["text"].as_str()?),
        "resource_link" => Some(vec![record(block)]),
        "resource" => Some(vec![record(&block["resource"])]),
        _ => None,
    };
    let lists: Vec<_> = blocks(reply).filter_map(in_block).collect();
    // Beside results, prose is only a heading such as "Found 3 results".
    if !lists.is_empty() {
        return lists.into_iter().flatten().collect();
    }
    let prose = blocks(reply).filter_map(|block| block["text"].as_str());
    prose.map(|text| Found { text: text.to_owned(), ..Found::default() }).collect()
}

/// None if it is only prose.
fn in_text(text: &str) -> Option<Vec<Found>> {
    match serde_json::from_str::<Value>(text) {
        Ok(json) => in_json(&json),
        Err(_) => Some(labelled::read(text)).filter(|found| !found.is_empty()),
    }
}

/// None if it has no shape that is known, which is not the same as a list with no results.
fn in_json(json: &Value) -> Option<Vec<Found>> {
    match json {
        Value::Array(items) if items.is_empty() => Some(Vec::new()),
        Value::Array(items) => items.iter().filter_map(in_json).reduce(|mut all, more| {
            all.extend(more);
            all
        }),
        Value::Object(fields) => {
            let found = record(json);
            if !found.address.is_empty() && (!found.title.is_empty() || !found.text.is_empty()) {
                return Some(vec![found]);
            }
            let listed = LISTS.iter().filter_map(|name| in_json(&json[name])).min_by_key(Vec::is_empty);
            let elsewhere = || fields.values().filter_map(in_json).find(|found| !found.is_empty());
            listed.or_else(elsewhere).or_else(|| (!found.text.is_empty()).then(|| vec![found]))
        }
        _ => None,
    }
}

fn record(json: &Value) -> Found {
    let text_of = |value: &Value| match value {
        Value::Array(parts) => parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        value => value.as_str().unwrap_or_default().to_owned(),
    };
    let first = |names: &[&str]| {
        names.iter().map(|name| text_of(&json[name])).find(|text| !text.is_empty()).unwrap_or_default()
    };
    Found { title: first(&TITLES), address: first(&ADDRESSES), text: first(&TEXTS) }
}
