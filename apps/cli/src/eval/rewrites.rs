//! Scores the rewriter on follow-ups whose standalone forms are known.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use anyhow::ensure;
use segue::{Method, Resolution, Settings};

use super::Options;
use super::score::{Score, percent};
use crate::chat::text::printable;
use crate::rewrite::batch::{Batch, Line};

#[derive(Default)]
struct Report {
    all: Score,
    bands: BTreeMap<&'static str, Score>,
    rules: BTreeMap<String, Score>,
    unsure: usize,
    times: Vec<Duration>,
}

pub async fn run(args: &Options, settings: Settings) -> anyhow::Result<()> {
    let accepted = settings.accept_confidence();
    let (mut batch, mut report) = (Batch::open(Some(&args.file), settings).await?, Report::default());
    while let Some(Line { given, resolution, took }) = batch.next().await? {
        let Some(expected) = given["rewrite"].as_str() else {
            batch.refuse("missing field `rewrite`, the expected standalone question");
            continue;
        };
        // An opening question would only flatter the score.
        if given["history"].as_array().is_none_or(Vec::is_empty) {
            continue;
        }
        let (query, rewrite) = (resolution.original_query(), resolution.resolved_query());
        let score = Score::of(query, rewrite, expected);
        if args.verbose && score.exact() < 100.0 {
            let [query, expected, rewrite] = [query, expected, rewrite].map(printable);
            let (number, rule, confidence) = (batch.number(), rule(&resolution), resolution.confidence());
            batch.print(&format!(
                "{number}: {query}\n  expected: {expected}\n  got:      {rewrite} ({rule}, {confidence})"
            ))?;
        }
        report.all.add(&score);
        report.bands.entry(band(resolution.confidence())).or_default().add(&score);
        report.rules.entry(rule(&resolution).to_owned()).or_default().add(&score);
        report.unsure += usize::from(resolution.confidence() < accepted || resolution.method() == Method::Llm);
        report.times.push(took);
    }
    batch.hide_progress();
    let (turns, f1) = (report.all.turns, report.all.f1());
    if turns > 0 {
        batch.print(&report.text()?)?;
    }
    batch.finish()?;
    ensure!(turns > 0, "{} has no line with a history", args.file.display());
    ensure!(args.min.is_none_or(|min| f1 >= min), "the context F1 of {f1:.1} is under the minimum");
    Ok(())
}

fn band(confidence: f64) -> &'static str {
    match confidence {
        1.0.. => "1 (complete)",
        0.9.. => "0.9 to 1",
        0.8.. => "0.8 to 0.9",
        0.65.. => "0.65 to 0.8",
        0.5.. => "0.5 to 0.65",
        _ => "0 to 0.5",
    }
}

fn rule(resolution: &Resolution) -> &str {
    resolution.references().first().map_or("unchanged", segue::Reference::rule)
}

impl Report {
    fn text(mut self) -> Result<String, std::fmt::Error> {
        let (all, mut text) = (self.all, String::new());
        self.times.sort();
        let time = |share: f64| self.times[(share * (all.turns - 1) as f64) as usize].as_secs_f64() * 1000.0;
        writeln!(text, "{} follow-ups", all.turns)?;
        writeln!(text, "Context F1 {:.1} (precision {:.1}, recall {:.1})", all.f1(), all.precision(), all.recall())?;
        writeln!(text, "Left alone {:.1}%, BLEU {:.1}", all.left_alone(), all.bleu())?;
        writeln!(text, "Unsure enough for an LLM: {:.1}%", percent(self.unsure, all.turns))?;
        write!(text, "Time: p50 {:.1} ms, p99 {:.1} ms", time(0.5), time(0.99))?;
        table(&mut text, "Confidence", self.bands.into_iter().rev())?;
        table(&mut text, "Rule", self.rules.iter().map(|(rule, score)| (rule.as_str(), *score)))?;
        Ok(text)
    }
}

fn table<'a>(text: &mut String, heading: &str, rows: impl Iterator<Item = (&'a str, Score)>) -> std::fmt::Result {
    write!(text, "\n\n{heading:<24} {:>6} {:>7} {:>7}", "Turns", "Right", "Exact")?;
    rows.into_iter().try_for_each(|(name, score)| {
        write!(text, "\n{name:<24} {:>6} {:>6.1}% {:>6.1}%", score.turns, score.right(), score.exact())
    })
}
