//! Times a turn's stages, and gathers what they made.

use std::time::{Duration, Instant};

use segue_core::{Answer, DataScript, GraphContext, Interpretation, Logic, LogicalForm, Query, Resolution, State};

use crate::catalogue::Enquiry;
use crate::watch::Watch;

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub interpretation: Interpretation,
    /// Only where the turn came to a question.
    pub logic: Option<(LogicalForm, DataScript)>,
    /// Those of the turn itself, in order. The graph context's are not among them.
    pub queries: Vec<QueryRun>,
    pub graph: GraphContext,
    times: Vec<(Stage, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Tag,
    Parse,
    Resolve,
    /// Looking unknown words up, and reading the utterance again with them.
    Meaning,
    Answer,
    LogicalForm,
    DataScript,
    Graph,
}

#[derive(Clone, Debug, PartialEq)]
pub struct QueryRun {
    /// The stage that needed it, whose time includes this one's.
    pub stage: Stage,
    pub query: Query,
    pub found: String,
    pub time: Duration,
}

/// Durations need a monotonic clock, which the `Clock` port is not.
pub(crate) struct Log {
    watch: Watch,
    /// Otherwise the stages are only timed for the monitor.
    is_for_trace: bool,
    lap_started: Instant,
    times: Vec<(Stage, Duration)>,
    queries: Vec<QueryRun>,
    /// The queries of the stage that is under way.
    pending: Vec<(Query, String, Duration)>,
}

impl Stage {
    fn name(self) -> &'static str {
        match self {
            Self::Tag => "tag",
            Self::Parse => "parse",
            Self::Resolve => "resolve",
            Self::Meaning => "meaning",
            Self::Answer => "answer",
            Self::LogicalForm => "logical_form",
            Self::DataScript => "datascript",
            Self::Graph => "graph",
        }
    }
}

impl Trace {
    pub fn time(&self, stage: Stage) -> Duration {
        self.times.iter().filter(|(own, _)| *own == stage).map(|(_, time)| *time).sum()
    }
}

impl Log {
    pub fn start(watch: Watch, is_for_trace: bool) -> Self {
        Self {
            watch,
            is_for_trace,
            lap_started: Instant::now(),
            times: Vec::new(),
            queries: Vec::new(),
            pending: Vec::new(),
        }
    }

    pub fn ran(&mut self, query: &Query, answer: &Answer, time: Duration) {
        self.pending.extend(self.is_for_trace.then(|| (query.clone(), answer.summary(), time)));
    }

    /// Ends a stage, and starts the next.
    pub fn lap(&mut self, stage: Stage) {
        let time = self.lap_started.elapsed();
        self.watch.stage(stage.name(), time);
        self.times.push((stage, time));
        self.queries.extend(self.pending.drain(..).map(|(query, found, time)| QueryRun { stage, query, found, time }));
        self.lap_started = Instant::now();
    }
}

impl Enquiry<'_> {
    /// `None` unless a trace was asked for. `state` is the one after the turn.
    pub(crate) async fn trace(&mut self, resolution: &Resolution, state: &State) -> Option<Box<Trace>> {
        let mut log = self.log.take().filter(|log| log.is_for_trace)?;
        log.lap_started = Instant::now();
        let logic = resolution.question().and_then(|question| Logic::of(question, self.resolver.domain.schema()));
        let form = logic.as_ref().map(Logic::form);
        log.lap(Stage::LogicalForm);
        let datascript = logic.as_ref().map(Logic::datascript);
        log.lap(Stage::DataScript);
        let graph = self.graph_context(state).await;
        log.lap(Stage::Graph);
        let Log { times, queries, .. } = log;
        let ran: Vec<_> = queries.iter().map(|run| &run.query).collect();
        let interpretation = self.resolver.interpretation(resolution, logic.as_ref(), &ran);
        Some(Box::new(Trace { interpretation, logic: form.zip(datascript), queries, graph, times }))
    }

    pub(crate) async fn graph_context(&mut self, state: &State) -> GraphContext {
        let (schema, policy) = (self.resolver.domain.schema(), self.resolver.policy);
        let found = self.settle_leniently(|_, facts| GraphContext::of(state, schema, policy, facts)).await;
        found.unwrap_or(GraphContext { radius: policy.graph_radius, entities: Vec::new() })
    }
}
