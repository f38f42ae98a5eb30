//! JSON Lines, as retrieval corpora are published: one passage a line. An array of the same objects is read too.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use segue_core::search::Passage;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Omissions;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    _id: Value,
    id: Value,
    title: Value,
    text: Value,
}

pub fn read(name: &str, text: &str, omissions: &mut Omissions) -> Result<Vec<Passage>, String> {
    let mut passages = Vec::new();
    let mut first_lines = HashMap::new();
    let records = records(text, omissions)?;
    let part = omissions.part;
    for (number, line) in (1..).zip(records).filter(|(_, line)| !line.is_empty()) {
        match passage(line, || format!("{name}#{number}")) {
            Ok(passage) => match first_lines.entry(passage.id.clone()) {
                Entry::Vacant(unseen) => {
                    unseen.insert(number);
                    passages.push(passage);
                }
                Entry::Occupied(seen) => {
                    omissions.add(number, format!("it repeats the id \"{}\" of {part} {}", seen.key(), seen.get()));
                }
            },
            Err(cause) => omissions.add(number, cause),
        }
    }
    match omissions.named.first() {
        Some((number, cause)) if passages.is_empty() => {
            Err(format!("no {part} can be used ({part} {number}: {cause})"))
        }
        _ => Ok(passages),
    }
}

/// The items of an array, one object on any number of lines, or else the lines.
fn records<'a>(text: &'a str, omissions: &mut Omissions) -> Result<Vec<&'a str>, String> {
    let lines = || text.lines().map(str::trim);
    match serde_json::from_str::<Vec<&RawValue>>(text) {
        Ok(items) => {
            omissions.part = "item";
            Ok(items.into_iter().map(RawValue::get).collect())
        }
        // An array on the first line may be one bad line among good ones.
        Err(error) if text.trim_start().starts_with('[') && !lines().find(|it| !it.is_empty()).is_some_and(is_json) => {
            Err(format!("line {} is not valid JSON at column {}", error.line(), error.column()))
        }
        Err(_) if text.starts_with('{') && is_json(text) => Ok(vec![text.trim()]),
        Err(_) => Ok(lines().collect()),
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<&RawValue>(text).is_ok()
}

fn passage(line: &str, fallback_id: impl FnOnce() -> String) -> Result<Passage, String> {
    // Serde would also fill the fields from an array.
    if !line.starts_with('{') {
        return Err("it is not a JSON object".into());
    }
    let record: Record =
        serde_json::from_str(line).map_err(|error| format!("it is not valid JSON at column {}", error.column()))?;
    let text = written(record.text).ok_or("it has no \"text\"")?;
    let id = written(record._id).or_else(|| written(record.id)).unwrap_or_else(fallback_id);
    let title = written(record.title).unwrap_or_default();
    Ok(Passage { document: id.clone(), id, title, headings: Vec::new(), text })
}

fn written(value: Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
