//! Renders what a turn did, for a trace. Nothing here runs unless one is asked for.

mod canonical;
mod datascript;
mod edn;
mod logic;
mod tree;
mod words;

pub use canonical::{Canonical, DateMention, EntityMention, UnitMention};
pub use datascript::DataScript;
pub use logic::{Cut, Logic, LogicalForm};
pub use tree::Node;
pub use words::{Sign, WordMapping};

use crate::english::figure;
use crate::parse::{Phrase, Span, derivation};
use crate::tag::{Mention, tag};
use crate::text::Token;
use crate::{Answer, Mapping, Projection, Query, Resolution, Resolver, Schema};

/// Which reading of which words a resolution came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Basis {
    /// 0 is the parser's favourite.
    pub reading: usize,
    /// The earlier words that were read, where the utterance only answered a question about them.
    pub resumed: Option<String>,
    /// An LLM put the utterance in other words, and those were read.
    pub is_by_llm: bool,
}

/// How the words of a turn were read.
#[derive(Clone, Debug, PartialEq)]
pub struct Interpretation {
    pub canonical: Canonical,
    pub tree: Node,
    pub words: Vec<WordMapping>,
    /// How many readings the parser offered.
    pub readings: usize,
}

/// A stretch of [`Canonical::text`], in Unicode scalar values.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub text: String,
    pub position: usize,
    pub length: usize,
}

/// The winning reading, and what resolution made of it.
struct Evidence<'a> {
    schema: &'a Schema,
    text: &'a str,
    tokens: &'a [Token],
    cover: &'a [Phrase],
    mappings: &'a [Mapping],
    uses: &'a logic::Uses,
    /// A name that became a record is not in the question, but a query looked it up.
    looked_up: logic::Uses,
}

impl Resolver<'_> {
    /// `logic` is that of the resolution's question, if it has one, and `queries` are those that the turn ran.
    pub fn interpretation(&self, resolution: &Resolution, logic: Option<&Logic>, queries: &[&Query]) -> Interpretation {
        let (text, mappings, references) = match &resolution.basis.resumed {
            Some(words) => (words, &[][..], &[][..]),
            None => (&resolution.original, &resolution.mappings[..], &resolution.references[..]),
        };
        let (utterance, index) = (self.read_as(text, mappings), resolution.basis.reading);
        let (context, tokens) = (self.context(), &utterance.tokens);
        let cover = &derivation(tokens, tag(tokens, context), context, index);
        let nothing = logic::Uses::default();
        let uses = logic.map_or(&nothing, |logic| &logic.uses);
        let looked_up = logic::Uses::of(queries.iter().copied(), context.schema());
        let evidence = Evidence { schema: context.schema(), text, tokens, cover, mappings, uses, looked_up };
        let is_yes_or_no = utterance.readings.get(index).is_some_and(|reading| reading.is_yes_or_no);
        Interpretation {
            canonical: evidence.canonical(references, is_yes_or_no),
            tree: evidence.tree(),
            words: evidence.words(),
            readings: utterance.readings.len(),
        }
    }
}

impl Evidence<'_> {
    /// The words of a run of tokens.
    fn excerpt(&self, start: usize, end: usize) -> Excerpt {
        let tokens = self.tokens.get(start..end).unwrap_or_default();
        let ends = tokens.first().zip(tokens.last());
        let span = ends.map(|(first, last)| Span { start: first.start, end: last.end }).unwrap_or_default();
        Excerpt { text: span.of(self.text), position: span.start, length: span.end.saturating_sub(span.start) }
    }

    fn excerpt_of(&self, mention: &Mention) -> Excerpt {
        self.excerpt(mention.start, mention.end)
    }

    /// The mentions from left to right, without going inside those that are `whole`.
    fn mentions(&self, whole: impl Fn(&Phrase) -> bool) -> Vec<&Mention> {
        let (mut found, mut pending) = (Vec::new(), self.cover.iter().rev().collect::<Vec<_>>());
        while let Some(phrase) = pending.pop() {
            if phrase.parts.is_empty() || whole(phrase) {
                found.push(&phrase.mention);
            } else {
                pending.extend(phrase.parts.iter().rev());
            }
        }
        found
    }
}

impl Schema {
    /// What a query asks for, in words.
    pub fn describe_query(&self, query: &Query) -> String {
        let set = self.describe(query);
        match (&query.projection, self.class(&query.class)) {
            (Projection::Records(page), _) if page.offset > 0 => format!("{set}, skipping {}", page.offset),
            (Projection::Measure(measure), Some(class)) => format!("{} among {set}", class.word_measure(measure)),
            (Projection::Group(by, measure), Some(class)) => {
                format!("{} by {by} among {set}", class.word_measure(measure))
            }
            _ => set,
        }
    }
}

impl Answer {
    /// What came back, in a few words.
    pub fn summary(&self) -> String {
        let counted =
            |count: usize, noun| format!("{} {noun}{}", figure(count as f64), if count == 1 { "" } else { "s" });
        match self {
            Self::Records(page) if page.items.len() == page.total => counted(page.total, "record"),
            Self::Records(page) => format!("{} of {}", page.items.len(), counted(page.total, "record")),
            Self::Value(value) => edn::value(value),
            Self::Groups(groups) => counted(groups.len(), "group"),
        }
    }
}
