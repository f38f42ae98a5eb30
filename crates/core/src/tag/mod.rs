//! Finds everything that each run of tokens could be. Mentions overlap freely; the parser chooses among them.

mod abbreviation;
mod derived;
mod figures;
mod partial;
mod phrases;
pub(crate) mod sought;
mod states;
mod whole;

use jiff::civil::Date;

use crate::parse::Lineage;
use crate::rank::Feature;
use crate::term::Term;
use crate::text::{Token, stem};
use crate::{Domain, Schema};

pub use sought::{FoundName, NameSearch};

/// A term and the tokens that it covers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mention {
    pub start: usize,
    pub end: usize,
    pub term: Term,
    pub score: f32,
    pub lineage: Lineage,
}

/// What tagging and parsing may know.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub domain: &'a Domain,
    pub today: Date,
}

/// One spelling of the utterance, and the mentions found in it so far.
struct Tagger<'a> {
    context: Context<'a>,
    tokens: &'a [Token],
    stems: Vec<String>,
    found: Vec<Mention>,
}

pub(crate) fn tag(tokens: &[Token], context: Context) -> Vec<Mention> {
    let mut mentions = Tagger::run(tokens, context);
    let corrections: Vec<_> = tokens.iter().map(|token| context.domain.vocabulary.corrections(&token.text)).collect();
    let guesses = corrections.iter().map(Vec::len).max().unwrap_or(0);
    for guess in 0..guesses {
        let respell = |(token, options): (&Token, &Vec<String>)| match options.get(guess).or(options.first()) {
            Some(text) => Token { text: text.clone(), ..token.clone() },
            None => token.clone(),
        };
        let respelt: Vec<_> = tokens.iter().zip(&corrections).map(respell).collect();
        for mut mention in Tagger::run(&respelt, context) {
            let slips = corrections[mention.start..mention.end].iter().filter(|options| options.len() > guess).count();
            mention.score += Feature::Typo.weight() * slips as f32 * (1.0 + 0.1 * guess as f32);
            mentions.extend((slips > 0 && mention.score > 0.0).then_some(mention));
        }
    }
    mentions
}

impl<'a> Context<'a> {
    pub fn schema(&self) -> &'a Schema {
        self.domain.schema()
    }
}

impl<'a> Tagger<'a> {
    fn new(tokens: &'a [Token], context: Context<'a>) -> Self {
        let stems = tokens.iter().map(|token| stem(&token.text)).collect();
        Self { context, tokens, stems, found: Vec::new() }
    }

    fn run(tokens: &'a [Token], context: Context<'a>) -> Vec<Mention> {
        let mut tagger = Self::new(tokens, context);
        // The looser finders come later, and keep off words that the stricter ones have explained.
        tagger.grammar();
        tagger.headers();
        tagger.derived_adjectives();
        tagger.figures();
        tagger.whole_names();
        tagger.prefer_states();
        tagger.partial_names();
        tagger.abbreviations();
        tagger.found
    }

    fn add(&mut self, start: usize, end: usize, term: Term, per_token: f32) {
        let length = (end - start) as f32;
        let score = per_token * length + Feature::SetPhrase.weight() * (length - 1.0) * per_token.min(1.0);
        self.found.push(Mention { start, end, term, score, lineage: Lineage::default() });
    }

    fn spanning(&self, start: usize, end: usize) -> impl Iterator<Item = &Mention> {
        self.found.iter().filter(move |mention| mention.start == start && mention.end == end)
    }

    /// Whether capitals or quotes show that these tokens are a name.
    fn is_marked(&self, start: usize, end: usize) -> bool {
        let is_quote = |index: Option<usize>| {
            index
                .and_then(|index| self.tokens.get(index))
                .is_some_and(|token| ["\"", "'"].contains(&token.text.as_str()))
        };
        let opens_sentence =
            |index: usize| index == 0 || [".", "?", "!"].contains(&self.tokens[index - 1].text.as_str());
        let is_capital = |index: usize| self.tokens[index].capitalised && self.tokens[index].text != "i";
        let is_shouted = self.tokens.len() > 3
            && self.tokens.iter().all(|t| t.capitalised || !t.text.starts_with(char::is_alphabetic));
        let has_capital = (start..end).any(|index| is_capital(index) && !opens_sentence(index));
        (has_capital && !is_shouted) || (is_quote(start.checked_sub(1)) && is_quote(Some(end)))
    }

    fn said(&self, start: usize, end: usize) -> String {
        let mut said = String::new();
        for index in start..end {
            let is_apart = index > start && !self.tokens[index - 1].touches(&self.tokens[index]);
            said.extend([if is_apart { " " } else { "" }, &self.tokens[index].text]);
        }
        said
    }
}
