//! Applies every rule to every run of neighbouring phrases, until no more can be made.

use super::Lineage;
use super::rules::{Gap, RULES};
use crate::lexicon::Role;
use crate::rank::Feature;
use crate::tag::{Context, Mention};
use crate::term::Term;

/// Bounds the work on contrived input. Ordinary sentences stay far below these.
const MOST_PHRASES_PER_END: usize = 48;
const LONGEST_GAP: usize = 6;

/// The phrases, by the index of the token after their last.
pub(super) struct Chart(pub Vec<Vec<Mention>>);

/// A phrase to the left of another, and the glue between them.
#[derive(Clone, Copy)]
struct Neighbour<'a> {
    phrase: &'a Mention,
    gap: Gap,
    gap_score: f32,
}

pub(super) fn compose(length: usize, mentions: Vec<Mention>, context: Context) -> Chart {
    let mut pending = vec![Vec::new(); length + 1];
    mentions.into_iter().for_each(|mention| pending[mention.end].push(mention));
    let mut chart = Chart(Vec::new());
    for mut pending in pending {
        let mut done: Vec<Mention> = Vec::new();
        // Short phrases go first, so that each is at its best score before a longer one is built on it.
        let next = |pending: &[Mention]| {
            (0..pending.len()).max_by(|&a, &b| {
                pending[a].start.cmp(&pending[b].start).then(pending[a].score.total_cmp(&pending[b].score))
            })
        };
        while let Some(index) = next(&pending).filter(|_| done.len() < MOST_PHRASES_PER_END) {
            let mut phrase = pending.remove(index);
            phrase.lineage.slot = done.len() as u16;
            if !done.iter().any(|known| known.start == phrase.start && known.term == phrase.term) {
                chart.extend(&phrase, context, &mut pending);
                done.push(phrase);
            }
        }
        chart.0.push(done);
    }
    chart
}

impl Chart {
    /// Makes every phrase that ends with `last`.
    fn extend(&self, last: &Mention, context: Context, made: &mut Vec<Mention>) {
        for middle in self.neighbours(last.start) {
            apply(&[middle], last, context, made);
            // Every rule of three has a small word in the middle or at one end.
            let has_word =
                |phrase: &Mention| matches!(phrase.term, Term::Word(_) | Term::BoundBefore(_) | Term::Statistic(_));
            for first in self.neighbours(middle.phrase.start) {
                if has_word(first.phrase) || has_word(middle.phrase) || has_word(last) {
                    apply(&[first, middle], last, context, made);
                }
            }
        }
    }

    fn neighbours(&self, mut end: usize) -> Vec<Neighbour<'_>> {
        let (mut found, mut gap, mut gap_score) = (Vec::new(), Gap::None, 0.0);
        for _ in 0..=LONGEST_GAP {
            found.extend(self.0[end].iter().map(|phrase| Neighbour { phrase, gap, gap_score }));
            // The "check" of "paid by check" is a value, and so is not looked past.
            let is_value = |word: &Mention| {
                let names = |other: &Mention| other.term.criterion().is_some_and(|said| said.values().is_some());
                self.0[end].iter().any(|other| other.start == word.start && other.score > word.score && names(other))
            };
            let is_glue =
                |phrase: &&Mention| matches!(phrase.term, Term::Word(roles) if roles.is_glue()) && !is_value(phrase);
            let Some(glue) = self.0[end].iter().filter(is_glue).min_by_key(|glue| glue.start) else { break };
            gap = gap.max(if glue.term.plays_any(&[Role::The, Role::A]) { Gap::Articles } else { Gap::Glue });
            gap_score += glue.score + Feature::SkippedWord.weight();
            end = glue.start;
        }
        found
    }
}

fn apply(before: &[Neighbour], last: &Mention, context: Context, made: &mut Vec<Mention>) {
    let mut terms = [&last.term; 3];
    terms.iter_mut().zip(before).for_each(|(term, neighbour)| *term = &neighbour.phrase.term);
    let terms = &terms[..=before.len()];
    let gap = before.iter().map(|neighbour| neighbour.gap).max().unwrap_or(Gap::None);
    let parts = last.score + before.iter().map(|one| one.phrase.score + one.gap_score).sum::<f32>();
    for rule in RULES.iter().filter(|rule| rule.arity == terms.len() && gap <= rule.gap) {
        if let Some(term) = (rule.compose)(terms, context) {
            let score = parts + rule.bond.weight() * before.len() as f32;
            let lineage = Lineage::of(before.iter().map(|one| one.phrase).chain([last]));
            made.push(Mention { start: before[0].phrase.start, end: last.end, term, score, lineage });
        }
    }
}
