//! A series within one sentence: "A, B and C".

use super::Item;
use super::clauses::parts;
use crate::lexicon::PROSE;
use crate::rewrite::words::{Word, join, sentences, split};

/// A series after a colon, or one of three or more.
pub(super) fn announced(answer: &str) -> Vec<Item> {
    let words = split(answer);
    let has_colon = |sentence: &[Word]| sentence.iter().any(|word| word.text == ":");
    let found = sentences(&words).map(|sentence| (has_colon(sentence), series(sentence)));
    let is_plain = |items: &[Item]| items.len() > 2 && items.iter().all(|item| !item.text.contains(char::is_numeric));
    let found: Vec<_> = found.filter(|(has_colon, items)| *has_colon && items.len() > 1 || is_plain(items)).collect();
    found.into_iter().min_by_key(|(has_colon, _)| !has_colon).unwrap_or_default().1
}

/// The longest series, and of several the first.
pub(super) fn items(answer: &str) -> Vec<Item> {
    sentences(&split(answer)).map(series).rev().max_by_key(Vec::len).unwrap_or_default()
}

fn series(sentence: &[Word]) -> Vec<Item> {
    let is_colon = |at: usize| sentence[at].text == ":" && sentence.get(at + 1).is_some_and(|next| next.follows_space);
    let colon = (0..sentence.len()).find(|&at| is_colon(at));
    let body = &sentence[colon.map_or(0, |at| at + 1)..];
    let mut members = members(body, colon.is_some());
    let Some((first, others)) = members.split_first_mut().filter(|(_, others)| !others.is_empty()) else {
        return Vec::new();
    };
    if colon.is_none() {
        if others.iter().any(|member| member.first().is_some_and(is_subject_or_verb)) {
            return Vec::new();
        }
        *first = &first[opening_length(first, others[0])..];
    }
    members.iter().filter_map(|member| Item::described(&join(member))).collect()
}

/// The parts up to the one after the closing "and". A part that describes the one before it stays with that one.
fn members<'w, 'a>(body: &'w [Word<'a>], is_announced: bool) -> Vec<&'w [Word<'a>]> {
    let has = |mark: &str| body.iter().any(|word| word.text == mark);
    let is_joiner = |word: &Word| word.is_any(&["and", "or"]);
    let divides = |word: &Word| if has(";") { word.text == ";" } else { word.text == "," || is_joiner(word) };
    let (mut ranges, mut is_closed) = (Vec::<std::ops::Range<usize>>::new(), false);
    for part in parts(body, divides) {
        let opens = |words: &[&str]| body[part.start].is_any(words);
        let is_joined = part.start > 0 && is_joiner(&body[part.start - 1]);
        let has_later_joiner = body[part.end..].windows(2).any(|pair| pair[0].text == "," && is_joiner(&pair[1]));
        let is_compound = is_joined && has_later_joiner && body[part.start.saturating_sub(2)].text != ",";
        let describes = opens(&["which", "who", "where", "with", "at", "each"]) && !is_joined;
        let introduces = opens(&["including", "such", "like", "namely"]);
        match ranges.last_mut() {
            Some(last) if describes || is_compound => last.end = part.end,
            _ if is_closed => break,
            // What came before was only the start of the sentence.
            _ if !is_announced && !is_joined && (introduces || body[part.clone()].iter().any(is_subject_or_verb)) => {
                ranges = vec![part];
            }
            _ => {
                is_closed = is_joined && !ranges.is_empty();
                ranges.push(part.start + usize::from(opens(&["and", "or"]))..part.end);
            }
        }
    }
    let is_series = is_closed || is_announced || has(";");
    ranges.into_iter().filter(|_| is_series).map(|range| &body[range]).collect()
}

fn is_subject_or_verb(word: &Word) -> bool {
    word.is_any(&["i", "we", "you", "it", "they", "there", "he", "she"]) || word.is(&PROSE.auxiliaries)
}

/// How many words of the first member belong to the sentence and not to the series.
fn opening_length(first: &[Word], second: &[Word]) -> usize {
    let first = &first[..first.iter().position(|word| word.is_any(&["(", ","])).unwrap_or(first.len())];
    let after_last =
        |holds: &dyn Fn(&Word) -> bool| first[..first.len().saturating_sub(1)].iter().rposition(holds).map(|at| at + 1);
    let alike = second.first().filter(|word| !word.is_content);
    let is_named = second.first().is_some_and(Word::is_name) && first.last().is_some_and(Word::is_name);
    let parallel = alike.and_then(|alike| first.iter().rposition(|word| word.folded == alike.folded));
    let name = after_last(&|word| !word.is_name() && !word.has_digit()).filter(|_| is_named);
    let introduced = after_last(&|word| word.is(&PROSE.introducers) || word.is_any(&["by", "via", "in", "can"]));
    parallel.or(name).or(introduced).or_else(|| after_last(&|word| !word.is_content)).unwrap_or(0)
}
