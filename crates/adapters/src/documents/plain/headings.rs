//! Tells the headings of plain text by their look, and ranks them.

use super::markers::{is_rule, list_item};

const MAX_WORDS: usize = 10;
/// A longer line with text straight below it is more likely to have been wrapped.
const MAX_UNSPACED_BYTES: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Underlined { with: char, is_overlined: bool },
    Numbered { depth: usize },
    Capitals,
}

/// For each line, its level if it is a heading. A style ranks by its first use, after those of `underlines`.
pub fn levels(lines: &[&str], underlines: &[char]) -> Vec<Option<usize>> {
    let mut styles = Vec::with_capacity(lines.len());
    let mut listed_number = None;
    for (at, line) in lines.iter().enumerate() {
        let style = style(lines, at, listed_number);
        let number = list_item(line).and_then(|item| item.number);
        listed_number = if style.is_some() { None } else { number.or(listed_number) };
        styles.push(style);
    }
    let title = title_line(lines, &styles);
    let mut ranks: Vec<_> = underlines.iter().map(|&with| Style::Underlined { with, is_overlined: false }).collect();
    let mut level = |style| {
        if !ranks.contains(&style) {
            ranks.push(style);
        }
        (2 + ranks.iter().take_while(|rank| **rank != style).count()).min(6)
    };
    styles
        .iter()
        .enumerate()
        .map(|(at, style)| if Some(at) == title { Some(1) } else { style.map(&mut level) })
        .collect()
}

/// The heading that opens the text is its title, unless it is only the first of several sections.
fn title_line(lines: &[&str], styles: &[Option<Style>]) -> Option<usize> {
    let mut written = (0..lines.len()).filter(|&at| is_written(lines[at]));
    let first = written.next()?;
    let style = styles[first].filter(|style| !matches!(style, Style::Numbered { .. }))?;
    let is_alone = !styles[first + 1..].contains(&Some(style));
    (is_alone || written.next().is_some_and(|second| styles[second] == Some(style))).then_some(first)
}

/// `listed_number` is that of the last numbered item since a heading.
fn style(lines: &[&str], at: usize, listed_number: Option<u64>) -> Option<Style> {
    let line = lines[at].trim();
    let above = at.checked_sub(1).map_or("", |above| lines[above]);
    let below = lines.get(at + 1).copied().unwrap_or_default();
    if !is_written(line) || is_written(above) || line.starts_with('|') {
        return None;
    }
    if is_rule(below) {
        return Some(Style::Underlined { with: below.trim().chars().next()?, is_overlined: is_rule(above) });
    }
    let next = lines[at + 1..].iter().find(|line| is_written(line))?;
    let runs_on =
        is_written(below) && (line.len() > MAX_UNSPACED_BYTES || below.trim().starts_with(char::is_lowercase));
    if runs_on || line.split_whitespace().count() > MAX_WORDS || line.ends_with(['.', ',', ';', '!']) {
        return None;
    }
    if let Some(item) = list_item(line) {
        let number = item.number?;
        let is_listed = listed_number == number.checked_sub(1)
            || list_item(next).is_some_and(|next| next.number == Some(number + 1) || below.starts_with(' '));
        return (!is_listed && item.text.starts_with(char::is_uppercase)).then_some(Style::Numbered { depth: 1 });
    }
    match section_depth(line) {
        Some(depth) => Some(Style::Numbered { depth }),
        None => (is_in_capitals(line) && !is_in_capitals(below)).then_some(Style::Capitals),
    }
}

/// "2.1 Scope" has a depth of two.
fn section_depth(line: &str) -> Option<usize> {
    let (number, text) = line.split_once(' ')?;
    let mut parts = number.trim_end_matches('.').split('.');
    let depth = parts.clone().count();
    let is_number = parts.all(|part| part.len() <= 2 && part.parse::<u8>().is_ok());
    (is_number && (2..=6).contains(&depth) && text.trim_start().starts_with(char::is_uppercase)).then_some(depth)
}

fn is_in_capitals(line: &str) -> bool {
    let is_labelled = line.contains(": ");
    !is_labelled && !line.contains(char::is_lowercase) && line.chars().filter(|c| c.is_uppercase()).count() >= 3
}

fn is_written(line: &str) -> bool {
    !line.trim().is_empty() && !is_rule(line)
}
