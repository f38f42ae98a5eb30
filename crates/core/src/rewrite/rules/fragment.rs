//! A fragment varies the last question: "and in Spain?", "sorry, for orders abroad".

use std::ops::Range;

use super::alternative::Leanings;
use super::complete::{asks, pleasantry};
use super::counterpart::Question;
use super::shape::{is_typed, is_value, shape};
use crate::ReferenceKind;
use crate::lexicon::PROSE;
use crate::rewrite::edit::Edit;
use crate::rewrite::words::{Word, keys, opening, span, split, trim};
use crate::rewrite::{Exchange, Rewrite};

const LONGEST: usize = 9;
const BY_FORM: f64 = 0.88;
/// Where nothing gave way to it, something that should have may have been missed.
const ADDED: f64 = 0.8;

pub(crate) struct Fragment<'w, 'a> {
    /// Without its cues.
    pub words: &'w [Word<'a>],
    /// What "not ..." takes back.
    retracted: &'w [Word<'a>],
    corrects: bool,
    is_cued: bool,
    /// "The rear one" gives only a modifier.
    is_modifier: bool,
    bytes: Range<usize>,
}

impl<'w, 'a> Fragment<'w, 'a> {
    /// A phrase with no verb, that follows a cue, has a preposition, or is a bare noun, date or amount.
    pub fn of(query: &'w [Word<'a>]) -> Option<Self> {
        let (mut rest, mut continues, mut corrects) = (query, false, false);
        loop {
            let continuation = opening(rest, |phrase| PROSE.continuations.has(phrase));
            // "It's" leads up to a correction only once something has shown that there is one.
            let takes_back = corrects
                || rest.windows(2).any(|pair| pair[1].folded == "not" && (pair[0].is_content || pair[0].is_mark()));
            let leads = |phrase: &str| PROSE.corrections.has(phrase) || takes_back && PROSE.answer_openers.has(phrase);
            let correction = opening(rest, leads);
            let is_mark = rest.first()?.is_mark() && !rest[0].is_any(&["$", "£", "€"]);
            // "Good" alone is a pleasantry, and in "good hotels" it is not.
            let is_apart = |&length: &usize| rest.get(length).is_some_and(|next| !next.is_content);
            let aside = Some(pleasantry(rest)).filter(is_apart).unwrap_or(0).max(is_mark.into());
            (continues, corrects) = (continues || continuation > 0, corrects || correction > 0);
            match continuation.max(correction).max(aside) {
                0 => break,
                length => rest = &rest[length..],
            }
        }
        let (words, retracted) = parted(without_closers(rest));
        let (words, is_modifier) = match without_closers(words) {
            [words @ .., one] if one.is_any(&["one", "ones"]) => (words, true),
            [words @ .., how, much] if how.folded == "how" && much.is_any(&["much", "many", "long"]) => (words, false),
            words => (words, false),
        };
        let is_clausal = |word: &Word| {
            let is_pointer =
                word.is(&PROSE.pronouns) || word.is_any(&["that", "those", "these", "there", "one", "ones"]);
            is_pointer || word.is(&PROSE.auxiliaries) || word.is(&PROSE.question_words) || word.is_stop()
        };
        let corrects = corrects || !retracted.is_empty();
        let is_bare = words.len() <= 2 && words.iter().all(|word| word.is_content) && query.last()?.text == "?";
        let is_cued = continues || corrects || words.first()?.is(&PROSE.prepositions);
        let is_phrase = words.len() <= LONGEST && !asks(words) && !words.iter().any(is_clausal);
        let is_fragment =
            is_phrase && (is_cued || is_bare || is_value(words)) && words.iter().any(|word| word.is_content);
        is_fragment.then(|| Self { words, retracted, corrects, is_cued, is_modifier, bytes: span(query) })
    }

    /// A noun and no more, which could as well open a conversation.
    pub fn is_bare(&self) -> bool {
        !self.is_cued && !is_value(self.words)
    }

    /// Whether its form alone may show where it goes.
    pub fn is_structured(&self, last: &Exchange) -> bool {
        let shares_word = !keys(&split(last.asked)).is_disjoint(&keys(self.words));
        self.words[0].is(&PROSE.prepositions) || is_typed(self.words) || shares_word || !self.retracted.is_empty()
    }

    /// The earlier question with this in the place of the part that has its form, or added to it.
    pub fn vary(&self, query: &str, earlier: &Rewrite) -> Option<Rewrite> {
        let last = split(&earlier.original);
        let varied = Fragment::of(&last).and_then(|last| self.like(last.words)).unwrap_or_default();
        let question = Question::of(&earlier.text)?;
        let place = question.find(self.retracted).or_else(|| question.find(varied));
        let place = place.or_else(|| question.counterpart(self.words))?;
        let is_sure = self.is_cued || !place.is_empty();
        let chance = if place.is_empty() { ADDED } else { BY_FORM };
        is_sure.then(|| Rewrite::of(query, vec![self.edit(&question, place)], chance * earlier.footing()))
    }

    /// The same where it takes the meaning of words to find that part.
    pub fn vary_by_meaning(&self, query: &str, earlier: &Rewrite, leanings: &Leanings) -> Option<Rewrite> {
        let question = Question::of(&earlier.text)?;
        let (place, chance) = question.alternative(self.words, leanings)?;
        // With no cue, "symptoms?" asks something new, and only "bishop?" after "knight" varies the question.
        if !self.is_cued && !question.is_alike(place.clone(), leanings) {
            return None;
        }
        let is_bare_addition = place.is_empty() && self.is_modifier;
        let confidence = chance.clamp(0.5, BY_FORM) * earlier.footing();
        (!is_bare_addition).then(|| Rewrite::of(query, vec![self.edit(&question, place)], confidence))
    }

    /// The part of the fragment before that this one repeats the form of: "in Peru", and then "Chile".
    fn like<'o, 'b>(&self, other: &'o [Word<'b>]) -> Option<&'o [Word<'b>]> {
        let [own_link, other_link] = [self.words[0].is(&PROSE.prepositions), other[0].is(&PROSE.prepositions)];
        let is_alike = is_typed(self.words) && shape(self.words) == shape(other) && (other_link || !own_link);
        is_alike.then(|| &other[usize::from(other_link && !own_link)..])
    }

    fn edit(&self, question: &Question, place: Range<usize>) -> Edit {
        let rule = if self.corrects { "correction" } else { "parallel-ellipsis" };
        let text = question.with(place, self.words);
        Edit { meaning: question.text(), ..Edit::replacing(self.bytes.clone(), text, ReferenceKind::Implicit, rule) }
    }
}

pub(super) fn without_closers<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let end = words.iter().rposition(|word| !word.is_mark() || word.is_any(&["%", ")", "\""])).map_or(0, |at| at + 1);
    let closes = |&at: &usize| opening(&words[at..end], |phrase| PROSE.closers.has(phrase)) == end - at;
    (1..end).find(closes).map_or(&words[..end], |at| without_closers(&words[..at]))
}

/// "B, not A", "B instead of A" and "not A, B" all give B and A.
fn parted<'w, 'a>(words: &'w [Word<'a>]) -> (&'w [Word<'a>], &'w [Word<'a>]) {
    let tidy = |part| trim(part, |word| !word.is_any(&[",", "-", ".", "but", "i", "meant", "mean", "of", "than"]));
    match words.iter().position(|word| word.is_any(&["not", "instead", "rather"])) {
        Some(0) => match words.iter().position(|word| word.is_any(&[",", "-", ".", "but"])) {
            Some(comma) => (tidy(&words[comma..]), tidy(&words[1..comma])),
            None => (&[], &[]),
        },
        Some(not) => (tidy(&words[..not]), tidy(&words[not + 1..])),
        None => (words, &[]),
    }
}
