//! Excel's present format, read a cell at a time.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, Style, Xlsx};

use super::number_format::{LOCAL_CURRENCY, NumberFormat};
use super::sheet::{self, Content, Sheet};
use super::{DAMAGED, cell};
use crate::files::error::Cause;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Cause> {
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(|_| DAMAGED)?;
    Ok(sheet::each(workbook.sheets_metadata().to_vec(), |name| content(&mut workbook, name)))
}

fn content(workbook: &mut Workbook, name: &str) -> Result<Content, Cause> {
    let (mut content, mut has_blanks) = (Content::default(), false);
    let mut reader = workbook.worksheet_cells_reader(name).map_err(|_| DAMAGED)?;
    let formats: Vec<_> = reader.styles().iter().map(format_of).collect();
    while let Some((found, style)) = reader.next_cell_with_style_id().map_err(|_| DAMAGED)? {
        let data = Data::from(found.get_value().clone());
        has_blanks |= data == Data::Empty;
        let (text, is_number) = cell::text(&data, formats.get(style).unwrap_or(&NumberFormat::Plain));
        content.cells.add(found.get_position(), &text, is_number)?;
    }
    drop(reader);
    // The reader gives a cell's style or its formula, so formulas take a second pass.
    if has_blanks {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(|_| DAMAGED)?;
        while let Ok(Some(found)) = reader.next_cell_with_formula_metadata() {
            content.uncalculated += usize::from(found.formula.is_some() && found.value == DataRef::Empty);
        }
    }
    content.merges = workbook.merge_cells_by_sheet_name(name).unwrap_or_default();
    Ok(content)
}

fn format_of(style: &Style) -> NumberFormat {
    let stated = style.number_format.as_ref().filter(|it| !it.format_id.is_some_and(|id| LOCAL_CURRENCY.contains(&id)));
    stated.map(|format| NumberFormat::from_code(&format.format_code)).unwrap_or_default()
}
