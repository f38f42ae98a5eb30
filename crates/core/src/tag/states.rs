//! A value wins over a verb or a column of the same name where it stands as an adjective: "open cases", "are closed".

use super::Tagger;
use crate::rank::Feature;
use crate::term::Term;

impl Tagger<'_> {
    pub(super) fn prefer_states(&mut self) {
        let is_value = |start, end| self.spanning(start, end).any(|other| matches!(other.term, Term::Criterion(_)));
        let overshadowed: Vec<_> = (self.found.iter())
            .map(|one| {
                let is_verb = matches!(&one.term, Term::Link(link) if link.nouns.is_empty());
                (is_verb || matches!(one.term, Term::Field(_)))
                    && is_value(one.start, one.end)
                    && self.stands_as_adjective(one.start, one.end)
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
