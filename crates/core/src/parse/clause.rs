//! Splits a cover into clauses, and sets aside what is not part of the question: remarks, reasons and asides.

use super::cover::Cover;
use super::reading::Span;
use crate::Schema;
use crate::lexicon::{GRAMMAR, Grade, Role, Roles};
use crate::term::{Criterion, Phrasing, Referent, Relation, Term, Test};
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

    fn become_word(&mut self, role: Role) {
        self.term = Some(Term::Word(Roles::of(role)));
    }
}

pub(super) fn clauses(cover: &Cover, tokens: &[Token], schema: &Schema) -> Vec<Clause> {
    let mut clauses = vec![Clause::default()];
    for piece in pieces(cover, tokens, schema) {
        let (roles, last) = (piece.roles(), clauses.len() - 1);
        if roles.has(Role::Stop) {
            clauses[last].is_question |= roles.has(Role::QuestionMark);
        }
        if roles.has_any(&[Role::Stop, Role::Because]) {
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
    for clause in &mut clauses {
        clause.widen_unknowns();
        clause.set_aside();
    }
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
            other => other.plays(Role::Free),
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

    fn set_aside(&mut self) {
        if self.is_remark() {
            return self.pieces.iter_mut().for_each(|piece| piece.become_word(Role::Chat));
        }
        self.set_story_aside();
        let is_reason = self.pieces.first().is_some_and(|first| first.plays(Role::Because));
        for index in 0..self.pieces.len() {
            let (before, after) = (&self.pieces[..index], &self.pieces[index + 1..]);
            let is_personal = before.last().is_some_and(|word| word.plays(Role::My));
            // Someone who won't have it, in "work won't allow diesels".
            let negates = |piece: &Piece| matches!(&piece.term, Some(Term::Criterion(said)) if said.negated);
            let is_agent = before.iter().all(Piece::is_preamble)
                && after.first().is_some_and(|verb| verb.plays(Role::Is) || verb.plays(Role::Request))
                && after.iter().any(negates);
            // A verb that only leads to a value, in "located in Leeds".
            let is_link = ["ed", "ing"].iter().any(|ending| self.pieces[index].ending.ends_with(ending))
                && after.first().is_some_and(|next| match &next.term {
                    Some(Term::Criterion(said)) => said.values().is_some_and(|values| values.is_marked()),
                    _ => false,
                });
            if self.pieces[index].is_unknown() && (is_reason || is_personal || is_agent || is_link) {
                self.pieces[index].become_word(Role::Neutral);
            }
        }
    }

    /// What speakers say of themselves on the way to a request: "I start college soon and need...".
    fn set_story_aside(&mut self) {
        let about_speaker = self.body().first().is_some_and(|first| first.roles().has_any(&[Role::Speaker, Role::My]));
        let request = self.pieces.iter().position(|piece| piece.plays(Role::Request)).filter(|_| about_speaker);
        let story = &mut self.pieces[..request.unwrap_or(0)];
        if story.iter().any(Piece::is_unknown) {
            story.iter_mut().filter(|piece| !piece.is_content()).for_each(|piece| piece.become_word(Role::Neutral));
        }
    }

    /// A statement that asks for nothing: "that's a lot of miles", "I have two dogs".
    fn is_remark(&self) -> bool {
        let body = self.body();
        let points = |piece: &Piece| piece.term.as_ref().and_then(Referent::of).is_some();
        let is_verb =
            |piece: &Piece| piece.roles().has_any(&[Role::Is, Role::Are]) || piece.roles() == Roles::of(Role::Neutral);
        let about_results = matches!(body, [subject, verb, _, ..] if points(subject) && !(subject.plays(Role::That) && verb.plays(Role::Are)) && (verb.roles().has_any(&[Role::Is, Role::Are]) || (is_verb(verb) && ["looks", "look", "sounds", "sound", "seems", "seem"].contains(&verb.ending.as_str()))));
        let about_speaker = body.first().is_some_and(|first| first.roles().has_any(&[Role::Speaker, Role::My]));
        let asking = [
            Role::Request,
            Role::Must,
            Role::Show,
            Role::Only,
            Role::Instead,
            Role::Details,
            Role::Count,
            Role::What,
            Role::Which,
            Role::Undo,
            Role::Reset,
            Role::Back,
            Role::Also,
            Role::Irrelevant,
            Role::Unwanted,
            Role::Waive,
        ];
        let is_story = body.iter().any(Piece::is_unknown);
        let is_date = |said: &Criterion| Term::Criterion(said.clone()).period().is_some();
        let asks = |piece: &Piece| match &piece.term {
            Some(Term::Word(roles)) => roles.has_any(&asking),
            Some(Term::Degree(degree)) => degree.grade != Grade::Plain || (about_speaker && !degree.is_idle()),
            Some(Term::Criterion(said)) => {
                (about_speaker && !(is_story && is_date(said)))
                    || said.negated
                    || matches!(&said.test, Test::Amount(amount) if amount.relation != Relation::Bare)
            }
            Some(Term::Link(link)) => link.is_firm(),
            Some(Term::Field(_) | Term::Noun(_)) | None => false,
            Some(Term::Referent(_)) => about_speaker,
            Some(_) => true,
        };
        !self.is_question && (about_results || about_speaker) && !body.iter().skip(1).any(asks)
    }
}
