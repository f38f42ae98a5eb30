//! Turns that plainly need nothing: small talk, and questions that name their own subject.

use crate::lexicon::{GRAMMAR, PROSE, Role, Roles, spelt_out};
use crate::rewrite::Exchange;
use crate::rewrite::words::{Word, keys, opening, sentences, split, trim};

/// How many words the pleasantry at the start has, or 0.
pub(crate) fn pleasantry(words: &[Word]) -> usize {
    let is_pleasant = |roles: Roles| Roles::SMALL_TALK.into_iter().chain([Role::Yes, Role::No]).any(|it| roles.has(it));
    opening(words, |phrase| {
        if PROSE.remarks.has(phrase) {
            return true;
        }
        let phrase = phrase.replace("'s", "is").replace("'ll", "will").replace("'m", "am").replace("'re", "are");
        GRAMMAR.roles(spelt_out(&phrase).unwrap_or(&phrase)).is_some_and(is_pleasant)
    })
}

pub(crate) fn is_small_talk(words: &[Word]) -> bool {
    let (mut at, mut is_pleasant) = (0, false);
    while let Some(word) = words.get(at) {
        let length = pleasantry(&words[at..]);
        is_pleasant |= length > 0;
        if length == 0 && !word.is_mark() && !word.is(&PROSE.fillers) {
            return thanks_and_asks_nothing(words);
        }
        at += length.max(1);
    }
    let has_words = words.iter().any(|word| !word.is_mark());
    // "Is that good?" is made of the same words as "that is good".
    !has_words || is_pleasant && !sentences(words).any(|it| it[0].is(&PROSE.auxiliaries) && pleasantry(it) == 0)
}

/// "Thanks, that fixed it."
fn thanks_and_asks_nothing(words: &[Word]) -> bool {
    let is_thanks =
        |phrase: &str| GRAMMAR.roles(phrase).is_some_and(|it| it.has(Role::Thanks) || it.has(Role::Farewell));
    let mut clauses = words.split(|word| word.is_mark() || word.is_any(&["and", "but", "also", "now"]));
    let is_remark = |clause: &[Word]| {
        let mut rest = clause;
        while let length @ 1.. = pleasantry(rest) {
            rest = &rest[length..];
        }
        let opens = rest.first().is_none_or(|word| word.is_any(&["that", "this", "i", "you", "for", "very", "all"]));
        let wants = |word: &Word| {
            word.is(&PROSE.requests) && word.folded != "help"
                || word.is_any(&["need", "want", "wonder", "know", "still", "meant"])
        };
        opens && rest.len() < 9 && !rest.iter().any(wants)
    };
    words.len() < 20
        && words.iter().all(|word| !word.is_any(&["?", "but", "not"]))
        && (0..words.len()).any(|at| opening(&words[at..], is_thanks) > 0)
        && clauses.all(is_remark)
}

/// Whether the words open as a question or a request does.
pub(crate) fn asks(words: &[Word]) -> bool {
    let opens = |word: &Word| word.is(&PROSE.question_words) || word.is(&PROSE.auxiliaries) || word.is(&PROSE.requests);
    words.first().is_some_and(opens)
}

/// A question for the meaning of a new term, or one that says again all that the conversation has been about.
pub(crate) fn is_complete(words: &[Word], earlier: &[Exchange]) -> bool {
    let words = trim(words, |word| !word.is_mark());
    let refers = |word: &Word| {
        word.is(&PROSE.pronouns) || word.is(&PROSE.demonstratives) || word.is_any(&["one", "ones", "other", "about"])
    };
    if !asks(words) || words.iter().any(refers) || (0..words.len()).any(|at| super::is_pointer(words, at)) {
        return false;
    }
    let said = keys(words);
    let is_new = |text: &str| {
        let text = text.to_lowercase();
        said.iter().all(|key| !text.contains(key))
    };
    let is_repeated = |exchange: &Exchange| {
        let asked = split(exchange.asked);
        !keys(&asked).is_empty() && keys(&asked).is_subset(&said) && exchange.answer.is_empty()
    };
    defines(words) && earlier.iter().rev().take(3).all(|exchange| is_new(exchange.asked) && is_new(exchange.answer))
        || earlier.iter().all(is_repeated)
}

/// "Who was Ada Lovelace?"
fn defines(words: &[Word]) -> bool {
    let [what, is, name @ ..] = words else { return false };
    what.is_any(&["what", "who"]) && is.is(&PROSE.auxiliaries) && name.len() > 1 && name.iter().all(Word::is_name)
}

/// With nothing before it, a text stands alone if it names something before it points at anything.
pub(crate) fn stands_alone(words: &[Word]) -> bool {
    let is_dummy = |at: usize| {
        words[at].folded == "it"
            && words[at + 1..].iter().skip(1).take(4).any(|word| word.is_any(&["to", "that", "if"]))
    };
    let points = |at: usize| {
        let is_pronoun = words[at].is(&PROSE.pronouns) && !is_dummy(at);
        is_pronoun || words[at].is_any(&["ones", "those", "these", "that", "this"]) || super::is_pointer(words, at)
    };
    let names = |word: &&Word| word.is_content && !word.is(&PROSE.requests) && !GRAMMAR.is_closed(&word.folded);
    match (0..words.len()).find(|&at| points(at)) {
        Some(first) => words[..first].iter().any(|word| names(&word)) && words.iter().filter(names).count() > 1,
        None => {
            super::Fragment::of(words).is_none_or(|fragment| fragment.is_bare())
                && words.iter().any(|word| names(&word))
        }
    }
}
