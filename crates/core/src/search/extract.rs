//! The words of the best passages that answer the question.

use std::collections::HashSet;

use super::judge::BORROWED;
use super::terms::{aspects, terms};
use super::{Attempt, Hit};
use crate::lexicon::{PhraseSet, SEARCH};
use crate::rewrite::words::{head, opening, sentences, span, split};

const PASSAGES_READ: usize = 5;
const MOST_PIECES: usize = 2;
/// A longer list or table gives its lines one by one. Numbered steps never do.
const LONGEST_WHOLE: usize = 700;
const LONGEST_PIECE: usize = 3000;
/// A word of the headings is true of the whole passage, so it hardly tells its sentences apart.
const IN_HEADINGS: f32 = 0.3;
const FIGURE: f32 = 0.25;
const SUM: f32 = 0.5;
const STEPS: f32 = 0.5;
/// What a passage loses for each point of score under the best.
const SCORE_GAP: f32 = 4.0;
/// A second piece is quoted if it is this good, against the first.
const RUNNER_UP: f32 = 0.6;

/// What is quoted from the hit at this place.
#[derive(Debug, PartialEq)]
pub(super) struct Quote {
    pub hit: usize,
    pub text: String,
}

/// A sentence, or a list, table or code block with the sentence that introduces it.
#[derive(Debug)]
struct Piece {
    text: String,
    has_steps: bool,
}

/// From the passage that answers best, and from a second if that has a part of the question that the first lacks.
pub(super) fn quotes(attempt: &Attempt) -> Vec<Quote> {
    let best = attempt.hits.first().map_or(0.0, |hit| hit.score);
    let hits = attempt.hits.iter().take(PASSAGES_READ).enumerate();
    // If the best passage is the user's own variant, no other variant is quoted for its better wording.
    let is_favoured = |hit: &Hit| attempt.favoured.contains(&hit.passage.id);
    let hits = hits.filter(|(_, hit)| is_favoured(hit) || !attempt.hits.first().is_some_and(is_favoured));
    let weighed = hits.filter_map(|(at, hit)| {
        let (text, worth) = excerpt(attempt, hit)?;
        Some((Quote { hit: at, text }, worth - SCORE_GAP * (best - hit.score)))
    });
    let mut weighed: Vec<_> = weighed.collect();
    weighed.sort_by(|one, other| other.1.total_cmp(&one.1));

    let asked: HashSet<_> = aspects(&attempt.wording.question).into_iter().map(|word| word.term).collect();
    let held = |quote: &Quote| &terms(&format!("{} {}", attempt.hits[quote.hit].passage.trail(), quote.text)) & &asked;
    let mut ranked = weighed.into_iter();
    let Some((first, worth)) = ranked.next() else { return Vec::new() };
    let second = ranked.find(|(other, own)| *own >= RUNNER_UP * worth && !held(other).is_subset(&held(&first)));
    [first].into_iter().chain(second.map(|(quote, _)| quote)).collect()
}

/// A passage's best pieces in their order, and the share of the question that the best one has.
fn excerpt(attempt: &Attempt, hit: &Hit) -> Option<(String, f32)> {
    let (question, above) = (&attempt.wording.question, terms(&hit.passage.trail()));
    let (asked, words) = (aspects(question), split(question));
    let has_cue = |cues: &PhraseSet| (0..words.len()).any(|at| opening(&words[at..], |phrase| cues.has(phrase)) > 0);
    let (wants_figure, wants_steps) = (has_cue(&SEARCH.figures), has_cue(&SEARCH.procedures));
    let wants_sum = has_cue(&SEARCH.sums);
    let rarity =
        |term: &String| attempt.frequencies.rarity(term) * if attempt.borrowed.contains(term) { BORROWED } else { 1.0 };
    let total = asked.iter().map(|word| rarity(&word.term)).sum::<f32>().max(f32::MIN_POSITIVE);
    let common = asked.iter().filter(|word| above.contains(&word.term)).map(|word| rarity(&word.term)).sum::<f32>();
    let worth = |piece: &Piece| {
        let held = terms(&piece.text);
        let shared = asked.iter().map(|word| &word.term).filter(|term| held.contains(*term));
        let share =
            shared.map(|term| rarity(term) * if above.contains(term) { IN_HEADINGS } else { 1.0 }).sum::<f32>() / total;
        let has_figure = piece.text.split_whitespace().skip(1).any(|word| word.contains(|c: char| c.is_ascii_digit()));
        let has_sum = has_figure && piece.text.contains(['$', '£', '€', '%']);
        share
            + SUM * f32::from(wants_sum && has_sum)
            + FIGURE * f32::from(wants_figure && has_figure)
            + STEPS * f32::from(wants_steps && piece.has_steps)
    };

    let pieces =
        pieces(hit.passage.text.strip_prefix(&format!("{}\n", hit.passage.title)).unwrap_or(&hit.passage.text));
    let mut ranked: Vec<_> = pieces.iter().map(worth).enumerate().collect();
    // Where the headings say it all, the passage's opening is the answer.
    let is_general = common >= total && !wants_figure;
    ranked.iter_mut().take(MOST_PIECES).filter(|_| is_general).for_each(|(_, worth)| *worth += IN_HEADINGS);
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let best = ranked.first()?.1;
    let mut chosen: Vec<_> =
        ranked.iter().take(MOST_PIECES).filter(|it| it.1 >= RUNNER_UP * best).map(|it| it.0).collect();
    chosen.sort_unstable();
    let texts: Vec<_> = chosen.iter().map(|&at| head(&pieces[at].text, LONGEST_PIECE)).collect();
    let joint = if texts.iter().any(|text| text.contains('\n')) { "\n\n" } else { " " };
    Some((texts.join(joint), best + (1.0 - IN_HEADINGS) * common / total))
}

fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for block in blocks(text) {
        let first = block.trim_start();
        let has_steps = first.split_once(". ").is_some_and(|(number, _)| number.parse::<u16>().is_ok());
        let (is_table, is_code) = (first.starts_with('|'), first.starts_with("```"));
        if has_steps || is_code || (is_table || first.starts_with("- ")) && block.len() <= LONGEST_WHOLE {
            let lead = pieces.pop_if(|lead| lead.text.ends_with(':') || is_code && lead.has_steps);
            let text = lead.as_ref().map_or(block.to_owned(), |lead| format!("{}\n{block}", lead.text));
            pieces.push(Piece { text, has_steps: has_steps || is_code });
        } else if is_table {
            let header = block.lines().take(2).collect::<Vec<_>>().join("\n");
            pieces.extend(block.lines().skip(2).map(|row| Piece { text: format!("{header}\n{row}"), has_steps }));
        } else {
            for sentence in sentences(&split(block)).map(|words| block[span(words)].trim_start_matches("- ")) {
                // A question is quoted with its answer, and a sentence that opens in lower case was cut at an "e.g.".
                let before = pieces.pop_if(|last| {
                    last.text.ends_with('?') || last.text.ends_with('.') && sentence.starts_with(char::is_lowercase)
                });
                let text = before.map_or(sentence.to_owned(), |before| format!("{} {sentence}", before.text));
                pieces.push(Piece { text, has_steps });
            }
        }
    }
    pieces
}

/// A blank line inside a code block parts nothing.
fn blocks(text: &str) -> Vec<&str> {
    let (mut blocks, mut start) = (Vec::new(), 0);
    for (end, _) in text.match_indices("\n\n").chain([(text.len(), "")]) {
        if end == text.len() || text[start..end].matches("```").count().is_multiple_of(2) {
            blocks.push(text[start..end].trim_matches('\n'));
            start = end;
        }
    }
    blocks
}
