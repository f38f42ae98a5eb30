//! Rewrites a follow-up in free text as a standalone question.
//!
//! Rules do what takes structure or arithmetic. The rest goes to a tagger, which picks words of the history and so
//! cannot invent one. The core does not run it: [`rewrite`] returns the [`Window`] that it needs tagged.

pub(crate) mod answer;
mod dialogue;
pub(crate) mod edit;
mod language;
pub(crate) mod llm;
mod phrases;
mod placement;
mod rewriter;
pub(crate) mod rules;
mod window;
pub(crate) mod words;

pub use self::dialogue::{Exchange, Speaker, exchanges};
pub use self::edit::Rewrite;
pub use self::llm::{Flaw, Instructions, Paraphrase};
use self::rewriter::Rewriter;
pub use self::window::{Tagging, Tags, Window, WindowWord};
use self::words::split;

/// The windows that have been put to the tagger, each with its answer if it gave one.
pub type Taggings = [(Window, Option<Tagging>)];

/// The local rewrite of `query`, or the window that must first be added to `taggings`.
pub fn rewrite(query: &str, earlier: &[Exchange], taggings: &Taggings) -> Result<Rewrite, Window> {
    Rewriter::new(earlier, taggings).rewrite(query)
}

/// Whether the text is in a language that [`rewrite`] does not read.
pub fn is_foreign(text: &str) -> bool {
    language::is_foreign(&split(text))
}

/// Whether the text can be understood with nothing before it, as far as its own words show.
pub fn stands_alone(text: &str) -> bool {
    rules::stands_alone(&split(text))
}

/// The stems of the words that name something, with compounds taken apart.
pub fn content_words(text: &str) -> Vec<String> {
    let parts = split(text).into_iter().filter(|word| word.is_content).map(|word| word.folded);
    parts.flat_map(|word| word.split(['-', '/']).map(crate::text::stem).collect::<Vec<_>>()).collect()
}
