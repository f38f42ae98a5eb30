//! Reads the sheets of xlsx, xlsm, xls and ods workbooks as tables.

mod archive;
mod biff;
mod cell;
mod cover;
mod number_format;
mod ods;
mod sheet;
mod survey;
mod xls;
mod xlsx;

use super::dialect;
use super::error::Cause;
use super::file::Request;
use super::format::ZIP;
use super::layout;
use super::names::Names;
use super::notes::Loaded;
use crate::panics::quietly;
use archive::Kind;
use sheet::Sheet;

const DAMAGED: Cause = Cause::Damaged("workbook");

pub fn read(bytes: &[u8], request: &Request, names: &mut Names) -> Result<Loaded, Cause> {
    let mut sheets = quietly(|| sheets_in(bytes)).unwrap_or(Err(DAMAGED))?;
    sheets.retain(|sheet| !sheet.grid.as_ref().is_ok_and(|grid| grid.width() == 0));
    let mut reasons: Vec<_> = sheets.iter().map(cover::reason_to_skip).collect();
    if reasons.iter().all(Option::is_some) {
        // What looks like a cover must be the table, if there is no other.
        sheets.iter().zip(&mut reasons).filter(|(sheet, _)| sheet.is_visible).for_each(|(_, reason)| *reason = None);
    }
    // Names do not depend on settings, since settings go by name.
    let has_one_table = reasons.iter().filter(|reason| reason.is_none()).count() == 1;

    let (mut loaded, mut has_skipped) = (Loaded::default(), false);
    for (sheet, reason) in sheets.into_iter().zip(reasons) {
        let is_only = has_one_table && reason.is_none();
        let name =
            if is_only { names.only(request.name, &sheet.name) } else { names.one_of(request.name, &sheet.name) };
        let keys = [name.as_str(), sheet.name.as_str(), request.name];
        let dialect = dialect::of(request.dialects, &keys[..if is_only { 3 } else { 2 }]);
        if dialect.skip {
            loaded.skip_as_told(&name);
            has_skipped = true;
        } else if let Some(reason) = reason.filter(|_| !request.dialects.contains_key(&name)) {
            reason.report(&mut loaded.notes_on(&name));
        } else {
            let mut notes = loaded.notes_on(&name);
            sheet.note_uncalculated(&mut notes);
            match sheet.grid.and_then(|grid| layout::read(&grid, &dialect, &mut notes)) {
                Ok(table) => loaded.tables.push(table),
                Err(cause) if cause.is_lack_of_rows() && !is_only => notes.tell("Skipped a sheet that has no records"),
                Err(cause) => return Err(cause.at(format!("sheet \"{}\"", sheet.name))),
            }
        }
    }
    if loaded.tables.is_empty() && !has_skipped { Err(Cause::Empty) } else { Ok(loaded) }
}

fn sheets_in(bytes: &[u8]) -> Result<Vec<Sheet>, Cause> {
    if !bytes.starts_with(ZIP) {
        return xls::sheets(bytes);
    }
    match archive::check(bytes)? {
        Kind::Xlsx => xlsx::sheets(bytes),
        Kind::Ods => ods::sheets(bytes),
    }
}
