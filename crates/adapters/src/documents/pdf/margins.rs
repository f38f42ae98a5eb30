//! Drops page numbers, running heads and the table of contents.

use std::collections::{HashMap, HashSet};

use super::layout::body_size;
use super::lines::Line;

/// A line at the edge of this many pages, in the same place, is a running head.
const MIN_REPEATS: usize = 3;

pub fn clear(pages: &mut [Vec<Line>]) {
    pages.iter_mut().for_each(drop_contents);
    let body_size = body_size(pages);
    // A page may have both a number and a running head at one edge.
    for _ in 0..2 {
        let mut repeats = HashMap::new();
        for (number, page) in (1..).zip(pages.iter()) {
            for pattern in edges(page).into_iter().flat_map(|at| patterns(&page[at], number)) {
                *repeats.entry(pattern).or_insert(0) += 1;
            }
        }
        for (number, page) in (1..).zip(pages.iter_mut()) {
            for at in edges(page) {
                let is_repeated = patterns(&page[at], number).any(|pattern| repeats[&pattern] >= MIN_REPEATS);
                // "Step 1" and "Step 2" may head one page after another.
                let is_running_head = is_repeated && page[at].in_margin && !page[at].is_large(body_size);
                if page.len() > 1 && (is_running_head || is_page_number(&page[at].text)) {
                    page.remove(at);
                }
            }
        }
    }
}

/// The highest line and the lowest, the later one first. They need not be drawn first and last.
fn edges(page: &[Line]) -> Vec<usize> {
    let by_height = |a: &usize, b: &usize| page[*a].baseline.total_cmp(&page[*b].baseline);
    let mut edges: Vec<_> =
        (0..page.len()).min_by(by_height).into_iter().chain((0..page.len()).max_by(by_height)).collect();
    edges.sort_by(|a, b| b.cmp(a));
    edges.dedup();
    edges
}

/// What stays the same from page to page, at one height.
#[derive(PartialEq, Eq, Hash)]
enum Pattern {
    Text(String),
    /// The line has a number this far from its page's. The words beside it may change with the chapter.
    Offset(i64),
}

fn patterns(line: &Line, page: i64) -> impl Iterator<Item = (i64, Pattern)> + use<> {
    let numbers = line.text.split([' ', '/']).filter_map(|word| word.parse::<u16>().ok());
    let offsets: HashSet<_> = numbers.map(|number| i64::from(number) - page).collect();
    let height = line.baseline.round() as i64;
    let patterns = offsets.into_iter().map(Pattern::Offset).chain([Pattern::Text(line.text.clone())]);
    patterns.map(move |pattern| (height, pattern))
}

/// As in "3", "- 3 -", "iv", "3/12" and "Page 3 of 12".
fn is_page_number(text: &str) -> bool {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split([' ', '-', '–', '—', '/', '|']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| {
        word.len() <= 3 && (word.parse::<u16>().is_ok() || word.chars().all(|c| matches!(c, 'i' | 'v' | 'x')))
    };
    match words.strip_prefix(&["page"]).unwrap_or(&words) {
        [number] => is_number(number),
        [number, total] | [number, "of", total] => is_number(number) && is_number(total),
        _ => false,
    }
}

/// Dots lead to prices too, but only page numbers are whole and in order.
fn drop_contents(page: &mut Vec<Line>) {
    let target = |line: &Line| line.text.rsplit_once(". . . .")?.1.trim_start_matches(['.', ' ']).parse::<u16>().ok();
    if page.iter().filter_map(target).is_sorted() {
        page.retain(|line| target(line).is_none());
    }
}
