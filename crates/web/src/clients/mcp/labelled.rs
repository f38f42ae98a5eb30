//! Reads results that are written as lines such as "Title: …", "URL: …" and "Description: …", in any order.

use super::results::{ADDRESSES, Found, TEXTS};
use crate::clients::plain::is_web_address;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Title,
    Address,
    Text,
}

/// Empty unless there is an address with a title or a text: prose may have one such line too.
pub fn read(text: &str) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    let (mut opener, mut last) = (None, None);
    let mut lines = text.lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        let Some((part, value)) = labelled(line).or_else(|| numbered_title(line, lines.peek()?)) else {
            if let Some(found) = all.last_mut().filter(|_| last == Some(Part::Text)) {
                found.text.extend([" ", line]);
            }
            continue;
        };
        // Whichever part the first result starts with, the others do too.
        if *opener.get_or_insert(part) == part {
            all.push(Found::default());
        }
        let Some(found) = all.last_mut() else { continue };
        match part {
            Part::Title => value.clone_into(&mut found.title),
            Part::Address if found.address.is_empty() => value.clone_into(&mut found.address),
            Part::Address => {}
            Part::Text => found.text.extend([" ", value]),
        }
        last = Some(part);
    }
    let is_whole = |found: &Found| !(found.address.is_empty() || found.title.is_empty() && found.text.is_empty());
    if all.iter().any(is_whole) { all } else { Vec::new() }
}

fn labelled(line: &str) -> Option<(Part, &str)> {
    let (label, value) = without_number(line).split_once(':')?;
    let (label, value) = (label.trim_matches(['*', '-', ' ']).to_lowercase(), value.trim_start_matches('*').trim());
    let is_among = |names: &[&str]| names.contains(&label.as_str());
    if label == "title" {
        Some((Part::Title, value))
    } else if is_among(&ADDRESSES) && is_web_address(value) {
        Some((Part::Address, value))
    } else {
        is_among(&TEXTS).then_some((Part::Text, value))
    }
}

/// "1. Ferries", above its address.
fn numbered_title<'a>(line: &'a str, next: &str) -> Option<(Part, &'a str)> {
    let title = without_number(line);
    (title != line && labelled(next)?.0 == Part::Address).then_some((Part::Title, title))
}

fn without_number(line: &str) -> &str {
    line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok()).map_or(line, |(_, rest)| rest)
}
