//! Reads CSV and its kin.

mod quotes;
mod rows;
mod separator;

use segue_core::RawTable;

use super::dialect::Dialect;
use super::error::Cause;
use super::layout;
use super::limits::Limit;
use super::notes::Notes;
use rows::Text;
pub use separator::is_plainly_table;

pub fn read(text: &str, dialect: &Dialect, notes: &mut Notes) -> Result<RawTable, Cause> {
    if Limit::LineBytes.check(text.len()).is_err() {
        let mut ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
        ends.try_fold(0, |start, end| Limit::LineBytes.check(end - start).map(|()| end + 1))?;
    }
    let separator = match dialect.separator {
        Some(b'"' | b'\n' | b'\r' | 0x80..) => return Err(Cause::BadSeparator.settled_by("separator", notes.table)),
        Some(given) => given,
        None => separator::declared(text).unwrap_or_else(|| separator::detect(text, dialect.header_row, notes)),
    };
    let text = quotes::checked(text, separator)?;
    let mut table = layout::read(&Text { text: &text, separator }, dialect, notes)?;
    table.hints.has_semicolons = separator == b';';
    Ok(table)
}
