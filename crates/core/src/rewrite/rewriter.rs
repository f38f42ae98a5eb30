//! Decides what a follow-up is, and so which rule or whether the tagger rewrites it.

use super::edit::Edit;
use super::phrases::phrases;
use super::placement::Placement;
use super::rules::{self, Fragment, Leanings, Pointed, Reply};
use super::window::{Excerpts, MOST_WORDS};
use super::words::{Word, keys, span, split};
use super::{Exchange, Rewrite, Taggings, Window};
use crate::ReferenceKind;
use crate::lexicon::PROSE;

/// How far back a chain of fragments is followed to the question that it varies.
const LONGEST_CHAIN: usize = 8;
/// Fragments further back than this are passed over, unless their form shows where they go.
const TAGGED_IN_CHAIN: usize = 2;
/// In how many of the latest questions "the second one" is spelt out for the tagger.
const SPELT_OUT: usize = 2;
/// A doubtful rewrite of an earlier question is not built on, if the question can do without it.
const DOUBTFUL_UNDER: f64 = 0.65;
const TOPIC_UP_FRONT: f64 = 0.9;

#[derive(Clone, Copy)]
pub(super) struct Rewriter<'r> {
    earlier: &'r [Exchange<'r>],
    taggings: &'r Taggings,
    /// How many turns before the user's own this one is.
    depth: usize,
}

/// What the tagger says of a query. With no answer from it, there is nothing and the confidence is 0.
#[derive(Default)]
struct Tagged {
    edits: Vec<Edit>,
    leanings: Leanings,
    confidence: f64,
}

impl<'r> Rewriter<'r> {
    pub fn new(earlier: &'r [Exchange<'r>], taggings: &'r Taggings) -> Self {
        Self { earlier, taggings, depth: 0 }
    }

    pub fn rewrite(self, query: &str) -> Result<Rewrite, Window> {
        let words = split(query);
        let Some(last) = self.earlier.last() else { return Ok(Rewrite::unchanged(query, 1.0)) };
        if let Some(reply) = Reply::of(&words, last)
            && let Some(question) = self.previous_question()?
        {
            return Ok(reply.complete(query, &question));
        }
        if rules::is_small_talk(&words) || rules::is_complete(&words, self.earlier) {
            return Ok(Rewrite::unchanged(query, 1.0));
        }
        if let Some(edits) = rules::fronted(&words, self.earlier) {
            return Ok(Rewrite::of(query, edits, TOPIC_UP_FRONT));
        }
        let this = Self { earlier: rules::resumed(&words, self.earlier).unwrap_or(self.earlier), ..self };
        match rules::point(query, &words, this.earlier) {
            Some(Pointed::PastTheEnd(asking)) => Ok(*asking),
            Some(Pointed::Items(edits, confidence)) => {
                Ok(Rewrite::of(query, this.around_items(query, &words, edits)?, confidence))
            }
            None => match Fragment::of(&words) {
                Some(fragment) => this.vary(query, &words, &fragment),
                None => this.tag(&words).map(|tagged| Rewrite::of(query, tagged.edits, tagged.confidence)),
            },
        }
    }

    /// The standalone form of what the user said last.
    fn previous_question(self) -> Result<Option<Rewrite>, Window> {
        let Some((last, earlier)) = self.earlier.split_last() else { return Ok(None) };
        if last.asked.is_empty() || self.depth == LONGEST_CHAIN {
            return Ok(None);
        }
        let rewrite = Self { earlier, depth: self.depth + 1, ..self }.rewrite(last.asked)?;
        let is_doubtful = rewrite.confidence < DOUBTFUL_UNDER && rules::stands_alone(&split(last.asked));
        Ok(Some(if is_doubtful { Rewrite::unchanged(last.asked, rewrite.confidence) } else { rewrite }))
    }

    fn vary(self, query: &str, words: &[Word], fragment: &Fragment) -> Result<Rewrite, Window> {
        let is_structured = self.earlier.last().is_some_and(|last| fragment.is_structured(last));
        if is_structured && let Some(varied) = self.previous_question()?.and_then(|it| fragment.vary(query, &it)) {
            return Ok(varied);
        }
        if self.depth >= TAGGED_IN_CHAIN
            && let Some(question) = self.previous_question()?
        {
            return Ok(question);
        }
        let Tagged { edits, mut leanings, confidence } = self.tag(words)?;
        let last = split(self.earlier.last().map_or("", |last| last.asked));
        for key in Fragment::of(&last).iter().flat_map(|fragment| fragment.words).filter_map(Word::key) {
            leanings.entry(key.to_owned()).or_default().was_varied = true;
        }
        let varied =
            self.previous_question()?.and_then(|question| fragment.vary_by_meaning(query, &question, &leanings));
        Ok(varied.unwrap_or_else(|| Rewrite::of(query, edits, confidence)))
    }

    /// What else a query needs that picks from a list: "and the third?", "does the second one work with it?".
    fn around_items(self, query: &str, words: &[Word], mut edits: Vec<Edit>) -> Result<Vec<Edit>, Window> {
        if let [own] = &edits[..]
            && let Some(text) = self.asked_again(query, own)
        {
            return Ok(vec![Edit { replaced: span(words), text, ..own.clone() }]);
        }
        // A pronoun after the item may well mean the item.
        let first = edits.iter().map(|edit| edit.replaced.start).min().unwrap_or_default();
        let is_object = |pair: &[Word]| pair[0].is(&PROSE.prepositions) && !pair[0].is_any(&["about", "of"]);
        let is_other = |pair: &[Word]| pair[1].is(&PROSE.pronouns) && (pair[1].start < first || is_object(pair));
        if words.windows(2).any(is_other) {
            edits.extend(self.tag(words)?.edits.into_iter().filter(|edit| edit.kind == ReferenceKind::Pronoun));
        }
        Ok(edits)
    }

    /// The last full question about an item, with this item in that one's place.
    fn asked_again(self, query: &str, own: &Edit) -> Option<String> {
        let is_bare = |text: &str, edit: &Edit| {
            let reduced = format!("{}item{}", &text[..edit.replaced.start], &text[edit.replaced.end..]);
            Fragment::of(&split(&reduced)).is_some_and(|fragment| fragment.words.len() == 1)
        };
        is_bare(query, own).then_some(())?;
        let pointed =
            (0..self.earlier.len()).rev().map_while(|turn| Some((self.earlier[turn].asked, self.items(turn)?)));
        let mut whole = pointed.filter_map(|(asked, edits)| Some((asked, edits.into_iter().next()?)));
        let (asked, edit) = whole.find(|(asked, edit)| !is_bare(asked, edit))?;
        Some(Rewrite::of(asked, vec![Edit { text: own.text.clone(), ..edit }], 1.0).text)
    }

    /// The items that an earlier question picked.
    fn items(self, turn: usize) -> Option<Vec<Edit>> {
        let asked = self.earlier[turn].asked;
        match rules::point(asked, &split(asked), &self.earlier[..turn])? {
            Pointed::Items(edits, _) => Some(edits),
            Pointed::PastTheEnd(_) => None,
        }
    }

    fn tag(self, query: &[Word]) -> Result<Tagged, Window> {
        let recent = self.earlier.len().saturating_sub(SPELT_OUT);
        let spell_out = |turn: usize| Rewrite::of(self.earlier[turn].asked, self.items(turn).unwrap_or_default(), 1.0);
        let spelt_out: Vec<_> = (recent..self.earlier.len()).map(spell_out).collect();
        let mut earlier = self.earlier.to_vec();
        earlier[recent..].iter_mut().zip(&spelt_out).for_each(|(exchange, asked)| exchange.asked = &asked.text);

        let excerpts = Excerpts::of(query, &earlier, if self.depth == 0 { MOST_WORDS } else { MOST_WORDS / 2 });
        let window = excerpts.window();
        let Some((_, tagging)) = self.taggings.iter().find(|(tagged, _)| *tagged == window) else { return Err(window) };
        let tagging = tagging.as_ref().filter(|tagging| tagging.words.len() == window.0.len());
        let placed = excerpts.placed();
        let Some((tagging, (&(start, seen), history))) = tagging.zip(placed.split_last()) else {
            return Ok(Tagged::default());
        };

        let mut leanings = Leanings::new();
        for (word, tags) in history.iter().flat_map(|&(at, words)| words.iter().zip(&tagging.words[at..])) {
            let leaning = leanings.entry(word.key().unwrap_or_default().to_owned()).or_default();
            (leaning.restored, leaning.likeness) = (leaning.restored.max(tags.restored), tags.likeness);
        }
        let mut phrases = phrases(history, seen, tagging);
        if let Some(subject) = rules::new_subject(self.earlier)
            && phrases.iter().any(|phrase| !keys(phrase.words).is_disjoint(&keys(&subject)))
        {
            let latest = self.earlier.last().map(|last| format!("{} {}", last.asked, last.answer)).unwrap_or_default();
            phrases.retain(|phrase| keys(phrase.words).is_subset(&keys(&split(&latest))));
        }
        let edits = Placement { query: seen, start, tagging }.edits(&phrases);
        Ok(Tagged { edits, leanings, confidence: tagging.confidence })
    }
}
