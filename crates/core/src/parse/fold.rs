//! Sorts the phrases of a cover into a reading, and settles the words that depend on their clause.

use super::clause::{Clause, Piece, clauses};
use super::cover::Cover;
use super::operators::{attach_operators, negate_relations, seek_unknown_text};
use super::reading::{Reading, Said, Span};
use crate::lexicon::{Grade, Role, Roles};
use crate::term::{Degree, Fields, Referent, Term, Test};
use crate::text::Token;
use crate::{ReferenceKind, Schema};

pub(super) fn fold(cover: &Cover, tokens: &[Token], schema: &Schema) -> Reading {
    let mut reading = Reading { score: cover.score, ..Reading::default() };
    let mut clauses = clauses(cover, tokens, schema);
    let mut words = clauses.iter().flat_map(|clause| &clause.pieces).filter(|piece| !piece.is_preamble());
    reading.opening = words.next().map(Piece::roles).unwrap_or_default();
    let has_filters = cover.phrases.iter().any(|phrase| matches!(phrase.term, Term::Criterion(_)));
    for clause in &mut clauses {
        if is_yes_or_no(clause) {
            reading.is_yes_or_no = true;
            clause.insist_on_a_test();
        }
        reading.cues =
            reading.cues.and(if clause.is_question { Roles::of(Role::QuestionMark) } else { Roles::default() });
        reading.layout.0.extend(
            clause
                .pieces
                .iter()
                .map(|piece| (piece.span, (!piece.is_content() && !piece.is_unknown()).then(|| piece.roles()))),
        );
        reading.layout.0.extend(clause.pieces.last().map(|last| (Span { start: last.span.end, ..last.span }, None)));
        seek_unknown_text(&mut clause.pieces, tokens, schema);
        negate_relations(&mut clause.pieces, schema);
        attach_operators(&mut clause.pieces);
        // Beside a filter, a bare ordinal is no position: "first, show me...".
        clause.pieces.retain(|piece| !(has_filters && matches!(piece.term, Some(Term::Ordinal(_)))));
        (0..clause.pieces.len()).for_each(|index| reading.take(&clause.pieces, index));
    }
    // "Have they any? Let me see them" wants the list.
    let shows = |clause: &Clause| !is_yes_or_no(clause) && clause.pieces.iter().any(|piece| piece.plays(Role::Show));
    reading.is_yes_or_no &= !clauses.iter().skip(1).any(shows);
    // With a column that is itself a figure, "how many" asks for that and counts no records.
    let first_noun = reading.nouns.first().map_or(usize::MAX, |noun| noun.span.start);
    let is_figure = |said: &&mut Said<Fields>| {
        said.span.start < first_noun && !said.what.vague && !said.what.names_class && said.what.is_numeric(schema)
    };
    if let Some(said) = reading.fields.iter_mut().find(is_figure).filter(|_| reading.cues.has(Role::Count)) {
        said.what = said.what.as_counted(schema);
        reading.cues = reading.cues.without(Role::Count);
    }
    reading
}

/// "Is it...", "does the second one...", or a statement with a question mark.
fn is_yes_or_no(clause: &Clause) -> bool {
    let is_verb = |piece: &Piece| piece.roles().has_any(&[Role::Is, Role::Are]);
    let points = |piece: &Piece| piece.term.as_ref().and_then(Referent::of).is_some();
    let tests = |pieces: &[Piece]| {
        pieces.iter().filter(|piece| piece.is_content() || piece.is_unknown() || piece.plays(Role::There)).count()
    };
    let is_open = |piece: &Piece| piece.is_preamble() && ["where", "when"].contains(&piece.ending.as_str());
    match clause.body() {
        _ if clause.pieces.iter().take_while(|piece| !is_verb(piece)).any(is_open) => false,
        // "Is delivery free?" leaves its subject out.
        [verb, only]
            if verb.plays(Role::Is)
                && !verb.plays(Role::With)
                && only.term.as_ref().and_then(Term::criterion).is_some_and(|said| said.test == Test::Present) =>
        {
            true
        }
        [verb, rest @ ..] if is_verb(verb) => {
            let mut subjects = rest.iter().skip_while(|piece| piece.roles().has_any(&[Role::The, Role::All]));
            subjects.next().is_some_and(|subject| points(subject) || (subject.is_content() && tests(rest) > 1))
        }
        [exists, .., within, subject] if exists.plays(Role::Exists) => {
            let is_one = !matches!(subject.term.as_ref().and_then(Referent::of), None | Some(Referent::Set(_)));
            is_one && within.roles().has_any(&[Role::In, Role::With])
        }
        [subject, verb, ..] => clause.is_question && points(subject) && is_verb(verb),
        _ => false,
    }
}

/// "The highest price" is a noun in "what is the highest price", and not in "the highest priced one".
fn stands_as_noun(pieces: &[Piece], index: usize) -> bool {
    let has_owner = pieces[..index].iter().any(|word| word.roles().has_any(&[Role::With, Role::Which]));
    let describes_next = pieces.get(index + 1).and_then(|next| next.term.as_ref()).is_some_and(|next| match next {
        Term::Criterion(said) => said.values().is_some_and(|values| !values.is_marked()),
        Term::Link(_) => true,
        other => other.is_singular_head() || other.is_plural_head(),
    });
    !has_owner && !describes_next && !pieces[index].ending.ends_with("ed")
}

/// The figure in "5 cars" or "the five red ones", which says how many to show.
fn counts_records(pieces: &[Piece], index: usize) -> Option<usize> {
    let said = pieces[index].term.as_ref()?.criterion()?;
    let count = Term::Criterion(said.clone()).count().filter(|count| (2..=100).contains(count))?;
    let mut after = pieces[index + 1..].iter().map_while(|piece| piece.term.as_ref());
    let is_modifier = |term: &&Term| !term.is_plural_head() && matches!(term, Term::Criterion(_) | Term::Degree(_));
    after.find(|term| !is_modifier(term)).filter(|head| head.is_plural_head() || head.plays(Role::They)).map(|_| count)
}

impl Reading {
    fn take(&mut self, pieces: &[Piece], index: usize) {
        let (span, next) = (pieces[index].span, pieces.get(index + 1));
        let Some(term) = pieces[index].term.clone() else { return self.unknown.push(span) };
        if let Some(count) = counts_records(pieces, index) {
            return self.top = Some(count);
        }
        // Learners say "how much cars".
        if pieces[index].ending == "much"
            && next.is_some_and(|next| matches!(next.term, Some(Term::Noun(noun)) if noun.plural))
        {
            return self.cues = self.cues.and(Roles::of(Role::Count));
        }
        match term {
            Term::Word(_) | Term::Ordinal(_) => self.take_word(pieces, index),
            Term::Criterion(what) => self.criteria.push(Said { what, span }),
            Term::Degree(what) if what.is_idle() => {}
            Term::Degree(what) => {
                let is_noun = what.grade == Grade::Superlative && stands_as_noun(pieces, index);
                self.statistic = self.statistic.or(what.statistic);
                self.degrees.push(Said { what: Degree { is_noun, ..what }, span });
            }
            Term::Referent(Referent::Described(said)) if said.position.is_none() => {
                let is_plural = next.and_then(|next| next.term.as_ref()).is_some_and(Term::is_plural_head);
                let is_thing = said.criteria.iter().all(|one| matches!(one.test, Test::Present | Test::Same));
                if said.criteria.is_empty() || (!said.headed && (is_plural || is_thing)) {
                    self.criteria.extend(said.criteria.into_iter().map(|what| Said { what, span }));
                } else {
                    self.referents.push(Said { what: Referent::Described(said), span });
                }
            }
            Term::Referent(what) => self.referents.push(Said { what, span }),
            Term::Exclusion(what) => self.exclusions.push(Said { what, span }),
            Term::Removal(what) => self.removals.push(Said { what, span }),
            Term::Field(what) => {
                match self.fields.iter_mut().find_map(|known| Some((what.shared(&known.what)?, known))) {
                    Some((shared, known)) => known.what = shared,
                    None => self.fields.push(Said { what, span }),
                }
            }
            Term::By(what) => self.by = Some(Said { what, span }),
            Term::Statistic(statistic) => self.statistic = self.statistic.or(Some(statistic)),
            Term::Noun(what) => {
                self.noun = self.noun.or(Some(what));
                self.nouns.push(Said { what, span });
            }
            Term::Link(what) => self.links.push(Said { what, span }),
            Term::Measure(statistic, what) => {
                self.statistic = Some(statistic);
                self.fields.push(Said { what, span });
            }
            Term::Top(count) => (self.top, self.says_top) = (Some(count), true),

            Term::Page(page) => self.page = Some(page),
            Term::OwnField(_)
            | Term::BoundBefore(_)
            | Term::BoundAfter(_)
            | Term::Unit(_)
            | Term::Multiplier(_)
            | Term::HalfDay(_) => {}
        }
    }

    fn take_word(&mut self, pieces: &[Piece], index: usize) {
        let (piece, before, after) = (&pieces[index], pieces[..index].last(), &pieces[index + 1..]);
        let is_nominal = |piece: &Piece| {
            let is_noun = matches!(&piece.term, Some(Term::Noun(_) | Term::Criterion(_) | Term::Referent(_)) | None)
                || matches!(&piece.term, Some(Term::Link(link)) if link.plural && !link.nouns.is_empty());
            let is_graded = matches!(&piece.term, Some(Term::Degree(degree)) if degree.grade != Grade::Comparative);
            is_noun || is_graded || piece.roles().has_any(&[Role::One, Role::Ones, Role::Something, Role::They])
        };
        let opens_relative = after
            .first()
            .is_some_and(|next| next.roles().has_any(&[Role::Is, Role::Are, Role::With]) || next.is_content());
        let is_relative = piece.roles().has_any(&[Role::That, Role::Which])
            && match before {
                Some(before) => is_nominal(before) && !after.is_empty(),
                None => piece.plays(Role::That) && opens_relative,
            };
        let is_owned = before.is_some_and(|before| before.roles().has_any(&[Role::My, Role::A]));
        if is_relative {
            return;
        }
        if let Some(what) = piece.term.as_ref().and_then(Referent::of).filter(|_| !is_owned) {
            self.referents.push(Said { what, span: piece.span });
        }
        let is_existential = |verb: &Piece| {
            verb.roles().has_any(&[Role::Is, Role::Are, Role::Show, Role::Request, Role::Something, Role::With])
        };
        if piece.plays(Role::There) && before.is_some() && !before.into_iter().chain(after.first()).any(is_existential)
        {
            self.referents.push(Said { what: Referent::Focus(ReferenceKind::Demonstrative), span: piece.span });
        }
        let is_last = !after.iter().any(|later| later.is_content() || later.is_unknown());
        let asks_which = [Role::Which, Role::What, Role::Ones, Role::They, Role::Count, Role::WhatAbout, Role::And];
        let has_subject = pieces[..index].iter().any(|word| word.roles().has_any(&asks_which) || word.is_content());
        if piece.plays(Role::Not) && !piece.plays(Role::No) && is_last && has_subject {
            self.negates_previous = Some(piece.span);
        }
        let stands_in = piece.plays(Role::WhatAbout) || piece.plays(Role::Ones);
        self.ellipsis = self.ellipsis.or(stands_in.then_some(piece.span));
        let is_verb = |next: &Piece| next.roles().has_any(&[Role::Is, Role::Are]) || next.opens_with_verb;
        let has_own_subject =
            after.get(1).is_some_and(|word| word.roles().has_any(&[Role::You, Role::Speaker, Role::The]));
        self.omits_subject |= piece.roles().has_any(&[Role::Which, Role::Count])
            && after.first().is_some_and(is_verb)
            && !has_own_subject;
        self.says_yes |= piece.plays(Role::Yes) && !piece.plays(Role::Chat);
        self.cues = self.cues.and(piece.roles());
    }
}
