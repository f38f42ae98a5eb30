//! A value wins over a verb or a column of the same name where it stands as an adjective: "open cases", "are closed".

use super::{Mention, Tagger};
use crate::lexicon::GRAMMAR;
use crate::rank::Feature;
use crate::term::{Criterion, Term};

impl Tagger<'_> {
    pub(super) fn prefer_states(&mut self) {
        let is_value = |start, end| self.spanning(start, end).any(|other| matches!(other.term, Term::Criterion(_)));
        let overshadowed: Vec<_> = (self.found.iter())
            .map(|one| {
                let is_verb = matches!(&one.term, Term::Link(link) if link.nouns.is_empty());
                // Another word for a column gives way wherever it stands.
                let is_loose = GRAMMAR.entries(&self.tokens[one.start].text).is_empty()
                    && matches!(&one.term, Term::Field(named) if named.candidates.iter().all(|own| own.fit < 0.92));
                let is_exact = |other: &Mention| {
                    other
                        .term
                        .criterion()
                        .and_then(Criterion::values)
                        .is_some_and(|values| !values.doubtful && values.options.iter().any(|own| own.fit >= 1.0))
                };
                (is_verb || matches!(one.term, Term::Field(_)))
                    && is_value(one.start, one.end)
                    && self.stands_as_adjective(one.start, one.end)
                    || is_loose && self.spanning(one.start, one.end).any(is_exact)
            })
            .collect();
        for (mention, is_overshadowed) in self.found.iter_mut().zip(overshadowed) {
            mention.score += Feature::VerbForState.when(is_overshadowed);
        }
    }

    fn stands_as_adjective(&self, start: usize, end: usize) -> bool {
        let word =
            |index: Option<usize>| index.and_then(|index| self.tokens.get(index)).map_or("", |token| &token.text);
        let (before, after) = (word(start.checked_sub(1)), word(Some(end)));
        let is_predicate = ["is", "are", "still", "currently"].contains(&before) && !["by", "to"].contains(&after);
        let has_subject = ["who", "that", "which"].contains(&before)
            || self.found.iter().any(|other| other.end == start && matches!(other.term, Term::Noun(_)));
        let has_noun = self.found.iter().any(|other| other.start == end && matches!(other.term, Term::Noun(_)));
        is_predicate || !has_subject && (has_noun || after == "ones")
    }
}
