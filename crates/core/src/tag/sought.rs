//! The parts of an utterance that may be names in a live database, though the vocabulary lacks them.

use std::ops::Range;

use super::{Context, Tagger};
use crate::lexicon::{Role, singular};
use crate::text::{Token, TokenKind, squash};
use crate::vocabulary::{Name, Names};
use crate::{ClassName, FieldName, Value};

/// In tokens.
const LONGEST_NAME: usize = 10;
const MOST_PHRASES: usize = 100;
const MOST_WORDS: usize = 6;
/// Anything shorter is inside too many values to tell.
const SHORTEST_WORD: usize = 3;

/// What to look for among the text values of the records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameSearch {
    /// The values that are one of these phrases, which are as they were typed.
    Whole(Vec<String>),
    /// The values that hold the most of these words, which are folded.
    Holding(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct FoundName {
    pub class: ClassName,
    pub field: FieldName,
    pub value: Value,
    /// How many records have it.
    pub frequency: u32,
}

/// The runs of tokens that have one which nothing explains.
pub(crate) fn phrases(text: &str, tokens: &[Token], context: Context) -> Option<NameSearch> {
    let (loose, letters) = (loose(tokens, context), text.chars().collect::<Vec<_>>());
    let is_code = |token: &Token| token.kind == TokenKind::Number && token.text.len() >= SHORTEST_WORD;
    let is_sought = |run: &Range<usize>| {
        let own = &tokens[run.clone()];
        let is_proper = own.len() > 1 && own.iter().all(|token| token.capitalised);
        (loose[run.clone()].contains(&true) || is_proper || matches!(own, [only] if is_code(only)))
            && !is_known(own, context)
    };
    let typed = |run: Range<usize>| letters.get(tokens[run.start].start..tokens[run.end - 1].end);
    let found = runs(tokens).filter(is_sought).filter_map(typed).map(String::from_iter);
    Some(distinct(found, MOST_PHRASES)).filter(|phrases| !phrases.is_empty()).map(NameSearch::Whole)
}

/// The words that nothing explains, each in a form that its singular and its plural both hold.
pub(crate) fn words(tokens: &[Token], context: Context) -> Option<NameSearch> {
    let shared = |word: &str| {
        let common = word.chars().zip(singular(word).chars().collect::<Vec<_>>()).take_while(|(a, b)| a == b);
        let common: String = common.map(|(letter, _)| letter).collect();
        if common.len() >= SHORTEST_WORD { common } else { word.to_owned() }
    };
    let unexplained = tokens.iter().zip(loose(tokens, context)).filter(|(_, is_loose)| *is_loose);
    let found = unexplained.map(|(token, _)| shared(&token.text)).filter(|word| word.len() >= SHORTEST_WORD);
    Some(distinct(found, MOST_WORDS)).filter(|words| !words.is_empty()).map(NameSearch::Holding)
}

/// Whether each token is a word that no known name takes in, and that is either unknown or written as a name.
fn loose(tokens: &[Token], context: Context) -> Vec<bool> {
    let mut tagger = Tagger::new(tokens, context);
    tagger.grammar();
    tagger.headers();
    tagger.figures();
    let names: Vec<_> = runs(tokens).filter(|run| is_known(&tokens[run.clone()], context)).collect();
    let is_loose = |at: usize| {
        let mut mentions = tagger.found.iter().filter(|found| (found.start..found.end).contains(&at)).peekable();
        let is_marked = |at: usize| at < tokens.len() && tagger.is_marked(at, at + 1);
        let is_beside_a_capital = is_marked(at + 1) || at.checked_sub(1).is_some_and(is_marked);
        mentions.peek().is_none()
            || is_marked(at) && (is_beside_a_capital || mentions.all(|found| found.term.plays(Role::Neutral)))
    };
    let is_named = |at: usize| names.iter().any(|name| name.contains(&at));
    (0..tokens.len()).map(|at| tokens[at].kind == TokenKind::Word && !is_named(at) && is_loose(at)).collect()
}

/// The shortest first.
fn runs(tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
    let of_length = |length: usize| (length..=tokens.len()).map(move |end| end - length..end);
    (1..=LONGEST_NAME).flat_map(of_length).filter(|run| !tokens[run.start].is_symbol())
}

fn is_known(tokens: &[Token], context: Context) -> bool {
    let (names, key) = (&context.domain.vocabulary.names, squash(tokens));
    let is_category = |name: &Name| context.schema().field(name.field).spread.distinct <= Names::MANY;
    names.whole(&key).next().is_some() || names.whole(&singular(&key)).any(|(name, _)| is_category(name))
}

fn distinct(texts: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut kept = Vec::new();
    for text in texts {
        if kept.len() < most && !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept
}
