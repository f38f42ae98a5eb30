//! Tests that cross crates: the engine against mocked ports, and the real binary on loopback.

mod actions;
mod architecture;
mod cli;
mod conversations;
mod databases;
mod documents;
mod engine;
mod explain;
mod harness;
mod http;
mod llm;
mod meaning;
mod production;
mod rewrite;
mod stores;
