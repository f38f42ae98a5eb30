//! Excel's format until 2007.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError};

use super::biff::{self, END, NUMBERS, Styles, word};
use super::number_format::NumberFormat;
use super::sheet::{self, Content, Sheet};
use super::{DAMAGED, cell};
use crate::files::error::Cause;
use crate::files::limits::Limit;

/// The records that start with a row and a column: formulas, numbers, texts, booleans and errors.
const CELLS: [u16; 8] = [0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
const PASSWORD: u16 = 0x002F;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Cause> {
    let stream = stream(bytes)?;
    check_extent(&stream)?;
    let mut workbook = Xls::new(Cursor::new(bytes))
        .map_err(|error| if matches!(error, XlsError::Password) { Cause::Encrypted } else { DAMAGED })?;
    let (listed, styles) = (workbook.sheets_metadata().to_vec(), Styles::of(&stream));
    Ok(sheet::each(listed.clone(), |name| {
        let formats = listed.iter().position(|it| it.name == name).map(|at| styles.in_sheet(at)).unwrap_or_default();
        let range = workbook.worksheet_range(name).map_err(|_| DAMAGED)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut content =
            Content { merges: workbook.merge_cells_by_sheet_name(name).unwrap_or_default(), ..Content::default() };
        for (row, column, data) in range.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let (text, is_number) = cell::text(data, formats.get(&position).copied().unwrap_or(&NumberFormat::Plain));
            content.cells.add(position, &text, is_number)?;
        }
        Ok(content)
    }))
}

fn stream(bytes: &[u8]) -> Result<Vec<u8>, Cause> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    if container.exists("EncryptedPackage") {
        return Err(Cause::Encrypted);
    }
    let name = ["Workbook", "Book"].into_iter().find(|name| container.is_stream(name));
    let part = container.open_stream(name.ok_or(Cause::NotText("an Office file that is not a workbook"))?);
    let mut stream = Vec::new();
    part.and_then(|part| part.take(bytes.len() as u64).read_to_end(&mut stream)).map_err(|_| DAMAGED)?;
    Ok(stream)
}

/// The library lays every sheet out whole as it opens the file, so one far cell could take gigabytes.
fn check_extent(stream: &[u8]) -> Result<(), Cause> {
    let (mut earlier, mut rows, mut columns) = (0, 0, 0);
    for (kind, record) in biff::records(stream) {
        match (kind, word(record, 0).zip(word(record, 2))) {
            (PASSWORD, _) => return Err(Cause::Encrypted),
            (END, _) => (earlier, rows, columns) = (earlier + rows * columns, 0, 0),
            (kind, Some((row, column))) if CELLS.contains(&kind) => {
                let span = if kind == NUMBERS { (record.len() as u64 - 4) / 6 } else { 1 };
                rows = rows.max(u64::from(row) + 1);
                columns = columns.max(u64::from(column) + span);
                Limit::GridCells.check(earlier + rows * columns)?;
            }
            _ => {}
        }
    }
    Ok(())
}
