//! OpenDocument spreadsheets.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{Data, Ods, OdsError, Range, Reader};

use super::number_format::NumberFormat;
use super::sheet::{self, Content, Sheet};
use super::survey::{self, Survey};
use super::{DAMAGED, cell};
use crate::files::error::Cause;

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Cause> {
    let mut surveys = survey::of_sheets(bytes)?.into_iter();
    let mut workbook = Ods::new(Cursor::new(bytes))
        .map_err(|error| if matches!(error, OdsError::Password) { Cause::Encrypted } else { DAMAGED })?;
    Ok(sheet::each(workbook.sheets_metadata().to_vec(), |name| {
        content(&workbook.worksheet_range(name).map_err(|_| DAMAGED)?, surveys.next().unwrap_or_default())
    }))
}

fn content(range: &Range<Data>, survey: Survey) -> Result<Content, Cause> {
    let mut content = Content { merges: survey.merges, uncalculated: survey.uncalculated, ..Content::default() };
    let (top, left) = range.start().unwrap_or_default();
    // Times of day and durations are stored alike, so a column holds durations if any is not within a day.
    let is_no_time = |data| seconds(data).is_some_and(|seconds| cell::time_of_day(seconds).is_none());
    let durations: HashSet<_> = range.used_cells().filter(|(.., data)| is_no_time(data)).map(|(_, at, _)| at).collect();
    for (row, column, data) in range.used_cells() {
        let position = (top + row as u32, left + column as u32);
        let (text, is_number) = match seconds(data).filter(|_| durations.contains(&column)) {
            Some(seconds) => cell::duration(seconds),
            None => cell::text(data, survey.formats.get(&position).unwrap_or(&NumberFormat::Plain)),
        };
        content.cells.add(position, &text, is_number)?;
    }
    Ok(content)
}

fn seconds(data: &Data) -> Option<f64> {
    if let Data::DurationIso(text) = data { cell::seconds_in(text) } else { None }
}
