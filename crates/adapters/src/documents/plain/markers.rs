//! The marks that give a line of plain text its part.

/// The last two are what Word's bullets become in a PDF.
const BULLETS: [char; 13] = ['-', '*', '+', '•', '◦', '▪', '■', '●', '○', '‣', '·', '\u{F0B7}', '\u{F0A7}'];

pub struct Item<'a> {
    pub number: Option<u64>,
    pub text: &'a str,
}

pub fn list_item(line: &str) -> Option<Item<'_>> {
    let line = line.trim();
    if let Some(text) = line.strip_prefix(BULLETS) {
        let is_bullet = text.starts_with(char::is_whitespace) || !line.starts_with(|c: char| c.is_ascii());
        return is_bullet.then(|| Item { number: None, text: text.trim_start() });
    }
    let (marker, text) = line.split_once(char::is_whitespace)?;
    // Four digits are a year at the end of a wrapped sentence.
    let digits = marker.trim_start_matches('(').strip_suffix(['.', ')']).filter(|digits| digits.len() <= 3)?;
    Some(Item { number: Some(digits.parse().ok()?), text: text.trim_start() })
}

/// A row of one mark, which underlines a heading or parts sections.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && "=-~^*#_+\"".chars().any(|mark| line.chars().all(|c| c == mark))
}

pub fn is_table_border(line: &str) -> bool {
    line.starts_with(['|', '+']) && line.contains(['-', '=']) && line.chars().all(|c| "|+-=: ".contains(c))
}

pub fn indent(line: &str) -> usize {
    line.bytes()
        .map_while(|byte| [(b' ', 1), (b'\t', 4)].into_iter().find(|(blank, _)| *blank == byte))
        .map(|(_, width)| width)
        .sum()
}
