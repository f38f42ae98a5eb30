//! A question that names its topic up front: "back to the boiler, is it noisy?", "what about Peru, is it safe?".

use super::complete::{asks, is_small_talk};
use crate::ReferenceKind;
use crate::lexicon::PROSE;
use crate::rewrite::Exchange;
use crate::rewrite::edit::Edit;
use crate::rewrite::words::{Word, keys, opening, quote, span, split};

const LONGEST_LEAD: usize = 6;
const LONGEST_TOPIC: usize = 5;
const RULE: &str = "topic-up-front";

/// The edits that put the topic in the pronoun's place, and drop the words that led up to the question.
pub(crate) fn fronted(query: &[Word], earlier: &[Exchange]) -> Option<Vec<Edit>> {
    let is_cue = |phrase: &str| PROSE.returns.has(phrase) || PROSE.turnings.has(phrase);
    let start = (0..query.len().min(LONGEST_LEAD)).find_map(|at| {
        let is_aside =
            is_small_talk(&query[..at]) || query[..at].iter().all(|word| !word.is_content || word.is(&PROSE.asides));
        Some(at + opening(&query[at..], is_cue)).filter(|&end| end > at && is_aside)
    })?;
    let length = query[start..].iter().position(Word::is_mark)?;
    let (topic, rest) = query[start..].split_at(length);
    let recalled = (1..topic.len()).find(|&at| opening(&topic[at..], |phrase| PROSE.recalls.has(phrase)) > 0);
    let topic = &topic[..recalled.unwrap_or(topic.len())];
    let question = &rest[rest.iter().position(|word| !word.is_mark())?..];
    let is_named = |word: &Word| word.is_content && !word.is(&PROSE.items) && !word.is(&PROSE.matters);
    let is_phrase = |word: &Word| is_named(word) || word.is_any(&["the", "a", "an", "my", "our", "that", "of", "'s"]);
    let is_topic = topic.len() <= LONGEST_TOPIC && topic.last().is_some_and(is_named) && topic.iter().all(is_phrase);
    let is_pronoun = |at: &usize| {
        let ends_clause = question.get(at + 1).is_none_or(Word::is_mark);
        question[*at].is(&PROSE.pronouns) || question[*at].folded == "that" && ends_clause
    };
    let at = (0..question.len())
        .find(is_pronoun)
        .filter(|_| is_topic && (asks(question) || question.iter().any(|word| word.text == "?")))?;
    if question.get(at + 1).is_some_and(|next| next.folded.starts_with('\'')) {
        return None;
    }

    let (name, pronoun) = (in_full(topic, earlier), &question[at..=at]);
    let text = if pronoun[0].is(&PROSE.possessives) { format!("{name}'s") } else { name.clone() };
    let lead = Edit::replacing(span(query).start..question[0].start, String::new(), ReferenceKind::Anaphoric, RULE);
    let pointing = Edit::replacing(span(pronoun), text, ReferenceKind::Pronoun, RULE);
    Some(vec![Edit { referring: span(topic), meaning: name.clone(), ..lead }, Edit { meaning: name, ..pointing }])
}

/// The topic as an earlier question named it: "the combi boiler" for "the boiler". If only an answer has its words, it
/// describes the name in that answer's question: "Etna" for "the volcano".
fn in_full(topic: &[Word], earlier: &[Exchange]) -> String {
    let (said, is_definite) = (keys(topic), topic[0].is(&PROSE.determiners));
    let is_noun = |word: &Word| word.is_content && !word.is(&PROSE.requests) && !word.is(&PROSE.predicates);
    let named = earlier.iter().find_map(|exchange| {
        let asked = split(exchange.asked);
        let mut runs = asked.chunk_by(|one, next| is_noun(one) && is_noun(next));
        let run = runs.find(|run| said.is_subset(&keys(run)))?;
        // After "I" or "to", the run opens with a verb.
        let before = asked.iter().rfind(|word| word.start < run[0].start);
        let has_verb = before.is_none_or(|word| word.is_any(&["i", "you", "we", "to"])) && !run[0].is_name();
        let run = &run[usize::from(has_verb && run[0].key().is_none_or(|key| !said.contains(key)))..];
        let is_said = |word: &Word| word.key().is_some_and(|key| said.contains(key));
        let (first, last) = (run.iter().position(is_said)?, run.iter().rposition(is_said)?);
        let is_compound = run.get(last + 1).is_some_and(Word::is_plural) && !run[last].is_plural();
        let whole = &run[first.saturating_sub(1)..=last + usize::from(is_compound)];
        Some(format!("{}{}", if is_definite && !whole[0].is_name() { "the " } else { "" }, quote(whole)))
    });
    let described = || {
        let is_in = |text: &str| said.iter().all(|key| text.to_lowercase().contains(key));
        let asked = split(earlier.iter().find(|exchange| is_definite && is_in(exchange.answer))?.asked);
        let mut runs = asked.chunk_by(|one, next| is_noun(one) && is_noun(next)).filter(|run| is_noun(&run[0]));
        runs.next().filter(|_| runs.next().is_none()).map(quote)
    };
    named.or_else(described).unwrap_or_else(|| quote(topic))
}
