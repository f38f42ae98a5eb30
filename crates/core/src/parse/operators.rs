//! Words that act on a phrase from a distance, within its clause: "not", "forget", "in the name".

use super::clause::Piece;
use crate::Schema;
use crate::lexicon::{Role, Roles, Trait};
use crate::term::{Criterion, Referent, Removal, Term, Test};
use crate::text::Token;

/// "With burg in the name" looks for its text, though no value is that.
pub(super) fn seek_unknown_text(pieces: &mut [Piece], tokens: &[Token], schema: &Schema) {
    for index in 0..pieces.len() {
        let is_filler = |at: &usize| pieces[*at].roles().has_any(&[Role::In, Role::The, Role::Owning, Role::Neutral]);
        let place = (index + 1..pieces.len()).find(|at| !is_filler(at));
        let is_within = |place: &usize| {
            pieces[index].is_unknown() && pieces[index + 1..*place].iter().any(|word| word.plays(Role::In))
        };
        let Some(place) = place.filter(is_within) else { continue };
        let Some(Term::Field(named)) = &pieces[place].term else { continue };
        let Some(named) = named.only(schema, |field| field.has(Trait::Name) || field.has(Trait::Prose)) else {
            continue;
        };
        let span = pieces[index].span;
        let words: Vec<_> = tokens
            .iter()
            .filter(|token| span.start <= token.start && token.end <= span.end)
            .map(|token| token.text.as_str())
            .collect();
        pieces[index].term = Some(Term::Criterion(Criterion::on(Test::Mentions(words.join(" ")), named)));
        pieces[index + 1..=place].iter_mut().for_each(|piece| piece.term = Some(Term::Word(Roles::of(Role::Neutral))));
    }
}

/// A "not" before a relation or another class denies that there is any: "never placed an order".
pub(super) fn negate_relations(pieces: &mut [Piece], schema: &Schema) {
    for index in (0..pieces.len()).filter(|_| schema.is_graph()) {
        let is_interjection = pieces[index].plays(Role::No) && index + 1 == pieces.len();
        if !pieces[index].plays(Role::Not) || is_interjection {
            continue;
        }
        let is_subject = |piece: &Piece| piece.term.as_ref().and_then(Referent::of).is_some();
        match pieces[index + 1..]
            .iter_mut()
            .find(|piece| piece.is_content() && !is_subject(piece))
            .and_then(|piece| piece.term.as_mut())
        {
            Some(Term::Link(link)) => link.negated = true,
            Some(Term::Noun(noun)) => noun.negated = true,
            _ => continue,
        }
        pieces[index].term = Some(Term::Word(Roles::of(Role::With)));
    }
}

/// Gives each "not", "forget" or "doesn't matter" that joined no phrase the nearest one in its clause.
pub(super) fn attach_operators(pieces: &mut [Piece]) {
    for index in 0..pieces.len() {
        let roles = pieces[index].roles();
        let is_object = |at: &usize| matches!(pieces[*at].term, Some(Term::Criterion(_) | Term::Field(_)) | None);
        let is_asking = pieces.get(index + 1).is_some_and(|next| next.plays(Role::You));
        let (after, before) = ((index + 1..pieces.len()).find(is_object), (0..index).rev().find(is_object));
        // After "but", a "no" is no answer.
        let is_answer = roles.has(Role::No) && !pieces[..index].last().is_some_and(|word| word.plays(Role::And));
        let negates = roles.has(Role::Not) && !is_answer && !is_asking;
        let object = match roles {
            _ if negates => {
                // An unknown participle only leads on: "anyone enrolled in autopay".
                let is_thing = |piece: &Piece| {
                    piece.is_unknown() && !["ed", "ing"].iter().any(|ending| piece.ending.ends_with(ending))
                };
                (index + 1..pieces.len())
                    .find(|at| matches!(pieces[*at].term, Some(Term::Criterion(_))) || is_thing(&pieces[*at]))
            }
            _ if roles.has(Role::Waive) => after.or(before),
            _ if roles.has(Role::Drop) && !roles.has_any(&[Role::Undo, Role::Reset]) => after,
            _ if roles.has_any(&[Role::Irrelevant, Role::Unwanted]) => before,
            _ => None,
        };
        let Some(object) = object else { continue };
        let excludes = roles.has(Role::Drop);
        pieces[object].term = match pieces[object].term.take() {
            Some(Term::Criterion(said)) if negates => Some(Term::Criterion(said.negate())),
            Some(Term::Criterion(said)) if roles.has(Role::Unwanted) => {
                Some(Term::Criterion(Criterion { negated: true, ..said }))
            }
            Some(Term::Criterion(said)) => {
                Some(Term::Removal(Removal { criteria: vec![said], excludes, ..Removal::default() }))
            }
            Some(Term::Field(named)) => Some(Term::Removal(Removal { fields: vec![named], ..Removal::default() })),
            other => other,
        };
        pieces[index].term = Some(Term::Word(Roles::of(Role::Only)));
    }
}
