//! Composes mentions into phrases, and chooses the few best ways to cover the utterance with them.

mod chart;
mod clause;
mod cover;
mod fold;
mod reading;
mod rules;

pub(crate) use reading::{Reading, Said, Span};

use crate::tag::{Context, Mention};
use crate::text::Token;

/// The best readings first. There is always at least one, though it may explain nothing.
pub(crate) fn parse(tokens: &[Token], mentions: Vec<Mention>, context: Context) -> Vec<Reading> {
    let chart = chart::compose(tokens.len(), mentions, context);
    let mut readings: Vec<Reading> = Vec::new();
    for cover in cover::best(&chart, context.schema()) {
        let reading = fold::fold(&cover, tokens, context.schema());
        if !readings.iter().any(|better| better.says_the_same(&reading)) {
            readings.push(reading);
        }
    }
    readings
}
