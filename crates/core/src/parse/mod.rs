//! Composes mentions into phrases, and chooses the few best ways to cover the utterance with them.

mod chart;
mod clause;
mod cover;
mod derivation;
mod fold;
mod operators;
mod reading;
mod rules;
mod story;

pub(crate) use derivation::{Lineage, Phrase, derivation};
pub(crate) use reading::{Reading, Said, Span};

use crate::tag::{Context, Mention};
use crate::text::Token;

/// The best readings first. There is always at least one, though it may explain nothing.
pub(crate) fn parse(tokens: &[Token], mentions: Vec<Mention>, context: Context) -> Vec<Reading> {
    let chart = chart::compose(tokens.len(), mentions, context);
    readings(&chart, tokens, context).into_iter().map(|(_, reading)| reading).collect()
}

fn readings<'a>(chart: &'a chart::Chart, tokens: &[Token], context: Context) -> Vec<(cover::Cover<'a>, Reading)> {
    let mut readings: Vec<(_, Reading)> = Vec::new();
    for cover in cover::best(chart, context.schema()) {
        let reading = fold::fold(&cover, tokens, context.schema());
        if !readings.iter().any(|(_, better)| better.says_the_same(&reading)) {
            readings.push((cover, reading));
        }
    }
    readings
}
