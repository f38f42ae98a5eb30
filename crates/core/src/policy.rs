//! The settings that shape a conversation.

#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    /// How far a comparative tightens an active bound, as a share of it. Between 0 and 1.
    pub comparative_step: f64,
    /// How many turns, topics, undo steps and salient records are remembered. At least 10.
    pub history_turns: usize,
    /// How many relations the graph context follows from a salient record: 1 or 2.
    pub graph_radius: usize,
    /// From this confidence a local result stands, and under it an LLM is asked.
    pub accept_confidence: f64,
    /// Under this confidence a rewrite of free text gives way to the original.
    pub min_confidence: f64,
}

impl Policy {
    /// The longest utterance, in Unicode scalar values.
    pub const LONGEST_UTTERANCE: usize = 2000;
    /// The largest [`Query::size`](crate::Query::size) that a conversation may build.
    pub const LARGEST_QUERY: usize = 256;
    /// The most rounds of [`Needs`](crate::Needs) that one call makes before it settles.
    pub const MOST_ROUNDS: usize = 64;
}

impl Default for Policy {
    fn default() -> Self {
        Self { comparative_step: 0.1, history_turns: 20, graph_radius: 1, accept_confidence: 0.8, min_confidence: 0.5 }
    }
}
