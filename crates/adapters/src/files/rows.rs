//! Splits text into rows, and gathers those under the header into a table.

use std::mem;

use csv::StringRecord;
use segue_core::RawTable;

use super::error::{Cause, line_after};
use super::furniture::{is_subheading, is_totals, is_units_of, repeats_header};
use super::layout::Layout;

#[derive(Clone, Default)]
pub struct Row {
    pub cells: StringRecord,
    /// A blank row comes just before this one.
    pub follows_gap: bool,
    /// In bytes from the start of the text.
    start: usize,
}

/// The rows that are not blank, read into one buffer.
pub struct Rows<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    row: Row,
}

pub fn read(name: &str, text: &str, layout: Layout) -> Result<RawTable, Cause> {
    let (header, mut rows) = Rows::under_header(text, layout).ok_or(Cause::Empty)?;
    let line_of = |row: &Row| line_after(&text.as_bytes()[..row.start]);
    let columns = used_columns(&header, text, layout);
    let mut table = RawTable::new(name, header.at(&columns));
    let mut are_units_next = has_units_row(text, layout);
    // Held back until another row shows that it was not the last.
    let mut totals: Option<Row> = None;
    while let Some(row) = rows.advance() {
        if !row.fits(&header) {
            let (found, expected) = (row.cells.len(), header.cells.len());
            return Err(Cause::Ragged { line: line_of(row), found, header_line: line_of(&header), expected });
        }
        if let Some(held) = totals.take() {
            table.push_row(held.at(&columns));
        }
        let is_first = table.rows() == 0;
        let is_units = mem::take(&mut are_units_next);
        let is_heading = is_units || repeats_header(row, &header) || (is_first && is_subheading(row));
        if !is_first && is_totals(row) {
            totals = Some(row.clone());
        } else if !is_heading {
            table.push_row(row.at(&columns));
        }
    }
    if table.rows() == 0 { Err(Cause::HeaderOnly { line: line_of(&header) }) } else { Ok(table) }
}

fn has_units_row(text: &str, layout: Layout) -> bool {
    let Some((_, mut rows)) = Rows::under_header(text, layout) else { return false };
    rows.advance().cloned().zip(rows.advance()).is_some_and(|(first, second)| is_units_of(&first, second))
}

/// Leaves out the columns with neither a name nor a value, which spreadsheets save around a table.
fn used_columns(header: &Row, text: &str, layout: Layout) -> Vec<usize> {
    let mut is_used: Vec<_> = header.cells.iter().map(|name| !is_blank(name)).collect();
    if is_used.contains(&false)
        && let Some((_, mut rows)) = Rows::under_header(text, layout)
    {
        while let Some(row) = rows.advance() {
            is_used.iter_mut().zip(&row.cells).for_each(|(is_used, cell)| *is_used |= !is_blank(cell));
        }
    }
    (0..is_used.len()).filter(|&column| is_used[column]).collect()
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let text = text.as_bytes();
        let reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text);
        Self { text, reader, row: Row::default() }
    }

    fn under_header(text: &'a str, layout: Layout) -> Option<(Row, Self)> {
        let mut rows = Self::new(text, layout.separator);
        for _ in 0..layout.title_rows {
            rows.advance()?;
        }
        Some((rows.advance()?.clone(), rows))
    }

    pub fn advance(&mut self) -> Option<&Row> {
        let mut follows_gap = false;
        loop {
            let resumed = self.reader.position().byte() as usize;
            // The text is in memory and valid, and rows of any width are allowed, so reading cannot fail.
            self.reader.read_record(&mut self.row.cells).ok().filter(|&more| more)?;
            if self.row.filled().next().is_some() {
                // The reader passes over empty lines, and may have stopped within the last row's line end.
                let start = resumed + self.text[resumed..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                self.row.follows_gap = follows_gap || line_after(&self.text[resumed.saturating_sub(1)..start]) > 2;
                self.row.start = start;
                return Some(&self.row);
            }
            follows_gap = true;
        }
    }
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !is_blank(cell))
    }

    /// Whether it has a cell for every named column, and nothing but blanks past the header's end.
    pub fn fits(&self, header: &Self) -> bool {
        let (own, named) = (self.cells.len(), header.cells.len());
        own == named || self.cells.iter().skip(named).chain(header.cells.iter().skip(own)).all(is_blank)
    }

    fn at(&self, columns: &[usize]) -> impl Iterator<Item = &str> {
        columns.iter().map(|&column| self.cells.get(column).unwrap_or_default())
    }
}

pub fn is_blank(cell: &str) -> bool {
    cell.trim_start().is_empty()
}
