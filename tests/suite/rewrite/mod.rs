//! Rewriting free text: the rules alone, the built-in tagger, the ladder, the LLM, and the commands.

mod any_text;
mod commands;
mod ladder;
mod records;
mod rules;
mod tagger;

use segue_engine::{Engine, Request, Resolved};
use segue_ports::{Message, Role};

/// Lines that start with "> " are the assistant's.
fn history(lines: &[&str]) -> Vec<Message> {
    let message = |line: &&str| {
        let (role, content) = line.strip_prefix("> ").map_or((Role::User, *line), |answer| (Role::Assistant, answer));
        Message { role, content: content.to_owned(), results: None, total: None, filters: None }
    };
    lines.iter().map(message).collect()
}

/// The last line is the follow-up.
async fn rewritten(engine: &Engine, lines: &[&str]) -> Resolved {
    let (query, earlier) = lines.split_last().unwrap();
    engine.resolve(&Request::new(*query), None, history(earlier)).await.unwrap()
}

/// Each case is a conversation, and then the standalone form of its last line.
async fn check(engine: &Engine, cases: &[&[&str]]) {
    let mut failures = Vec::new();
    for case in cases {
        let (expected, lines) = case.split_last().unwrap();
        let Resolved { resolution, warnings, .. } = rewritten(engine, lines).await;
        if resolution.resolved != *expected || !warnings.is_empty() {
            failures.push(format!("{lines:?}\n  expected {expected}\n  got      {} {warnings:?}", resolution.resolved));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
