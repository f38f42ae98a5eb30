//! A stretch of an utterance's words, and the ways of stepping through one.

use std::iter;

use super::words::{Literal, Word};
use crate::lexicon::{Cue, Entry, GRAMMAR, Role, is_english};
use crate::parse::Span;
use crate::term::{Noun, Values};
use crate::text::{Token, TokenKind};

#[derive(Clone, Copy, Debug)]
pub(in crate::action) struct Run<'a> {
    pub(super) text: &'a str,
    pub(super) words: &'a [Word],
}

impl<'a> Run<'a> {
    pub fn len(self) -> usize {
        self.words.len()
    }

    pub fn is_empty(self) -> bool {
        self.words.is_empty()
    }

    pub fn skip(self, count: usize) -> Self {
        Self { words: &self.words[count.min(self.len())..], ..self }
    }

    pub fn take(self, count: usize) -> Self {
        Self { words: &self.words[..count.min(self.len())], ..self }
    }

    /// What comes before `rest`, which is a tail of this.
    pub fn up_to(self, rest: Self) -> Self {
        self.take(self.len().saturating_sub(rest.len()))
    }

    /// Past one word, or past a whole name, address or quotation.
    pub fn step(self) -> Self {
        self.skip(self.words.first().and_then(|word| word.literal).map_or(1, |(_, length)| length))
    }

    /// Each tail that starts at a step.
    pub fn units(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |at| Some(at.step())).take_while(|at| !at.is_empty())
    }

    /// The first word, folded and respelt. Empty at the end.
    pub fn word(self) -> &'a str {
        self.words.first().map_or("", |word| &word.text)
    }

    pub fn token(self) -> Option<&'a Token> {
        self.words.first().map(|word| &word.token)
    }

    pub fn tokens(self) -> Vec<Token> {
        self.words.iter().map(|word| word.token.clone()).collect()
    }

    pub fn span(self) -> Span {
        let ends = self.words.first().zip(self.words.last());
        ends.map(|(first, last)| Span { start: first.token.start, end: last.token.end }).unwrap_or_default()
    }

    pub fn utterance(self) -> &'a str {
        self.text
    }

    /// As it was typed.
    pub fn said(self) -> String {
        self.span().of(self.text)
    }

    /// What follows the longest phrase for any of these cues.
    pub fn after_any(self, cues: &[Cue]) -> Option<Self> {
        let own = self.words.first()?.cues.iter().filter(|(cue, length)| cues.contains(cue) && *length <= self.len());
        own.map(|(_, length)| *length).max().map(|length| self.skip(length))
    }

    pub fn after(self, cue: Cue) -> Option<Self> {
        self.after_any(&[cue])
    }

    pub fn after_word(self, words: &[&str]) -> Option<Self> {
        (words.contains(&self.word()) && self.literal().is_none()).then(|| self.skip(1))
    }

    /// The longest phrase of the general grammar that `wanted` takes something from.
    pub fn entry<T>(self, wanted: impl Fn(&'static Entry) -> Option<T>) -> Option<(T, Self)> {
        let own = self.words.first()?.entries.iter().rev().filter(|(_, length)| *length <= self.len());
        own.into_iter().find_map(|(entry, length)| Some((wanted(entry)?, self.skip(*length))))
    }

    pub fn starts(self, cue: Cue) -> bool {
        self.after(cue).is_some()
    }

    pub fn is(self, cue: Cue) -> bool {
        self.after(cue).is_some_and(Self::is_empty)
    }

    pub fn has(self, cue: Cue) -> bool {
        self.units().any(|at| at.starts(cue))
    }

    pub fn plays(self, roles: &[Role]) -> bool {
        self.literal().is_none() && GRAMMAR.roles(self.word()).is_some_and(|own| own.has_any(roles))
    }

    /// Past any number of these cues, and the punctuation among them.
    pub fn past(self, cues: &[Cue]) -> Self {
        let next = |at: &Self| at.after_any(cues).or_else(|| at.after_stop());
        iter::successors(Some(self), next).last().unwrap_or(self)
    }

    pub fn after_stop(self) -> Option<Self> {
        self.after_word(&[",", ".", ";", "!", "?", "-", "(", ")"]).or(self.is_emoji().then(|| self.skip(1)))
    }

    pub fn past_joints(self) -> Self {
        let next = |at: &Self| at.after_stop().or_else(|| at.after_word(&["and", "but", "then"]));
        iter::successors(Some(self), next).last().unwrap_or(self)
    }

    /// Without the punctuation at its end, or the quotation marks round the whole of it.
    pub fn trimmed(self) -> Self {
        let kept =
            self.words.iter().rposition(|word| ![",", ".", ";", ":", "!", "?", "-"].contains(&word.text.as_str()));
        let run = self.take(kept.map_or(0, |last| last + 1));
        if run.is_quote() && run.step().is_empty() { run.take(run.len() - 1).skip(1) } else { run }
    }

    fn literal(self) -> Option<Literal> {
        self.words.first()?.literal.map(|(literal, _)| literal)
    }

    pub fn is_name(self) -> bool {
        self.literal() == Some(Literal::Name)
    }

    pub fn is_address(self) -> bool {
        self.literal() == Some(Literal::Address)
    }

    pub fn is_quote(self) -> bool {
        self.literal() == Some(Literal::Quote)
    }

    /// What the whole run may be the name of.
    pub fn names(self) -> impl Iterator<Item = &'a Values> {
        let own = self.words.first().into_iter().flat_map(|word| &word.names);
        own.filter(move |(_, length)| *length == self.len()).map(|(values, _)| values)
    }

    /// What follows the longest stretch that may be a name.
    pub fn after_name(self) -> Option<Self> {
        let lengths = self.words.first()?.names.iter().map(|(_, length)| *length);
        lengths.filter(|length| *length <= self.len()).max().map(|length| self.skip(length))
    }

    /// The noun for a class of the data.
    pub fn noun(self) -> Option<(Noun, Self)> {
        self.words.first()?.noun.filter(|_| self.literal().is_none()).map(|(noun, length)| (noun, self.skip(length)))
    }

    /// What follows the name of a class, a column or a relation.
    pub fn after_header(self) -> Option<Self> {
        let word = self.words.first().filter(|word| word.literal.is_none())?;
        word.header.max(word.noun.map(|(_, length)| length)).map(|length| self.skip(length))
    }

    pub fn is_emoji(self) -> bool {
        self.token()
            .is_some_and(|token| token.is_symbol() && !token.text.is_ascii() && !["£", "€"].contains(&self.word()))
    }

    pub fn is_cue(self) -> bool {
        self.words.first().is_some_and(|word| !word.cues.is_empty())
    }

    pub fn is_ordinal(self) -> bool {
        self.entry(|entry| matches!(entry, Entry::Ordinal(_)).then_some(())).is_some()
    }

    pub fn is_number(self) -> bool {
        self.token().is_some_and(|token| token.kind == TokenKind::Number)
    }

    /// Whether the first word makes a clause of the words around it.
    pub fn is_finite_verb(self) -> bool {
        let verbs =
            ["is", "are", "was", "were", "will", "has", "have", "had", "can", "must", "should", "needs", "does", "did"];
        self.after_word(&verbs).is_some()
    }

    /// Whether it starts with a name, a table or a column of the data.
    pub fn is_of_data(self) -> bool {
        self.is_name() || self.after_header().is_some()
    }

    /// Whether it starts with a word that says something of its own.
    pub fn is_open_word(self) -> bool {
        self.token().is_some_and(|token| !token.is_symbol())
            && (self.literal().is_some() || !GRAMMAR.is_closed(self.word()))
    }

    /// Whether it starts with what looks like a name, though the data may not have it.
    pub fn is_proper(self) -> bool {
        let is_unknown =
            || !is_english(self.word()) && self.words[0].cues.is_empty() && self.words[0].entries.is_empty();
        self.token().is_some_and(|token| token.kind == TokenKind::Word && (token.capitalised || is_unknown()))
            && !GRAMMAR.is_closed(self.word())
    }
}
