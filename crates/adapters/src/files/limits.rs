//! How much Segue will read. Each limit is well above real use, and is there to refuse quickly.

use std::fmt;

use super::error::Cause;

const MB: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    FileBytes,
    /// Of a workbook or a Parquet file, or of the text of a table's cells.
    UnpackedBytes,
    LineBytes,
    CellBytes,
    Columns,
    /// Rows times columns, in one table.
    Cells,
    /// Rows times columns, blank or not, in a workbook of a kind that is laid out whole in memory.
    GridCells,
    Nesting,
    /// From one JSON or Parquet file.
    Tables,
}

impl Limit {
    pub const fn most(self) -> u64 {
        match self {
            Self::FileBytes => 1000 * MB,
            Self::UnpackedBytes => 2000 * MB,
            Self::LineBytes => 64 * MB,
            Self::CellBytes => MB,
            Self::Columns => 10_000,
            Self::Cells => 200_000_000,
            Self::GridCells => 20_000_000,
            Self::Nesting => 64,
            Self::Tables => 1000,
        }
    }

    pub(super) fn check(self, amount: impl TryInto<u64>) -> Result<(), Cause> {
        if amount.try_into().is_ok_and(|amount| amount <= self.most()) { Ok(()) } else { Err(Cause::TooLarge(self)) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, millions) = (self.most(), self.most() / MB);
        match self {
            Self::FileBytes => write!(out, "the file is larger than {millions} MB"),
            Self::UnpackedBytes => write!(out, "the file unpacks to more than {millions} MB"),
            Self::LineBytes => write!(out, "a line is longer than {millions} MB"),
            Self::CellBytes => write!(out, "a cell is longer than {millions} MB"),
            Self::Columns => write!(out, "the table has more than {most} columns"),
            Self::Cells => write!(out, "the table has more than {millions} million cells"),
            Self::GridCells => write!(out, "the sheets span more than {millions} million cells, blank or not"),
            Self::Nesting => write!(out, "values are nested more than {most} deep"),
            Self::Tables => write!(out, "the file would make more than {most} tables"),
        }
    }
}
