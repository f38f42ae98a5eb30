//! Splits a cover into clauses.

use super::cover::Cover;
use super::reading::Span;
use super::story;
use crate::Schema;
use crate::lexicon::{GRAMMAR, Role, Roles};
use crate::term::{Phrasing, Relation, Term, Test};
use crate::text::Token;

/// A phrase, or a run of tokens that nothing explains.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub term: Option<Term>,
    pub span: Span,
    /// The last token's text.
    pub ending: String,
    /// Its first token is "is", "have" or the like, which a rule has taken in.
    pub opens_with_verb: bool,
}

#[derive(Debug, Default)]
pub(super) struct Clause {
    pub pieces: Vec<Piece>,
    pub is_question: bool,
}

impl Piece {
    pub fn roles(&self) -> Roles {
        if let Some(Term::Word(roles)) = &self.term { *roles } else { Roles::default() }
    }

    pub fn plays(&self, role: Role) -> bool {
        self.roles().has(role)
    }

    pub fn is_unknown(&self) -> bool {
        self.term.is_none()
    }

    /// Whether it is a phrase about the records, and not a mere word.
    pub fn is_content(&self) -> bool {
        self.term.as_ref().is_some_and(|term| !matches!(term, Term::Word(_)))
    }

    /// A word that may come before a clause really starts.
    pub fn is_preamble(&self) -> bool {
        let roles = self.roles();
        let is_filler = roles == Roles::of(Role::Neutral) || roles.has_any(&[Role::Now, Role::Yes]);
        (is_filler || roles.has_any(&Roles::SMALL_TALK)) && !roles.has_any(&[Role::More, Role::Show])
    }

    pub fn become_word(&mut self, role: Role) {
        self.term = Some(Term::Word(Roles::of(role)));
    }
}

pub(super) fn clauses(cover: &Cover, tokens: &[Token], schema: &Schema) -> Vec<Clause> {
    let mut clauses = vec![Clause::default()];
    let mut pieces = pieces(cover, tokens, schema).into_iter().peekable();
    while let Some(piece) = pieces.next() {
        let (roles, last) = (piece.roles(), clauses.len() - 1);
        // "So" parts a reason from what follows from it.
        let opens = [Role::Speaker, Role::It, Role::They, Role::Show, Role::Which, Role::What];
        let is_consequence = piece.ending == "so" && pieces.peek().is_some_and(|next| next.roles().has_any(&opens));
        if roles.has(Role::Stop) {
            clauses[last].is_question |= roles.has(Role::QuestionMark);
        }
        if roles.has_any(&[Role::Stop, Role::Because]) || is_consequence {
            clauses.push(Clause::default());
        }
        // "But" opens a clause as "and" does, where a comma only parts two.
        let is_conjunction = roles.has(Role::Stop) && piece.ending.starts_with(char::is_alphabetic);
        let piece =
            if is_conjunction { Piece { term: Some(Term::Word(Roles::of(Role::And))), ..piece } } else { piece };
        if let Some(clause) = clauses.last_mut().filter(|_| is_conjunction || !roles.has(Role::Stop)) {
            clause.pieces.push(piece);
        }
    }
    clauses.retain(|clause| !clause.pieces.is_empty());
    clauses.iter_mut().for_each(Clause::widen_unknowns);
    story::set_aside(&mut clauses, tokens);
    clauses
}

fn pieces(cover: &Cover, tokens: &[Token], schema: &Schema) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut add = |term: Option<Term>, start: usize, end: usize| {
        let span = Span { start: tokens[start].start, end: tokens[end - 1].end };
        let is_verb = GRAMMAR.roles(&tokens[start].text).is_some_and(|roles| roles.has_any(&[Role::Is, Role::Are]));
        let opens_with_verb = is_verb && !matches!(term, Some(Term::Word(_)));
        let piece = Piece { term, span, ending: tokens[end - 1].text.clone(), opens_with_verb };
        match pieces.last_mut().filter(|last| last.is_unknown() && piece.is_unknown()) {
            Some(last) => *last = Piece { span: last.span.to(span), ..piece },
            None => pieces.push(piece),
        }
    };
    let mut next = 0;
    for phrase in &cover.phrases {
        if next < phrase.start {
            add(None, next, phrase.start);
        }
        let is_opaque = match &phrase.term {
            Term::Degree(degree) => !degree.is_idle() && degree.measures_nothing(schema),
            Term::Unit(_) => tokens[phrase.start].text.len() > 2,
            other => other.plays(Role::Free) || matches!(other, Term::Word(roles) if roles.only_classifies()),
        };
        add((!is_opaque).then(|| phrase.term.clone()), phrase.start, phrase.end);
        next = phrase.end;
    }
    if next < tokens.len() {
        add(None, next, tokens.len());
    }
    pieces
}

impl Clause {
    /// The pieces from the first that is not preamble.
    pub fn body(&self) -> &[Piece] {
        let start = self.pieces.iter().position(|piece| !piece.is_preamble() && !piece.plays(Role::And));
        &self.pieces[start.unwrap_or(self.pieces.len())..]
    }

    /// A yes/no question must test something, so where it seems not to, its noun was no mere filler.
    pub fn insist_on_a_test(&mut self) {
        let tests =
            |piece: &Piece| piece.is_unknown() || piece.is_content() && !matches!(piece.term, Some(Term::Referent(_)));
        let article =
            self.pieces.iter().position(|piece| piece.plays(Role::A)).filter(|_| !self.pieces.iter().any(tests));
        let rest = self.pieces.iter_mut().skip(article.unwrap_or(usize::MAX));
        rest.filter(|piece| piece.roles() == Roles::of(Role::Neutral)).for_each(|piece| piece.term = None);
    }

    /// A figure or an adjective before an unknown noun is about that noun: "5 doors", "a big garden".
    fn widen_unknowns(&mut self) {
        for index in (1..self.pieces.len()).rev() {
            let [before, unknown] = &self.pieces[index - 1..=index] else { continue };
            let needs_noun = match &before.term {
                Some(Term::Degree(degree)) => {
                    degree.fields.is_none() && degree.scale.open && degree.baseline.is_none() && !degree.sorts
                }
                Some(Term::Criterion(said)) => match &said.test {
                    Test::Amount(amount) => said.phrasing == Phrasing::Alone && amount.is_unexplained(),
                    _ => false,
                },
                _ => false,
            };
            if needs_noun && unknown.is_unknown() {
                self.pieces[index].span = before.span.to(unknown.span);
                self.pieces.remove(index - 1);
            }
        }
        // The other way round, too: "doors over 3".
        for index in (1..self.pieces.len()).rev() {
            let [unknown, after] = &self.pieces[index - 1..=index] else { continue };
            let amount = after.term.as_ref().and_then(Term::amount);
            let is_small = amount.is_some_and(|(said, amount)| {
                said.phrasing == Phrasing::Alone && amount.is_small() && amount.relation != Relation::Bare
            });
            if is_small && unknown.is_unknown() {
                self.pieces[index - 1].span = unknown.span.to(after.span);
                self.pieces.remove(index);
            }
        }
    }
}
