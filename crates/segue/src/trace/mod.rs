mod graph;
mod logic;
mod reading;

use std::time::Duration;

use segue_core::{Decision, Resolution, Schema};
use segue_engine::{QueryRun, Stage as Timed};
use serde_json::{Map, json};

use crate::Value;

/// What each stage of a turn made, and how long it took.
///
/// The outputs are JSON, as in the HTTP API, because their shape may change in any release.
#[derive(Clone, Debug)]
pub struct Trace(Vec<Stage>);

/// One stage of a [`Trace`].
#[derive(Clone, Debug)]
pub struct Stage {
    name: &'static str,
    time: Duration,
    output: Value,
}

impl Trace {
    pub(crate) fn new(trace: &segue_engine::Trace, resolution: &Resolution, schema: &Schema) -> Self {
        let (read, logic) = (&trace.interpretation, trace.logic.as_ref());
        let decided = json!({
            "decision": decision(&resolution.decision),
            "reading": resolution.basis.reading + 1,
            "readings": read.readings,
            "resolved_query": resolution.resolved,
        });
        let queries: Value = trace.queries.iter().map(|run| query(run, schema)).collect();
        let outputs = [
            (Timed::Tag, Some(reading::canonical(&read.canonical))),
            (Timed::Parse, Some(json!({"text": read.tree.to_string(), "root": reading::node(&read.tree)}))),
            (Timed::Meaning, Some(json!({"words": read.words.iter().map(reading::word).collect::<Value>()}))),
            (Timed::Resolve, Some(decided)),
            (Timed::LogicalForm, logic.map(|(form, _)| logic::form(form))),
            (Timed::DataScript, logic.map(|(_, query)| logic::datascript(query))),
            (Timed::Answer, Some(json!({"queries": queries}))),
            (Timed::Graph, Some(graph::context(&trace.graph))),
        ];
        let stage = |(stage, output): (Timed, Option<Value>)| {
            Some(Stage { name: name(stage), time: trace.time(stage), output: output? })
        };
        Self(outputs.into_iter().filter_map(stage).collect())
    }

    /// Those that ran, from the words to the graph context.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = &Stage> {
        self.0.iter()
    }

    /// The stage of this name, such as `datascript`, if it ran.
    pub fn stage(&self, name: &str) -> Option<&Stage> {
        self.0.iter().find(|stage| stage.name == name)
    }
}

impl Stage {
    /// Its key in the HTTP API's `trace`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How long it took, with the queries that it needed.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// What it made, as a JSON object.
    pub fn output(&self) -> &Value {
        &self.output
    }

    /// The output, with the time as `time_ms`.
    pub fn to_json(&self) -> Value {
        merged(json!({"time_ms": milliseconds(self.time)}), self.output.clone())
    }
}

fn name(stage: Timed) -> &'static str {
    match stage {
        Timed::Tag => "canonical_question",
        Timed::Parse => "parse_tree",
        Timed::Meaning => "mappings",
        Timed::Resolve => "resolution",
        Timed::LogicalForm => "logical_form",
        Timed::DataScript => "datascript",
        Timed::Answer => "execution",
        Timed::Graph => "graph_context",
    }
}

fn decision(decision: &Decision) -> &'static str {
    match decision {
        Decision::Ask(_) | Decision::Search => "ask",
        Decision::Clarify(_) | Decision::ClarifyAction(..) => "clarify",
        Decision::Act(_) => "act",
        Decision::Acknowledge(_) => "small_talk",
        Decision::Shortlist { .. } => "shortlist",
        Decision::Decline => "decline",
        Decision::StartOver => "start_over",
    }
}

fn query(run: &QueryRun, schema: &Schema) -> Value {
    json!({
        "stage": name(run.stage),
        "query": schema.describe_query(&run.query),
        "found": run.found,
        "time_ms": milliseconds(run.time),
    })
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The keys of two objects in one.
fn merged(first: Value, second: Value) -> Value {
    let entries = |value| if let Value::Object(entries) = value { entries } else { Map::new() };
    entries(first).into_iter().chain(entries(second)).collect()
}
