//! Sets aside what is not part of the question: remarks, reasons, and the story that leads up to it.

use super::clause::{Clause, Piece};
use crate::lexicon::{GRAMMAR, Grade, Role, Roles, unit};
use crate::term::{Criterion, Phrasing, Referent, Relation, Term, Test};
use crate::text::Token;

/// Words by which a clause asks for something.
const ASKING: [Role; 11] = [
    Role::How,
    Role::Request,
    Role::Must,
    Role::Show,
    Role::Details,
    Role::Count,
    Role::HowMany,
    Role::What,
    Role::Which,
    Role::WhatAbout,
    Role::Instead,
];

pub(super) fn set_aside(clauses: &mut [Clause], tokens: &[Token]) {
    let has_request = clauses.iter().any(Clause::is_request);
    let first_content = clauses.iter().position(|clause| clause.pieces.iter().any(Piece::is_content));
    let main = clauses.iter().rposition(|clause| clause.is_request() && clause.has_noun());
    for (index, clause) in clauses.iter_mut().enumerate() {
        clause.set_aside();
        let is_before = |place: Option<usize>| place.is_some_and(|place| index < place);
        if has_request && clause.is_story(is_before(first_content)) || is_before(main) && clause.only_leads_up() {
            clause.keep_only_facts(tokens);
        }
    }
}

impl Clause {
    fn has_noun(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece.term, Some(Term::Noun(_))))
    }

    /// Before a request that names its own subject, a sentence that names none is about something else.
    fn only_leads_up(&self) -> bool {
        let is_sentence =
            self.body().iter().skip(1).any(|piece| piece.roles().has_any(&[Role::Is, Role::Are, Role::Request]));
        let requires =
            self.pieces.iter().any(|piece| piece.roles().has_any(&[Role::Must, Role::With, Role::Something]));
        let names_records = self.pieces.iter().any(|piece| matches!(piece.term, Some(Term::Noun(noun)) if noun.plural));
        is_sentence
            && !requires
            && !self.is_question
            && !names_records
            && (!self.has_noun() || self.pieces.iter().any(Piece::is_unknown))
    }

    fn is_request(&self) -> bool {
        let opens = self.body().iter().find(|piece| !piece.is_preamble()).is_some_and(|first| match &first.term {
            Some(Term::Criterion(said)) => said.negated,
            Some(Term::Field(named)) => named.vague,
            _ => first.roles().has_any(&[Role::Only, Role::Not, Role::Something]),
        });
        let says_only = self.pieces.last().is_some_and(|last| last.plays(Role::Only))
            || self.pieces.windows(2).any(|pair| pair[0].plays(Role::Ones) && pair[1].plays(Role::Only));
        self.is_question || opens || says_only || self.pieces.iter().any(|piece| piece.roles().has_any(&ASKING))
    }

    /// Whether it tells of someone or something: "my sister is visiting", "Dr Abara's off sick".
    fn is_story(&self, is_opening: bool) -> bool {
        let is_verb = |piece: &Piece| piece.roles().has_any(&[Role::Is, Role::Are]) || piece.ending == "'s";
        let tells = match self.body() {
            [first, ..] if first.roles().has_any(&[Role::Speaker, Role::My, Role::Personal]) => true,
            [first, _, ..] if first.plays(Role::There) => true,
            [first, verb, _, ..] => {
                !first.plays(Role::They) && is_verb(verb) && self.pieces.iter().any(Piece::is_unknown)
                    || verb.ending == "'s" && verb.term.is_some()
            }
            _ => false,
        };
        let is_chatter = self.body().len() > 1
            && !self.pieces.iter().any(Piece::is_content)
            && !self
                .pieces
                .iter()
                .any(|piece| piece.roles().has_any(&[Role::Not, Role::In, Role::Or]) || piece.ending == "with");
        let edits = [Role::Also, Role::Irrelevant, Role::Unwanted, Role::Waive, Role::Undo, Role::Reset, Role::Back];
        (tells || is_chatter && is_opening)
            && !self.is_request()
            && !self.pieces.iter().any(|piece| piece.roles().has_any(&edits))
    }

    /// Beside a request, a story counts only for what it says plainly: a whole value, a name, a bound.
    fn keep_only_facts(&mut self, tokens: &[Token]) {
        let is_named = |piece: &Piece| {
            let mut own =
                tokens.iter().skip(1).filter(|token| (piece.span.start..piece.span.end).contains(&token.start));
            own.any(|token| token.capitalised && token.text != "i")
        };
        let points_back = tokens
            .windows(2)
            .any(|pair| pair[0].text == "that" && unit(&pair[1].text).is_some() || pair[1].text == "then");
        for index in 0..self.pieces.len() {
            let (piece, before) = (&self.pieces[index], self.pieces[..index].last());
            let is_fact = match &piece.term {
                Some(Term::Word(roles)) => !roles.has_any(&[Role::It, Role::They, Role::That, Role::More, Role::There]),
                None | Some(Term::Field(_) | Term::Ordinal(_)) => false,
                Some(Term::Noun(noun)) => noun.plural,
                Some(Term::Degree(degree)) => degree.grade != Grade::Plain,
                Some(date) if date.period().is_some() => points_back,
                Some(other) => other.criterion().is_none_or(|said| is_plain(said, before) || is_named(piece)),
            };
            if !is_fact {
                self.pieces[index].become_word(Role::Neutral);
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
            let is_asked = matches!(before, [.., what, is, _] if what.plays(Role::What) && is.roles().has_any(&[Role::Is, Role::Are]));
            let is_personal = before.last().is_some_and(|word| word.plays(Role::My)) && !is_asked;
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
        let request = self
            .pieces
            .iter()
            .position(|piece| piece.roles().has_any(&[Role::Request, Role::What, Role::Which]))
            .filter(|_| about_speaker);
        let story = &mut self.pieces[..request.unwrap_or(0)];
        let is_date = |piece: &&mut Piece| piece.term.as_ref().is_some_and(|term| term.period().is_some());
        story.iter_mut().filter(is_date).for_each(|piece| piece.become_word(Role::Neutral));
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
            Some(Term::Referent(said)) => about_speaker || matches!(said, Referent::Described(_)),
            Some(_) => true,
        };
        !self.is_question && (about_results || about_speaker) && !body.iter().skip(1).any(asks)
    }
}

/// Whether a criterion is more than a chance match: not part of a value, a bare number or "in ten minutes".
fn is_plain(said: &Criterion, before: Option<&Piece>) -> bool {
    match &said.test {
        Test::Values(values) => {
            !values.doubtful
                && GRAMMAR.roles(&values.said).is_none()
                && values.options.iter().any(|one| one.fit >= 0.92)
        }
        Test::Present => said.fields.candidates.iter().any(|one| one.fit >= 0.95),
        Test::Amount(amount) if said.phrasing == Phrasing::Alone && amount.relation == Relation::Bare => {
            let is_soon = before.is_some_and(|word| word.plays(Role::In));
            let figure = amount.quantities[0].figure();
            figure.is_none_or(|figure| figure.year().is_some() || !figure.is_plain() && !is_soon)
        }
        _ => true,
    }
}
