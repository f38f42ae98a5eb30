//! Sets out lines as plain text: blank lines between paragraphs, large type underlined, and nested items indented.

use std::collections::BTreeMap;

use super::lines::Line;
use crate::documents::plain::list_item;

/// For headings, from the largest type down.
pub const UNDERLINES: [char; 4] = ['=', '-', '~', '^'];

/// Against the usual distance between lines.
const PARAGRAPH_GAP: f64 = 1.15;
/// In font sizes. Lines that are mostly further apart are paragraphs of one line each.
const MAX_LEADING: f64 = 2.4;
/// Against the line after it. A line that is shorter, and ends a sentence, ends a paragraph.
const SHORT_LINE: f64 = 0.8;
const MAX_INDENT: usize = 40;

pub fn as_text(pages: &[Vec<Line>]) -> String {
    let lines = || pages.iter().flatten();
    let body_size = body_size(pages);
    let distances = pages.iter().flat_map(|page| page.windows(2)).filter(|pair| !ends_sentence(&pair[0]));
    let distances = distances.map(|pair| (pair[0].baseline - pair[1].baseline) / pair[1].size);
    let leading =
        commonest(distances.filter(|distance| (0.8..MAX_LEADING).contains(distance)).map(|distance| (distance, 1)));
    let leading = leading.unwrap_or(1.3);
    let is_large = |line: &Line| line.is_large(body_size);
    let mut sizes: Vec<_> = lines().filter(|line| is_large(line)).map(points).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();

    let mut text = String::new();
    let all: Vec<_> = lines().collect();
    let continues = |above: &&Line, line: &&Line| match (is_large(above), is_large(line)) {
        (false, false) => continues_paragraph(above, line, leading),
        _ => points(above) == points(line) && (0.0..1.6 * line.size).contains(&(above.baseline - line.baseline)),
    };
    for paragraph in all.chunk_by(continues) {
        if is_large(paragraph[0]) {
            let rank = sizes.iter().take_while(|size| **size > points(paragraph[0])).count();
            let underline = UNDERLINES[rank.min(UNDERLINES.len() - 1)].to_string().repeat(3);
            text += &paragraph.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
            text.extend(["\n", &underline]);
        } else {
            paragraph.iter().for_each(|line| write(line, body_size, &mut text));
        }
        text += "\n\n";
    }
    text
}

pub fn body_size(pages: &[Vec<Line>]) -> f64 {
    commonest(pages.iter().flatten().map(|line| (line.size, line.text.len()))).unwrap_or(1.0)
}

fn continues_paragraph(above: &Line, line: &Line, leading: f64) -> bool {
    let distance = above.baseline - line.baseline;
    let starts_page_or_column = distance < 0.0;
    if starts_page_or_column {
        return !ends_sentence(above) && line.text.starts_with(char::is_lowercase);
    }
    let is_short = above.right - above.left < SHORT_LINE * (line.right - line.left);
    distance <= PARAGRAPH_GAP * leading * line.size.max(above.size) && !(is_short && ends_sentence(above))
}

fn write(line: &Line, body_size: f64, text: &mut String) {
    let is_hyphenated = text.strip_suffix('-').is_some_and(|before| before.ends_with(char::is_alphabetic));
    if is_hyphenated && line.text.starts_with(char::is_alphabetic) {
        // Before a capital, the hyphen belongs to the word.
        if line.text.starts_with(char::is_lowercase) {
            text.pop();
        }
    } else if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    if list_item(&line.text).is_some() {
        text.push_str(&" ".repeat(((2.0 * line.left / body_size) as usize).min(MAX_INDENT)));
    }
    text.push_str(&line.text);
}

fn ends_sentence(line: &Line) -> bool {
    line.text.ends_with(['.', '!', '?', ':'])
}

fn points(line: &Line) -> i64 {
    line.size.round() as i64
}

/// The value of the greatest weight, to a tenth.
fn commonest(weighted: impl Iterator<Item = (f64, usize)>) -> Option<f64> {
    let mut weights = BTreeMap::new();
    for (value, weight) in weighted {
        *weights.entry((value * 10.0).round() as i64).or_insert(0) += weight;
    }
    weights.into_iter().rev().max_by_key(|(_, weight)| *weight).map(|(tenths, _)| tenths as f64 / 10.0)
}
