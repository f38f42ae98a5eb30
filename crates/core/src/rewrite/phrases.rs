//! Gathers the words that the tagger chose into phrases, each said once.

use std::collections::HashSet;

use super::window::{Tagging, Tags};
use super::words::{Word, compounds, keys};
use crate::lexicon::PROSE;

/// A word this likely is taken along where it holds a phrase or a name together.
const BINDING: f32 = 0.12;
/// Neighbours part only where each is this sure of another gap.
const SURE_OF_GAP: f32 = 0.6;

#[derive(Clone, Copy)]
pub(crate) struct Phrase<'p, 'a> {
    pub words: &'p [Word<'a>],
    pub tags: &'p [Tags],
}

/// The likeliest first. `history` is each message with its place in the window.
pub(crate) fn phrases<'p, 'a>(
    history: &[(usize, &'p [Word<'a>])],
    query: &[Word],
    tagging: &'p Tagging,
) -> Vec<Phrase<'p, 'a>> {
    let messages = history.iter().rev().map(|&(at, words)| Phrase { words, tags: &tagging.words[at..][..words.len()] });
    let mut runs: Vec<_> = messages.flat_map(Phrase::runs).collect();
    runs.sort_by(|one, other| other.weight().total_cmp(&one.weight()));

    let asks = |words: &[Word]| words.first().is_some_and(|first| first.is(&PROSE.question_words));
    let (said, mut restored, mut kept) = (keys(query), HashSet::new(), Vec::new());
    for run in runs {
        // A question has room for one "how long".
        let asks_twice = run.words.len() <= 2 && asks(run.words) && asks(query);
        let run = run.trimmed(|word| word.key().is_some_and(|key| !restored.contains(key)));
        if !keys(run.words).is_subset(&said) && !asks_twice {
            restored.extend(keys(run.words));
            kept.push(run);
        }
    }
    kept
}

impl Phrase<'_, '_> {
    /// The chosen stretches of a message.
    fn runs(self) -> Vec<Self> {
        let is_chosen = |at: usize| self.tags.get(at).is_some_and(|tags| tags.is_chosen);
        // A compound goes whole, and with a word that describes it.
        let touched = compounds(self.words).filter(|it| (it.start.saturating_sub(1)..it.end).any(is_chosen));
        let in_compounds: Vec<_> = touched.flatten().collect();
        let is_taken = |at: usize| {
            let neighbours = [at.wrapping_sub(1), at + 1];
            let continues_name = |&next: &usize| is_chosen(next) && self.words[next].is_name();
            let binds = neighbours.into_iter().all(is_chosen)
                || self.words[at].is_name() && neighbours.iter().any(continues_name);
            in_compounds.contains(&at)
                || !self.words[at].is_stop() && (is_chosen(at) || binds && self.tags[at].restored > BINDING)
        };
        let sure_gap = |at: usize| Some(likeliest(&self.tags[at].gaps)).filter(|(_, chance)| *chance > SURE_OF_GAP);
        let taken: Vec<_> = (0..self.words.len()).filter(|&at| is_taken(at)).collect();
        let together = |&one: &usize, &next: &usize| {
            next == one + 1 && sure_gap(one).zip(sure_gap(next)).is_none_or(|(one, next)| one.0 == next.0)
        };
        taken.chunk_by(together).map(|run| self.part(run[0], run[0] + run.len())).collect()
    }

    fn part(self, start: usize, end: usize) -> Self {
        Self { words: &self.words[start..end], tags: &self.tags[start..end] }
    }

    pub fn trimmed(self, kept: impl Fn(&Word) -> bool) -> Self {
        let start = self.words.iter().position(&kept).unwrap_or(0);
        self.part(start, self.words.iter().rposition(&kept).map_or(0, |last| last + 1))
    }

    /// The mean chance of its words.
    pub fn sureness(&self) -> f32 {
        self.weight() / self.words.iter().filter(|word| word.is_content).count().max(1) as f32
    }

    fn weight(&self) -> f32 {
        self.words.iter().zip(self.tags).filter(|(word, _)| word.is_content).map(|(_, tags)| tags.restored).sum()
    }

    /// The words' chances for one kind of choice, averaged by how sure the tagger is of each word.
    pub fn chances(&self, of: impl Fn(&Tags) -> &[f32]) -> Vec<f32> {
        let total: f32 = self.tags.iter().map(|tags| tags.restored).sum();
        let mut mean = vec![0.0; self.tags.first().map_or(0, |tags| of(tags).len())];
        for tags in self.tags {
            mean.iter_mut().zip(of(tags)).for_each(|(mean, chance)| *mean += chance * tags.restored / total);
        }
        mean
    }
}

/// The place of the highest chance, and that chance.
pub(crate) fn likeliest(chances: &[f32]) -> (usize, f32) {
    chances.iter().copied().enumerate().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}
