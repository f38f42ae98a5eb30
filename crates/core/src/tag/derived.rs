//! Tags an adjective that the lexicon lacks by the header that is made from it: "densest" by `density`.

use super::Tagger;
use crate::Direction;
use crate::lexicon::{GRAMMAR, Grade, SCALES, is_english};
use crate::rank::Feature;
use crate::term::{Candidate, Degree, Fields, Term};

/// What makes a noun of an adjective.
const ENDINGS: [&str; 6] = ["ity", "ness", "iness", "eness", "ance", "th"];

impl Tagger<'_> {
    pub(super) fn derived_adjectives(&mut self) {
        for at in 0..self.tokens.len() {
            if let Some(degree) = self.derived(&self.tokens[at].text) {
                self.add(at, at + 1, Term::Degree(degree), Feature::PartOfName.weight());
            }
        }
    }

    fn derived(&self, word: &str) -> Option<Degree> {
        let grades = [
            ("iest", Grade::Superlative),
            ("est", Grade::Superlative),
            ("ier", Grade::Comparative),
            ("er", Grade::Comparative),
        ];
        let (root, grade) = grades.into_iter().find_map(|(ending, grade)| Some((word.strip_suffix(ending)?, grade)))?;
        let is_noun = |own: &str| own.strip_prefix(root).is_some_and(|ending| ENDINGS.contains(&ending));
        let measured = self
            .context
            .schema()
            .fields()
            .filter(|(_, field)| field.is_ordered() && field.caption.split(' ').any(is_noun));
        let candidates: Vec<_> = measured.map(|(field, _)| Candidate { field, fit: 1.0 }).collect();
        let bare = SCALES.iter().find(|scale| scale.is_bare())?;
        let is_new = !candidates.is_empty() && is_english(word) && GRAMMAR.entries(word).is_empty();
        is_new
            .then(|| Degree { fields: Some(Fields::of(candidates)), ..Degree::new(bare, Direction::Ascending, grade) })
    }
}
