//! Compares rewrites with the expected ones, by the content words that each added to the query.

use std::collections::{HashMap, HashSet};

use segue::content_words;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub turns: usize,
    added: usize,
    needed: usize,
    hits: usize,
    right: usize,
    exact: usize,
    complete: usize,
    left_alone: usize,
    /// For runs of one to four words: how many the rewrites have, and how many of those were expected.
    runs: [(usize, usize); 4],
    expected_words: usize,
}

impl Score {
    pub fn of(query: &str, rewrite: &str, expected: &str) -> Self {
        let said: HashSet<_> = content_words(query).into_iter().collect();
        let new = |text| content_words(text).into_iter().filter(|word| !said.contains(word)).collect::<HashSet<_>>();
        let (added, needed) = (new(rewrite), new(expected));
        let (hits, words, expected) = (added.intersection(&needed).count(), words(rewrite), words(expected));
        Self {
            turns: 1,
            added: added.len(),
            needed: needed.len(),
            hits,
            right: (4 * hits >= added.len() + needed.len()).into(),
            exact: (added == needed).into(),
            complete: needed.is_empty().into(),
            left_alone: (needed.is_empty() && added.is_empty()).into(),
            runs: [1, 2, 3, 4].map(|length| shared_runs(&words, &expected, length)),
            expected_words: expected.len(),
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.turns += other.turns;
        self.added += other.added;
        self.needed += other.needed;
        self.hits += other.hits;
        self.right += other.right;
        self.exact += other.exact;
        self.complete += other.complete;
        self.left_alone += other.left_alone;
        self.expected_words += other.expected_words;
        self.runs.iter_mut().zip(other.runs).for_each(|(own, more)| *own = (own.0 + more.0, own.1 + more.1));
    }

    pub fn precision(&self) -> f64 {
        percent(self.hits, self.added)
    }

    pub fn recall(&self) -> f64 {
        percent(self.hits, self.needed)
    }

    pub fn f1(&self) -> f64 {
        percent(2 * self.hits, self.added + self.needed)
    }

    /// Right in substance: the turn's own F1 is at least a half.
    pub fn right(&self) -> f64 {
        percent(self.right, self.turns)
    }

    pub fn exact(&self) -> f64 {
        percent(self.exact, self.turns)
    }

    pub fn left_alone(&self) -> f64 {
        percent(self.left_alone, self.complete)
    }

    /// Corpus BLEU-4.
    pub fn bleu(&self) -> f64 {
        let precision: f64 = self.runs.iter().map(|&(all, shared)| percent(shared, all).ln() / 4.0).sum();
        let brevity = 1.0 - self.expected_words as f64 / self.runs[0].0.max(1) as f64;
        (precision + brevity.min(0.0)).exp()
    }
}

/// Where there was nothing to get wrong, all is right.
pub fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 100.0 } else { 100.0 * part as f64 / whole as f64 }
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn shared_runs(words: &[String], expected: &[String], length: usize) -> (usize, usize) {
    let (own, wanted) = (runs(words, length), runs(expected, length));
    (own.values().sum(), own.iter().map(|(run, count)| *count.min(wanted.get(run).unwrap_or(&0))).sum())
}

fn runs(words: &[String], length: usize) -> HashMap<&[String], usize> {
    let mut counts = HashMap::new();
    words.windows(length).for_each(|run| *counts.entry(run).or_default() += 1);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_added_content_words_count() {
        let mut score = Score::of("Is it safe?", "Is the raw milk safe?", "Is raw goat milk safe?");
        assert_eq!((score.precision(), score.f1(), score.right(), score.exact()), (100.0, 80.0, 100.0, 0.0));
        score.add(&Score::of("What is kefir?", "What is milk kefir?", "What is kefir?"));
        assert_eq!((score.right(), score.left_alone()), (50.0, 0.0));
    }

    #[test]
    fn bleu_is_full_for_the_same_words_and_falls_for_a_short_rewrite() {
        assert!((Score::of("a", "a b c d e", "A b c d e!").bleu() - 100.0).abs() < 1e-9);
        assert!((Score::of("a", "a b c d", "a b c d e").bleu() - 100.0 * (-0.25_f64).exp()).abs() < 1e-9);
    }
}
