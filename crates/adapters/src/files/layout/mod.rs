//! Finds the table in rows that were laid out for people, whether they come from text or from a sheet.

mod body;
mod cell;
mod columns;
mod furniture;
mod grid;
mod header;
mod headless;
mod oddities;
mod records;
mod row;
mod short_rows;
mod titles;
mod totals;
mod two_rows;

use segue_core::RawTable;

use super::dialect::Dialect;
use super::error::Cause;
use super::notes::Notes;
use body::Body;
pub use cell::{Notation, has_digit, is_figure, is_word};
pub use grid::Cells;
#[cfg(feature = "workbooks")]
pub use grid::Grid;
use header::Header;
pub use row::{Cursor, Row, Source};
pub use titles::Sample;

pub fn read(source: &dyn Source, dialect: &Dialect, notes: &mut Notes) -> Result<RawTable, Cause> {
    let header = Header::find(source, dialect.header_row, notes)?;
    let mut body = Body::new(notes.table, source, &header, dialect)?;
    let mut rows = source.rows();
    while let Some(row) = rows.advance() {
        if row.number > header.end {
            body.take(row)?;
        }
    }
    body.finish(notes)
}
