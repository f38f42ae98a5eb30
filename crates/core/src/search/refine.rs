//! Better wordings of a question, drawn from the documents themselves.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::judge::JUDGED;
use super::terms::{Keyword, aspects, keywords, spelt_out, terms, words};
use super::{Attempt, Frequencies, Hit, Strategy, Wording};
use crate::fold;
use crate::lexicon::{is_english, other_wordings};
use crate::rewrite::words::{join, sentences, split};

/// A long question has few missing words that matter, and each costs lookups.
const MOST_MENDED: usize = 6;
const LONGEST_PHRASE: usize = 4;
const SHORTEST_MISSPELT: usize = 4;
const FEEDBACK_WORDS: usize = 3;

/// What must be looked up in the index before a question can be reworded.
#[derive(Debug, Default)]
pub struct Leads {
    pub terms: Vec<String>,
    pub misspelt: Vec<String>,
}

/// What the index says of some [`Leads`].
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub frequencies: Frequencies,
    /// For a misspelt word, the documents' closest.
    pub spellings: HashMap<String, String>,
}

/// A part of the question, and what might be said in its place.
struct Gap {
    bytes: Range<usize>,
    wordings: Vec<String>,
    /// They are the thesaurus's, and may be of another sense of the word.
    is_loose: bool,
}

impl Attempt {
    pub(super) fn leads(&self) -> Leads {
        let wordings =
            self.missing().into_iter().flat_map(|word| self.in_other_words(&word)).flat_map(|gap| gap.wordings);
        let misspelt = self.missing().into_iter().filter(|word| self.is_misspelt(word)).map(|word| word.folded);
        Leads { terms: wordings.flat_map(|wording| terms(&wording)).collect(), misspelt: misspelt.collect() }
    }

    /// The question with every missing word mended by its likeliest wording, then by its next, and so on.
    pub(super) fn rewordings(&self, vocabulary: &Vocabulary) -> Vec<Wording> {
        let near = LazyCell::new(|| self.hits.iter().map(|hit| terms(&hit.passage.in_context())).collect::<Vec<_>>());
        let mut gaps: Vec<Gap> = Vec::new();
        for word in self.missing() {
            let own = |wording: String| Gap { bytes: word.bytes.clone(), wordings: vec![wording], is_loose: false };
            let known = self.in_other_words(&word).into_iter().map(|mut gap| {
                gap.wordings.retain(|it| {
                    !aspects(it).is_empty() && terms(it).iter().all(|term| vocabulary.frequencies.knows(term))
                });
                // Of a word's senses, the right one is likely in the passages that came close.
                gap.wordings.sort_by_cached_key(|it| {
                    near.iter().position(|held| terms(it).is_subset(held)).unwrap_or(near.len())
                });
                gap
            });
            let corrected = vocabulary.spellings.get(&word.folded).cloned().map(own);
            let mut found = self.long_form(&word).map(own).into_iter().chain(known).chain(corrected);
            let is_free = |gap: &Gap| gaps.last().is_none_or(|last| last.bytes.end <= gap.bytes.start);
            gaps.extend(found.find(|gap| !gap.wordings.is_empty() && is_free(gap) && !self.halves_a_name(gap, &gaps)));
        }
        let reworded = |choice: usize| {
            let (mut question, mut substitutes) = (self.wording.question.clone(), Vec::new());
            for gap in gaps.iter().rev() {
                let substitute = &gap.wordings[choice.min(gap.wordings.len() - 1)];
                question.replace_range(gap.bytes.clone(), substitute);
                let is_own = terms(&self.wording.question[gap.bytes.clone()]).is_disjoint(&self.borrowed);
                substitutes.extend((is_own && gap.is_loose).then(|| substitute.clone()));
            }
            Wording { substitutes, ..Wording::new(question, Strategy::Vocabulary, self.wording.form) }
        };
        (0..gaps.iter().map(|gap| gap.wordings.len()).max().unwrap_or(0)).map(reworded).collect()
    }

    /// With an acronym's long form, where one passage gives both and another has the long form as its heading.
    pub(super) fn unabbreviated(&self) -> Option<Wording> {
        let mut question = self.wording.question.clone();
        let defined = |word: Keyword| {
            let long = self.long_form(&word)?;
            let definition = fold(&format!("{long} ({})", word.folded));
            self.hits.iter().any(|hit| fold(&hit.passage.text).contains(&definition)).then_some((word.bytes, long))
        };
        let (bytes, long) = aspects(&question).into_iter().find_map(defined)?;
        question.replace_range(bytes, &long);
        Some(Wording::new(question, Strategy::Vocabulary, self.wording.form))
    }

    /// Whether a sentence of the best passage, with its headings, says this of what the rest of the question names.
    pub(super) fn deals_with(&self, said: &str) -> bool {
        let ways = |word: Keyword| {
            let phrases = [word.folded.clone(), format!("{} {}", word.folded, word.link().unwrap_or_default())];
            let others: Vec<_> = phrases.iter().flat_map(|phrase| other_wordings(phrase)).flat_map(aspects).collect();
            others.into_iter().chain([word]).map(|word| word.term)
        };
        let own: HashSet<_> = aspects(said).into_iter().flat_map(ways).collect();
        let subject: HashSet<_> = aspects(&self.wording.question).into_iter().map(|word| word.term).collect();
        let subject = &subject - &own;
        self.hits.first().is_some_and(|Hit { passage, .. }| {
            let (trail, words) = (passage.trail(), split(&passage.text));
            let mut held = sentences(&words).map(|sentence| terms(&format!("{trail} {}", join(sentence))));
            held.any(|held| !held.is_disjoint(&own) && !held.is_disjoint(&subject))
        })
    }

    /// Adds the words that several of the best passages have in their headings.
    pub(super) fn with_feedback(&self) -> Option<Wording> {
        let asked = terms(&self.wording.question);
        let above: Vec<_> = self.hits.iter().take(JUDGED).flat_map(|hit| aspects(&hit.passage.trail())).collect();
        let is_shared = |&(at, word): &(usize, &Keyword)| {
            let mut same = above.iter().enumerate().filter(|(_, other)| other.term == word.term);
            !asked.contains(&word.term) && same.next().is_some_and(|(first, _)| first == at) && same.next().is_some()
        };
        let shared = above.iter().enumerate().filter(is_shared).map(|(_, word)| word.folded.clone());
        let additions: Vec<_> = shared.take(FEEDBACK_WORDS).collect();
        (!additions.is_empty()).then(|| Wording {
            additions,
            ..Wording::new(&self.wording.question, Strategy::Feedback, self.wording.form)
        })
    }

    /// Whether the best passages have at least one of the wording's substitutes, with its words together.
    pub(super) fn has_substitutes(&self) -> bool {
        let in_order = |text: &str| keywords(text).map(|word| word.term).collect::<Vec<_>>();
        let held: Vec<_> = self.hits.iter().take(JUDGED).map(|hit| in_order(&hit.passage.in_context())).collect();
        let is_held = |phrase: Vec<String>| {
            held.iter()
                .any(|held| held.windows(phrase.len().max(1)).any(|run| phrase.iter().all(|term| run.contains(term))))
        };
        self.wording.substitutes.is_empty() || self.wording.substitutes.iter().map(|it| in_order(it)).any(is_held)
    }

    /// Once there is an answer, only words that the documents never use are worth another try.
    fn missing(&self) -> Vec<Keyword> {
        let question = &self.wording.question;
        let is_missing =
            |word: &Keyword| self.verdict.missing_aspects.iter().any(|it| *it == question[word.bytes.clone()]);
        let matters = |word: &Keyword| !self.verdict.answers() || !self.frequencies.knows(&word.term);
        keywords(question).filter(is_missing).filter(matters).take(MOST_MENDED).collect()
    }

    /// A "TV licence" is no kind of permit that the documents know, if they have never heard of a TV.
    fn halves_a_name(&self, gap: &Gap, mended: &[Gap]) -> bool {
        let is_unmended = |word: &Keyword| mended.iter().all(|gap| !gap.bytes.contains(&word.bytes.start));
        let mut unknown =
            aspects(&self.wording.question).into_iter().filter(|word| !self.frequencies.knows(&word.term));
        gap.is_loose && unknown.any(|word| word.bytes.end + 1 == gap.bytes.start && is_unmended(&word))
    }

    fn is_misspelt(&self, word: &Keyword) -> bool {
        let is_word = word.folded.len() >= SHORTEST_MISSPELT && word.folded.chars().all(char::is_alphabetic);
        is_word && !self.frequencies.knows(&word.term) && !is_english(&word.folded)
    }

    /// What an acronym stands for in the headings of the passages found.
    fn long_form(&self, word: &Keyword) -> Option<String> {
        self.hits.iter().filter(|_| word.may_be_acronym()).find_map(|hit| {
            let trail = hit.passage.trail();
            spelt_out(&trail)
                .into_iter()
                .find(|(initials, _)| *initials == word.folded)
                .map(|(_, long)| long.to_lowercase())
        })
    }

    /// The phrases of the thesaurus that hold the word, the longest first.
    fn in_other_words(&self, word: &Keyword) -> Vec<Gap> {
        let question = &self.wording.question;
        let all: Vec<_> = words(question).collect();
        let phrases = (1..=LONGEST_PHRASE).rev().flat_map(|length| all.windows(length));
        let spans = phrases.map(|phrase| phrase[0].start..phrase[phrase.len() - 1].end);
        let gap = |bytes: Range<usize>| {
            let wordings = other_wordings(&fold(&question[bytes.clone()])).into_iter().map(str::to_owned).collect();
            Gap { bytes, wordings, is_loose: true }
        };
        spans.filter(|span| span.contains(&word.bytes.start)).map(gap).collect()
    }
}
