//! The part of an earlier question that a fragment stands in for by its meaning: "leeks", for "and carrots?".

use std::collections::HashMap;
use std::ops::Range;

use super::counterpart::Question;
use super::shape::is_name_part;
use crate::lexicon::PROSE;
use crate::rewrite::words::{Word, keys};

/// A word gives way if [`Leaning::going`] comes to this much.
const GOES_FROM: f32 = 0.75;
const LIKENESS_WEIGHT: f32 = 2.0;
const VARIED_WEIGHT: f32 = 0.3;
/// This alike, two words are alternatives whatever else the tagger would keep.
const CLOSELY_ALIKE: f32 = 0.3;

/// What is known of a word of the history, given the fragment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leaning {
    pub restored: f32,
    pub likeness: f32,
    /// It came in the fragment before this one.
    pub was_varied: bool,
}

/// By [`Word::key`].
pub(crate) type Leanings = HashMap<String, Leaning>;

impl Leaning {
    fn going(&self) -> f32 {
        LIKENESS_WEIGHT * self.likeness + (1.0 - self.restored) + VARIED_WEIGHT * f32::from(self.was_varied)
    }
}

impl Question<'_> {
    /// The part that the fragment is most like and that the tagger least wants kept, with the chance that it is the
    /// one. Where the tagger keeps it all, the fragment is added.
    pub fn alternative(&self, fragment: &[Word], leanings: &Leanings) -> Option<(Range<usize>, f64)> {
        let (said, is_adjunct) = (keys(fragment), fragment.first()?.is(&PROSE.prepositions));
        let leaning = |at: usize| {
            let word = Some(&self.words[at]).filter(|word| !word.is(&PROSE.requests) && !word.is(&PROSE.measures))?;
            leanings.get(word.key().filter(|key| !said.contains(key))?)
        };
        let share_kept = |place: &Range<usize>| {
            let others: Vec<_> = (0..self.words.len()).filter(|at| !place.contains(at)).filter_map(leaning).collect();
            (others.iter().map(|it| it.restored).sum::<f32>() + 0.3) / (others.len() as f32 + 0.3)
        };
        let candidates = (0..self.words.len()).filter(|&at| !is_adjunct || self.adjunct_around(at).is_some());
        let best =
            candidates.filter_map(|at| Some((at, leaning(at)?))).max_by(|a, b| a.1.going().total_cmp(&b.1.going()));
        let varied = || (0..self.words.len()).filter_map(|at| Some((at, leaning(at)?))).find(|(_, it)| it.was_varied);
        let best = best.filter(|(_, own)| own.going() >= GOES_FROM);
        let Some((best, own)) = best.or_else(|| varied().filter(|_| !is_adjunct)) else {
            // One preposition twice is seldom meant.
            let same = self.words.iter().position(|word| is_adjunct && word.folded == fragment[0].folded);
            let place = same.and_then(|at| self.adjunct_around(at + 1)).unwrap_or(self.end());
            let kept = share_kept(&place);
            return (kept > 0.6).then_some((place, kept.into()));
        };

        let goes_too = |&at: &usize| {
            let is_same_name = is_name_part(&self.words[at]) && is_name_part(&self.words[best]);
            let is_same_phrase = |it: &Leaning| match own.was_varied {
                true => it.was_varied,
                false => it.restored < own.restored + 0.3 && it.restored < 0.6,
            };
            !self.is_verb(at) && !self.is_verb(best) && leaning(at).is_some_and(|it| is_same_name || is_same_phrase(it))
        };
        let (before, after) = ((0..best).rev().take_while(goes_too), (best + 1..self.words.len()).take_while(goes_too));
        let start = best - before.count();
        let place =
            self.adjunct_around(best).filter(|_| is_adjunct).map_or(start, |it| it.start)..best + 1 + after.count();
        // Much else that the tagger would drop means that this is no variation of the question.
        let kept = share_kept(&place);
        let chance = (0.45 + 0.3 * own.going()).min(0.5 + 0.5 * kept);
        (kept > 0.3 || own.likeness > CLOSELY_ALIKE || is_adjunct).then_some((place, chance.into()))
    }

    /// Whether some word of this part is close in meaning to the fragment.
    pub fn is_alike(&self, place: Range<usize>, leanings: &Leanings) -> bool {
        self.words[place].iter().filter_map(|word| leanings.get(word.key()?)).any(|it| it.likeness > CLOSELY_ALIKE)
    }

    fn adjunct_around(&self, at: usize) -> Option<Range<usize>> {
        let start = self.words.get(..at)?.iter().rposition(|word| word.is(&PROSE.prepositions))?;
        Some(start..self.phrase_end(start + 1)).filter(|range| range.contains(&at))
    }

    fn is_verb(&self, at: usize) -> bool {
        let follows_subject = at > 0 && self.words[at - 1].is_any(&["i", "you", "we"]);
        follows_subject
            || at + 1 == self.words.len() && self.words[at].is_participle()
            || self.words[at].is_any(&["cost", "costs", "take", "takes", "last", "need", "get"])
    }
}
