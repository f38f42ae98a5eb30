//! Reads CSV and its kin.

mod aligned;
mod quotes;
mod row_names;
mod rows;
mod separator;

use segue_core::RawTable;

use super::dialect::{Dialect, advice};
use super::error::Cause;
use super::layout;
use super::limits::Limit;
use super::notes::Notes;
use rows::Text;

/// For text that nothing but its shape shows to be a table, and not prose or a log.
pub fn is_plainly_table(text: &str) -> bool {
    let has_row_names = || row_names::named(text, b'\t').is_some_and(|text| separator::is_regular(&text));
    separator::is_regular(text) || aligned::redrawn(text).is_some() || row_names::is_spaced(text) || has_row_names()
}

pub fn read(text: &str, dialect: &Dialect, notes: &mut Notes) -> Result<RawTable, Cause> {
    if Limit::LineBytes.check(text.len()).is_err() {
        let mut ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
        ends.try_fold(0, |start, end| Limit::LineBytes.check(end - start).map(|()| end + 1))?;
    }
    let may_be_drawn = dialect.separator.is_none_or(|given| given == aligned::SEPARATOR);
    if let Some(redrawn) = may_be_drawn.then(|| aligned::redrawn(text)).flatten() {
        if let Some(line) = redrawn.continued {
            notes.doubt(&format!(
                "Read each line as a record, though a cell of line {line} goes on in the next; export it as CSV"
            ));
        }
        return layout::read(&Text { text: &redrawn.text, separator: aligned::SEPARATOR }, dialect, notes);
    }
    let separator = match dialect.separator {
        Some(b'"' | b'\n' | b'\r' | 0x80..) => return Err(Cause::BadSeparator.settled_by("separator", notes.table)),
        Some(given) => given,
        None if row_names::is_spaced(text) => b' ',
        None => separator::declared(text).unwrap_or_else(|| separator::detect(text, dialect.header_row, notes)),
    };
    let text = quotes::checked(text, separator)?;
    let named = dialect.header_row.is_none_or(|row| row == 1).then(|| row_names::named(&text, separator)).flatten();
    if named.is_some() {
        let note = "Read each row's first cell as its name, since the header is one cell short";
        if dialect.header_row.is_some() || (row_names::are_quoted(&text) && b" \t".contains(&separator)) {
            notes.tell(note);
        } else {
            let confirm = advice("header_row = 1", notes.table);
            notes.doubt(&format!("{note}; add the missing name, or if that is right, {confirm}"));
        }
    }
    let mut table = layout::read(&Text { text: named.as_deref().unwrap_or(&text), separator }, dialect, notes)?;
    table.hints.has_semicolons = separator == b';';
    Ok(table)
}
