//! Chooses what each unknown word stands for, or more often that it stands for nothing.

use super::Mapping;
use super::offer::{Offer, Offered};
use super::unknown::Unknown;
use crate::lexicon::singular;

/// Fitted for all-MiniLM-L6-v2 on `tests/data/meanings.toml`, for precision first.
const LEAST_SCORE: f32 = 0.58;
const LEAST_LEAD: f32 = 0.15;

/// Sentences that share most of their words are alike whatever the rest, and more so with a long noun. A word's
/// likeness to these is therefore the zero of its scores.
const UNRELATED: [&str; 4] = ["name", "size", "date", "kind"];

/// Some unknown words, and all that they could stand for.
#[derive(Debug)]
pub struct Lookup {
    pub(super) words: Vec<Unknown>,
    pub(super) offers: Vec<Offer>,
}

impl Lookup {
    /// The sentences whose vectors [`Self::mappings`] needs, each once.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for offer in &self.offers {
            let wordings = offer.options.iter().flat_map(|option| &option.wordings);
            let all = wordings.chain(self.words.iter().map(|word| &word.folded)).map(String::as_str).chain(UNRELATED);
            sentences.extend(all.map(|words| sentence(offer, words)));
        }
        sentences.sort();
        sentences.dedup();
        sentences
    }

    /// The words that plainly stand for one thing, in the order said. `vector` gives a sentence's, of length 1.
    pub fn mappings<'a>(&self, vector: impl Fn(&str) -> Option<&'a [f32]>) -> Vec<Mapping> {
        self.words.iter().filter_map(|word| self.choose(word, &vector)).collect()
    }

    fn choose<'a>(&self, word: &Unknown, vector: &impl Fn(&str) -> Option<&'a [f32]>) -> Option<Mapping> {
        let mut scored: Vec<(&Offered, f32)> = Vec::new();
        for offer in &self.offers {
            let own = vector(&sentence(offer, &word.folded))?;
            let likeness = |words: &str| vector(&sentence(offer, words)).map(|other| dot(own, other));
            let zero = UNRELATED.into_iter().map(likeness).sum::<Option<f32>>()? / UNRELATED.len() as f32;
            for option in &offer.options {
                let best = option.wordings.iter().filter_map(|words| likeness(words)).reduce(f32::max)?;
                scored.push((option, (best - zero) / (1.0 - zero)));
            }
        }
        scored.retain(|(_, score)| score.is_finite());
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let &(best, score) = scored.first()?;
        // Classes may share a field's name. Which of them is meant is for the resolver to say.
        let rival = scored.iter().find(|(other, _)| other.phrase != best.phrase).map_or(0.0, |(_, score)| *score);
        let plural = best.plural.as_ref().filter(|_| singular(&word.folded) != word.folded);
        (score >= LEAST_SCORE && score - rival >= LEAST_LEAD).then(|| Mapping {
            word: word.said.clone(),
            position: word.span.start,
            length: word.span.end - word.span.start,
            phrase: plural.unwrap_or(&best.phrase).clone(),
            score,
        })
    }
}

/// The noun settles a word's sense. At equal precision this finds about twice the synonyms that bare words do.
fn sentence(offer: &Offer, words: &str) -> String {
    format!("what is the {}'s {words}?", offer.noun)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
