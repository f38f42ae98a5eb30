//! A sheet, whichever kind of workbook it came from.

use calamine::{Dimensions, SheetType, SheetVisible};

use crate::files::error::Cause;
use crate::files::layout::{Cells, Grid};
use crate::files::notes::Notes;

/// Row and column, from 0.
pub type Position = (u32, u32);

pub struct Sheet {
    pub name: String,
    pub is_visible: bool,
    /// A fault matters only if the sheet is wanted.
    pub grid: Result<Grid, Cause>,
    /// How many formulas have no saved result.
    uncalculated: usize,
}

#[derive(Default)]
pub struct Content {
    pub cells: Cells,
    pub merges: Vec<Dimensions>,
    pub uncalculated: usize,
}

/// Those of `listed` that are not charts or macros.
pub fn each(listed: Vec<calamine::Sheet>, mut read: impl FnMut(&str) -> Result<Content, Cause>) -> Vec<Sheet> {
    let sheet = |listed: calamine::Sheet| {
        let content = read(&listed.name);
        let uncalculated = content.as_ref().map_or(0, |content| content.uncalculated);
        let grid = content.and_then(|content| {
            let mut grid = content.cells.arrange()?;
            grid.fill_down(content.merges.iter().map(|merge| (merge.start, merge.end.0)).collect());
            Ok(grid)
        });
        Sheet { name: listed.name, is_visible: listed.visible == SheetVisible::Visible, grid, uncalculated }
    };
    listed.into_iter().filter(|listed| listed.typ == SheetType::WorkSheet).map(sheet).collect()
}

impl Sheet {
    pub fn note_uncalculated(&self, notes: &mut Notes) {
        let formulas = match self.uncalculated {
            0 => return,
            1 => "A formula has no saved result, so its cell is".to_owned(),
            count => format!("{count} formulas have no saved result, so their cells are"),
        };
        notes.doubt(&format!("{formulas} blank; open the workbook in a spreadsheet and save it"));
    }
}
