//! Packs the blocks under one heading into the texts of passages.

use super::blocks::Body;
use super::sentences::{self, word_count};

const TARGET_WORDS: usize = 130;
/// Fewer words say too little to stand alone.
const MIN_WORDS: usize = 30;
/// Up to here, a list or a table is worth more whole than short.
const MAX_WHOLE_WORDS: usize = 450;
/// The size of the parts of one that is longer.
const PART_WORDS: usize = 2 * TARGET_WORDS;

/// A table with a longer header stays whole, since repeating it would outweigh the rows.
const MAX_HEADER_BYTES: usize = 4000;

const BLANK_LINE: &str = "\n\n";

/// Text that is not to be cut.
struct Piece {
    text: String,
    words: usize,
    /// What parts it from the piece before, if they share a passage.
    joint: &'static str,
}

impl Piece {
    fn new(text: String, joint: &'static str) -> Self {
        Self { words: word_count(&text), text, joint }
    }

    fn append(&mut self, next: Self) {
        self.text.extend([next.joint, &next.text]);
        self.words += next.words;
    }
}

pub fn pack(bodies: Vec<Body>) -> Vec<String> {
    let mut passages: Vec<Piece> = Vec::new();
    for piece in pieces(bodies) {
        match passages.last_mut() {
            Some(last) if last.words < MIN_WORDS || last.words + piece.words <= TARGET_WORDS => last.append(piece),
            _ => passages.push(piece),
        }
    }
    if let Some(tail) = passages.pop() {
        match passages.last_mut() {
            Some(last) if tail.words < MIN_WORDS => last.append(tail),
            _ => passages.push(tail),
        }
    }
    passages.into_iter().map(|passage| passage.text).collect()
}

fn pieces(bodies: Vec<Body>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut follows_paragraph = false;
    for body in bodies {
        let is_paragraph = matches!(body, Body::Paragraph(_));
        let mut parts = parts(body).into_iter();
        if let Some(first) = parts.next().map(|first| Piece { joint: BLANK_LINE, ..first }) {
            match pieces.last_mut() {
                Some(introduction) if follows_paragraph && !is_paragraph => introduction.append(first),
                _ => pieces.push(first),
            }
        }
        pieces.extend(parts);
        follows_paragraph = is_paragraph;
    }
    pieces
}

fn parts(body: Body) -> Vec<Piece> {
    match body {
        Body::Paragraph(text) => {
            let sentences = sentences::split(&text, PART_WORDS);
            let runs = even_runs(&sentences, TARGET_WORDS, TARGET_WORDS);
            runs.iter().map(|run| Piece::new(run.concat().trim().to_owned(), " ")).collect()
        }
        Body::List(items) => {
            even_runs(&items, MAX_WHOLE_WORDS, PART_WORDS).iter().map(|run| Piece::new(run.join("\n"), "\n")).collect()
        }
        Body::Table { header, rows } => {
            let whole = if header.len() > MAX_HEADER_BYTES { usize::MAX } else { MAX_WHOLE_WORDS };
            let under_header = |run: &&[String]| run.iter().fold(header.clone(), |table, row| table + "\n" + row);
            even_runs(&rows, whole, PART_WORDS).iter().map(|run| Piece::new(under_header(run), BLANK_LINE)).collect()
        }
        Body::Code(code) => vec![Piece::new(code, BLANK_LINE)],
    }
}

/// One run if there are at most `whole` words, or else runs of like size, each of about `part` words or fewer.
fn even_runs<T: AsRef<str>>(units: &[T], whole: usize, part: usize) -> Vec<&[T]> {
    let sizes: Vec<_> = units.iter().map(|unit| word_count(unit.as_ref())).collect();
    let mut remaining: usize = sizes.iter().sum();
    if remaining <= whole {
        return vec![units];
    }
    let mut runs = Vec::new();
    let (mut start, mut words) = (0, 0);
    for (at, size) in sizes.into_iter().enumerate() {
        let share = remaining / remaining.div_ceil(part).max(1);
        if words > 0 && words + size / 2 > share {
            runs.push(&units[start..at]);
            remaining -= words;
            (start, words) = (at, 0);
        }
        words += size;
    }
    runs.push(&units[start..]);
    runs
}
