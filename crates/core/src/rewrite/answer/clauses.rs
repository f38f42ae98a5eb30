//! Items that each have a clause and a quantity: "Standard takes five days, and Express takes two".

use std::ops::Range;

use super::{Item, quantities, quantity};
use crate::lexicon::PROSE;
use crate::rewrite::words::{Word, join, sentences, split};

pub(super) fn items(answer: &str) -> Vec<Item> {
    let words = split(answer);
    let mut items: Vec<Item> = Vec::new();
    for sentence in sentences(&words) {
        let divides = |word: &Word| word.is_any(&[",", ";", ":"]) || word.is(&PROSE.contrasts);
        // A name may come a clause before its quantity: "the Lite, which costs $4".
        let mut waiting = None;
        for clause in parts(sentence, divides).into_iter().map(|part| &sentence[part]) {
            let (text, is_measured) = (join(clause), !quantities(clause).is_empty());
            match (subject(clause), is_measured) {
                (Some(item), true) => items.push(item),
                (Some(item), false) => waiting = Some(item),
                (None, true) => match (waiting.take(), items.last_mut()) {
                    (Some(item), _) => items.push(Item { text, ..item }),
                    (None, Some(last)) => last.text = format!("{}, {text}", last.text),
                    (None, None) => {}
                },
                (None, false) => {}
            }
        }
    }
    items
}

/// What a clause is about, unless it goes on about the one before.
fn subject(clause: &[Word]) -> Option<Item> {
    let text = join(clause);
    let figure = (0..clause.len()).find(|&at| quantity::opens(&clause[at..]));
    let first = clause.first()?;
    let is_article = first.is_any(&["the", "a", "an", "our"]);
    let has_subject = (first.is_content || is_article) && !first.is(&PROSE.predicates) && figure != Some(0);
    if has_subject {
        let name = Item::described(&text)?.name;
        let length = figure.filter(|&at| at > 1 || !is_article).filter(|&at| name.contains(&join(&clause[at..=at])));
        let before_figure = length.filter(|&at| clause[at].is_mark() || quantities(&clause[at..=at]).is_empty());
        return before_figure.map_or(Some(Item { name, text: text.clone() }), |at| Item::named(&clause[..at], &text));
    }
    // "£9 for adults", "two hours by train".
    let owner = (figure.unwrap_or(0)..clause.len()).find(|&at| clause[at].is_any(&["for", "by", "with", "on", "via"]));
    let offered = clause.iter().rposition(|word| word.is(&PROSE.introducers)).map(|at| at + 1).filter(|&at| {
        let is_thing = |next: &Word| next.is_any(&["the", "a", "an"]) || next.is_name();
        clause.get(at).is_some_and(is_thing) || figure == Some(at) && names_by_figure(&clause[at..])
    });
    let start = offered.or(owner.map(|at| at + 1)).or(figure.filter(|&at| at == 0 && names_by_figure(clause)))?;
    Item::described(&join(&clause[start..])).map(|item| Item { text, ..item })
}

/// "2 TB drives" names things. "$4 a month" and "five days" do not.
fn names_by_figure(words: &[Word]) -> bool {
    quantities(words).first().is_some_and(|first| !["money", "time"].contains(&first.dimension.as_str()))
}

/// The stretches between dividers. What is in brackets is not divided, and nor is 1,200 or 9:30.
pub(super) fn parts(words: &[Word], divides: impl Fn(&Word) -> bool) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, word) in words.iter().enumerate() {
        depth = (depth + usize::from(word.text == "(")).saturating_sub(usize::from(word.text == ")"));
        let is_in_number = words.get(at + 1).is_some_and(|next| !next.follows_space && next.has_digit());
        if depth == 0 && !is_in_number && divides(word) {
            parts.push(start..at);
            start = at + 1;
        }
    }
    parts.push(start..words.len());
    parts.retain(|part| !part.is_empty());
    parts
}
