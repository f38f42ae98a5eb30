//! A return to an earlier topic: "back to the boiler", "that form you mentioned", "about my first question".

use crate::lexicon::PROSE;
use crate::rewrite::Exchange;
use crate::rewrite::words::{Word, keys, opening, split};

const LONGEST_TERM: usize = 5;

/// The exchanges on the topic that the query goes back to, if it says that it does.
pub(crate) fn resumed<'e, 'a>(query: &[Word], earlier: &'e [Exchange<'a>]) -> Option<&'e [Exchange<'a>]> {
    let cue = |at: usize| opening(&query[at..], |phrase| PROSE.returns.has(phrase));
    // "And the chair, what colours...?" names its topic up front.
    let fronts = |at: usize| {
        query[at].is_any(&["and", "about"]) && query.get(at + 1).is_some_and(|it| it.is_any(&["the", "that"]))
    };
    let is_fronted = |at: usize| at == 0 && fronts(0) && query.iter().take(6).any(|word| word.is_any(&[",", ":"]));
    let at = (0..query.len()).find(|&at| cue(at) > 0 || is_fronted(at))?;
    let is_in_clause = |word: &&Word| !word.is_mark() || word.text == "-" && !word.follows_space;
    let before = query[..at].iter().rev().take_while(is_in_clause).count();
    let clause = &query[at - before..at + query[at..].iter().take_while(is_in_clause).count()];

    let is_question = |pair: &[Word]| pair[1].is(&PROSE.matters);
    let which = clause.windows(2).find(|pair| is_question(pair)).map(|pair| &pair[0]);
    let opens_topic = |exchange: &Exchange| {
        let asked = split(exchange.asked);
        !asked.iter().any(|word| word.is(&PROSE.pronouns)) && super::Fragment::of(&asked).is_none()
    };
    let topic_at = |start: usize| {
        let length = 1 + earlier[start + 1..].iter().take_while(|exchange| !opens_topic(exchange)).count();
        &earlier[start..start + length]
    };
    let starts = (0..earlier.len()).filter(|&turn| turn == 0 || opens_topic(&earlier[turn]));
    match which {
        Some(which) if which.is_any(&["first", "original", "initial"]) => starts.min().map(topic_at),
        Some(which) if which.is_any(&["previous", "earlier", "other", "last"]) => starts.rev().nth(1).map(topic_at),
        _ => {
            let named = keys(clause);
            let shared = |text: &str| keys(&split(text)).intersection(&named).count();
            let mentions = |turn: usize| 2 * shared(earlier[turn].asked) + shared(earlier[turn].answer).min(1);
            let turn = (0..earlier.len()).rev().max_by_key(|&turn| mentions(turn)).filter(|&it| mentions(it) > 0)?;
            let start = starts.rev().find(|&start| start <= turn)?;
            Some(topic_at(start))
        }
    }
}

/// What the last question asked the meaning of, if nothing earlier led to it.
/// A follow-up about that takes no words from older topics.
pub(crate) fn new_subject<'a>(earlier: &[Exchange<'a>]) -> Option<Vec<Word<'a>>> {
    let (last, before) = earlier.split_last().filter(|(last, _)| !last.answer.is_empty())?;
    let asked = split(last.asked);
    let start = opening(&asked, |phrase| PROSE.definitions.has(phrase));
    let subject: Vec<_> = asked[start..].iter().filter(|word| !word.is_mark()).cloned().collect();
    let is_term = start > 0
        && subject.len() <= LONGEST_TERM
        && subject.iter().all(|word| word.is_content || word.is_any(&["a", "an", "of"]));
    let is_mentioned = |text: &str| keys(&subject).iter().all(|key| text.to_lowercase().contains(key));
    let is_new = !before.iter().any(|exchange| is_mentioned(exchange.asked) || is_mentioned(exchange.answer));
    (is_term && is_new).then_some(subject)
}
