//! An earlier question, and the part of it that a fragment stands in for by its form.

use std::ops::Range;

use super::complete::{asks, pleasantry};
use super::shape::{Shape, is_name_part, is_time, shape};
use crate::lexicon::PROSE;
use crate::rewrite::words::{Word, join, keys, quote, split};

const LONGEST_QUESTION: usize = 40;

pub(super) struct Question<'a> {
    /// Without an opening pleasantry or closing marks.
    pub words: Vec<Word<'a>>,
    closing: &'a str,
}

impl<'a> Question<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let mut words = split(text);
        let end = words.iter().rposition(|word| !word.is_stop())? + 1;
        let closing = &text[words[end - 1].end()..];
        words.truncate(end);
        let is_lead_in = |at: usize| pleasantry(&words[..at]) > 0 || words[0].is_any(&["and", "also", "so"]);
        let start = (1..end.min(5)).find(|&at| asks(&words[at..]) && !asks(&words) && is_lead_in(at));
        words.drain(..start.unwrap_or(0));
        (words.len() <= LONGEST_QUESTION).then_some(Self { words, closing: closing.trim() })
    }

    pub fn text(&self) -> String {
        join(&self.words) + self.closing
    }

    pub fn end(&self) -> Range<usize> {
        self.words.len()..self.words.len()
    }

    /// The question with `new` in this place. A phrase that is added with no preposition gets one.
    pub fn with(&self, place: Range<usize>, new: &[Word]) -> String {
        let (mut before, after) = (&self.words[..place.start], &self.words[place.end..]);
        // "A master's degree" goes whole.
        if let [rest @ .., _, owns] = before
            && owns.is_any(&["'s", "'"])
            && !place.is_empty()
            && new.first().is_some_and(|first| first.is(&PROSE.determiners))
        {
            before = rest;
        }
        let is_determiner = |word: &Word| word.is(&PROSE.determiners);
        let modifiers = before.iter().rev().take_while(|word| word.is_content).count();
        let mut new = new;
        if new.len() > 1 && is_determiner(&new[0]) && place != self.end() {
            match before[..before.len() - modifiers].split_last() {
                Some((last, rest)) if modifiers == 0 && is_determiner(last) => before = rest,
                Some((last, _)) if is_determiner(last) => new = &new[1..],
                _ => {}
            }
        }
        if let Some((last, rest)) = before.split_last().filter(|_| !place.is_empty())
            && last.is(&PROSE.prepositions)
            && new.first().is_some_and(|first| first.is(&PROSE.prepositions))
        {
            before = rest;
        }
        let repeats = after.first().and_then(Word::key).is_some_and(|key| new.last().and_then(Word::key) == Some(key));
        let after = &after[usize::from(repeats)..];
        let is_linked = new.first().is_some_and(|first| first.is(&PROSE.prepositions) || first.is_any(&["if", "when"]));
        let link = if place == self.end() && !is_linked && shape(new) != Shape::Time { "for " } else { "" };
        let space = if after.first().is_some_and(|next| next.follows_space || place.is_empty()) { " " } else { "" };
        format!("{} {link}{}{space}{}{}", join(before), quote(new), join(after), self.closing).trim_start().to_owned()
    }

    /// Where the content words of `phrase` stand.
    pub fn find(&self, phrase: &[Word]) -> Option<Range<usize>> {
        let wanted = keys(phrase);
        let is_wanted = |word: &Word| word.key().is_some_and(|key| wanted.contains(key));
        let (start, last) = (self.words.iter().position(is_wanted)?, self.words.iter().rposition(is_wanted)?);
        let has_preposition = start > 0 && self.words[start - 1].folded == phrase[0].folded;
        (last - start < phrase.len()).then_some(start - usize::from(has_preposition)..last + 1)
    }

    /// The one part with the fragment's preposition, head or shape. An empty range adds the fragment.
    pub fn counterpart(&self, fragment: &[Word]) -> Option<Range<usize>> {
        if fragment.first()?.is(&PROSE.prepositions) {
            let after_own =
                |place: &Range<usize>| place.start > 0 && self.words[place.start - 1].folded == fragment[0].folded;
            return self.sharing_a_word(&fragment[1..]).filter(after_own).or_else(|| self.adjunct(fragment));
        }
        self.sharing_a_word(fragment).or_else(|| only(self.shaped(&shape(fragment))))
    }

    fn adjunct(&self, fragment: &[Word]) -> Option<Range<usize>> {
        let (preposition, own) = (&fragment[0], shape(&fragment[1..]));
        let adjuncts = (0..self.words.len()).filter(|&at| self.words[at].is(&PROSE.prepositions));
        let adjuncts: Vec<_> = adjuncts.map(|at| at..self.phrase_end(at + 1)).filter(|it| it.len() > 1).collect();
        let is_alike = |range: &Range<usize>| shape(&self.words[range.start + 1..range.end]) == own;
        let opens = |range: &Range<usize>, words: &[&str]| self.words[range.start].is_any(words);
        let is_same = |range: &Range<usize>| opens(range, &[&preposition.folded]);
        let rivals = adjuncts.iter().filter(|it| is_same(it) || is_alike(it) && !opens(it, &["of", "about", "to"]));
        let rivals: Vec<_> = rivals.cloned().collect();
        // Two plain nouns after one preposition may be alternatives or may add up, which takes meaning to tell.
        let parallel =
            rivals.iter().filter(|it| is_alike(it) && own != Shape::Common && (is_same(it) || rivals.len() == 1));
        let ends_there = |range: &Range<usize>| {
            self.words[range.start + 1..range.end]
                .iter()
                .all(|it| own != Shape::Name || !it.is_content || is_name_part(it))
        };
        match rivals.is_empty() && keys(fragment).is_disjoint(&keys(&self.words)) && self.shaped(&own).is_empty() {
            true => Some(self.end()),
            false => only(parallel.filter(|it| ends_there(it)).cloned().collect()),
        }
    }

    /// The end of the noun phrase that starts here.
    pub fn phrase_end(&self, start: usize) -> usize {
        let rest = &self.words[start..];
        let opening =
            rest.iter().take_while(|word| word.is(&PROSE.determiners) || word.is_any(&["$", "£", "€"])).count();
        let is_named = rest.get(opening).is_some_and(Word::is_name);
        let goes_on =
            |word: &&Word| if is_named { is_name_part(word) } else { word.is_content && !word.is(&PROSE.predicates) };
        start + opening + rest[opening..].iter().take_while(goes_on).count()
    }

    /// "The annual plan" stands in for "the monthly plan", and "Windows 11" for "Windows 10".
    fn sharing_a_word(&self, fragment: &[Word]) -> Option<Range<usize>> {
        let content: Vec<_> = fragment.iter().filter(|word| word.is_content).collect();
        let place = |word: &Word| self.words.iter().position(|own| own.key() == word.key());
        let [first, .., last] = content[..] else { return None };
        if let Some(head) = place(last) {
            let is_modifier = |word: &&Word| word.is_content && !word.is(&PROSE.requests);
            let start = head - self.words[..head].iter().rev().take_while(is_modifier).count();
            let is_whole = start > 0 && !self.words[start - 1].is_any(&["i", "you", "we", "to"]);
            return is_whole.then_some(start.max(head.saturating_sub(content.len() - 1))..head + 1);
        }
        let start = place(first).filter(|_| last.has_digit() || first.is_name())?;
        Some(start..start + 1 + self.words[start + 1..].iter().take_while(|word| is_name_part(word)).count())
            .filter(|range| range.len() > 1)
    }

    /// The names, times or amounts in the question.
    fn shaped(&self, wanted: &Shape) -> Vec<Range<usize>> {
        let belongs = |at: usize| {
            let (word, previous) = (&self.words[at], at.checked_sub(1).map(|before| &self.words[before]));
            match wanted {
                Shape::Common => false,
                Shape::Name => {
                    word.is_name() && !is_time(word) || word.has_digit() && previous.is_some_and(Word::is_name)
                }
                Shape::Time => shape(std::slice::from_ref(word)) == Shape::Time,
                Shape::Amount(_) => {
                    let is_unit = previous.is_some_and(Word::has_digit) && (word.is_content || word.text == "%");
                    word.has_digit() || word.is_any(&["$", "£", "€"]) || is_unit
                }
            }
        };
        let places: Vec<_> = (0..self.words.len()).filter(|&at| belongs(at)).collect();
        let runs = places.chunk_by(|one, next| one + 1 == *next).map(|run| run[0]..run[0] + run.len());
        runs.filter(|run| shape(&self.words[run.clone()]) == *wanted).collect()
    }
}

fn only<T>(mut found: Vec<T>) -> Option<T> {
    found.pop().filter(|_| found.is_empty())
}
