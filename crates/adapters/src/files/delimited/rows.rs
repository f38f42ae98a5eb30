//! Splits text into rows.

use super::separator;
use crate::files::error::line_after;
use crate::files::layout::{Cursor, Row, Source};

pub struct Text<'a> {
    pub text: &'a str,
    pub separator: u8,
}

/// Reads every row into one buffer.
struct Rows<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    row: Row,
    /// Where the row starts, in bytes.
    start: usize,
}

impl Source for Text<'_> {
    fn rows(&self) -> Box<dyn Cursor + '_> {
        let text = self.text.as_bytes();
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.delimiter(self.separator).has_headers(false).flexible(true).from_reader(text);
        let mut rows = Rows { text, reader, row: Row { number: 1, ..Row::default() }, start: 0 };
        if separator::declared(self.text).is_some() {
            rows.advance();
        }
        Box::new(rows)
    }

    fn noun(&self) -> &'static str {
        "line"
    }
}

impl Cursor for Rows<'_> {
    fn advance(&mut self) -> Option<&Row> {
        let mut follows_gap = false;
        loop {
            let resumed = self.reader.position().byte() as usize;
            // The text is in memory and valid, and rows of any width are allowed, so reading cannot fail.
            self.reader.read_record(&mut self.row.cells).ok().filter(|&more| more)?;
            if self.row.filled().next().is_some() {
                // The reader passes over empty lines, and may have stopped within the last row's line end.
                let is_line_end = |byte: &u8| b"\r\n".contains(byte);
                let start = resumed + self.text[resumed..].iter().take_while(|byte| is_line_end(byte)).count();
                let is_last = self.reader.position().byte() as usize == self.text.len();
                self.row.follows_gap = follows_gap || line_after(&self.text[resumed.saturating_sub(1)..start]) > 2;
                self.row.is_unfinished = is_last && !self.text.last().is_some_and(is_line_end);
                self.row.number += line_after(&self.text[self.start..start]) - 1;
                self.start = start;
                return Some(&self.row);
            }
            follows_gap = true;
        }
    }
}
