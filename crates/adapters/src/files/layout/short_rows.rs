//! Tells a row that drops its last, empty cells from one that is broken.

use super::cell::is_figure;
use super::columns::Content;
use super::header::Header;
use super::row::Row;
use crate::files::error::Cause;

#[derive(Default)]
pub struct Widths {
    /// The number of cells in the last row.
    previous: usize,
    has_full_row: bool,
    first_short: Option<Cause>,
}

impl Widths {
    /// Whether the row is short, or an error if it cannot be a record.
    pub fn check(&mut self, row: &Row, header: &Header) -> Result<bool, Cause> {
        let (found, expected) = (row.cells.len(), header.names.cells.len());
        let previous = std::mem::replace(&mut self.previous, found);
        if row.fits(&header.names) {
            self.has_full_row = true;
            return Ok(false);
        }
        let ragged = Cause::Ragged { line: row.number, found, header_line: header.names.number, expected };
        // A line end in an unquoted cell makes two rows of one.
        let may_be_second_half =
            previous + found == expected + 1 && !header.columns.cells(row, Content::Figures).any(is_figure);
        if !(2..expected).contains(&found) || row.is_unfinished || may_be_second_half || !header.columns.could_hold(row)
        {
            return Err(ragged);
        }
        self.first_short.get_or_insert(ragged);
        Ok(true)
    }

    /// If every row is short, it is more likely the header or the separator that is wrong.
    pub fn finish(self) -> Result<(), Cause> {
        self.first_short.filter(|_| !self.has_full_row).map_or(Ok(()), Err)
    }
}
