//! A sheet's cells, kept by position so that the blanks between them cost nothing.

use std::collections::BTreeSet;
use std::ops::Range;

use super::row::{Cursor, Row, Source};
use crate::files::encoding::without_lookalikes;
use crate::files::error::Cause;
use crate::files::limits::Limit;

/// In any order.
#[derive(Default)]
pub struct Cells {
    text: String,
    cells: Vec<Cell>,
}

/// In reading order.
pub struct Grid {
    text: String,
    cells: Vec<Cell>,
    /// Those that have a cell.
    columns: Vec<u32>,
}

#[derive(Clone)]
struct Cell {
    /// Row and column, from 0.
    position: (u32, u32),
    text: Range<u32>,
    is_number: bool,
}

struct Rows<'a> {
    grid: &'a Grid,
    unread: &'a [Cell],
    row: Row,
}

impl Cells {
    pub fn add(&mut self, position: (u32, u32), text: &str, is_number: bool) -> Result<(), Cause> {
        let text = without_lookalikes(text.into());
        let (text, start) = (text.trim(), self.text.len());
        Limit::CellBytes.check(text.len()).map_err(|cause| cause.at(format!("row {}", u64::from(position.0) + 1)))?;
        Limit::UnpackedBytes.check(start + text.len())?;
        Limit::Cells.check(self.cells.len())?;
        if !text.is_empty() {
            self.text.push_str(text);
            self.cells.push(Cell { position, text: start as u32..self.text.len() as u32, is_number });
        }
        Ok(())
    }

    pub fn arrange(self) -> Result<Grid, Cause> {
        let columns: BTreeSet<_> = self.cells.iter().map(|cell| cell.position.1).collect();
        let mut grid = Grid { text: self.text, cells: self.cells, columns: columns.into_iter().collect() };
        grid.sort();
        Limit::Columns.check(grid.columns.len())?;
        Limit::Cells.check(grid.cells.chunk_by(Cell::is_beside).count().saturating_mul(grid.columns.len()))?;
        Ok(grid)
    }
}

impl Grid {
    /// Of two cells in one place, the first stays.
    fn sort(&mut self) {
        self.cells.sort_by_key(|cell| cell.position);
        self.cells.dedup_by_key(|cell| cell.position);
    }

    fn text_of(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

#[cfg(feature = "workbooks")]
impl Grid {
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Text that is merged down over several rows belongs to each. A number does not, or it would be summed twice.
    /// Each of `merges` is a cell and the last row that it covers.
    pub fn fill_down(&mut self, mut merges: Vec<((u32, u32), u32)>) {
        let rows: Vec<_> = self.cells.chunk_by(Cell::is_beside).map(|row| row[0].position.0).collect();
        let (mut copies, mut covered) = (Vec::new(), None);
        merges.sort_unstable_by_key(|&((row, column), _)| (column, row));
        for ((top, column), bottom) in merges {
            // Merges overlap only in a damaged file, where they could multiply the cells without end.
            if covered >= Some((column, top)) {
                continue;
            }
            covered = Some((column, bottom));
            let found = self.cells.binary_search_by_key(&(top, column), |cell| cell.position);
            if let Some(cell) = found.ok().map(|at| &self.cells[at]).filter(|cell| !cell.is_number) {
                let below = rows[rows.partition_point(|&row| row <= top)..].iter().take_while(|&&row| row <= bottom);
                copies.extend(below.map(|&row| Cell { position: (row, column), ..cell.clone() }));
            }
        }
        self.cells.extend(copies);
        self.sort();
    }
}

impl Cell {
    fn is_beside(&self, other: &Self) -> bool {
        self.position.0 == other.position.0
    }
}

impl Source for Grid {
    fn rows(&self) -> Box<dyn Cursor + '_> {
        Box::new(Rows { grid: self, unread: &self.cells, row: Row::default() })
    }

    fn noun(&self) -> &'static str {
        "row"
    }
}

impl Cursor for Rows<'_> {
    fn advance(&mut self) -> Option<&Row> {
        let index = self.unread.first()?.position.0;
        self.row.follows_gap = index as usize > self.row.number;
        self.row.number = index as usize + 1;
        self.row.cells.clear();
        self.row.are_numbers.clear();
        for &column in &self.grid.columns {
            let cell = self.unread.first().filter(|cell| cell.position == (index, column));
            self.unread = &self.unread[usize::from(cell.is_some())..];
            self.row.cells.push_field(cell.map_or("", |cell| self.grid.text_of(cell)));
            self.row.are_numbers.push(cell.is_some_and(|cell| cell.is_number));
        }
        Some(&self.row)
    }
}
