//! Gathers records into a table, and tells inference what the source knew of its columns.

use std::collections::HashSet;

use segue_core::{ColumnHint, RawTable};

use super::cell::{Notation, is_blank};
use super::header::Header;
use super::row::{Row, Source};
use crate::files::error::Cause;
use crate::files::limits::Limit;
use crate::files::names::first_free;
use crate::files::notes::Notes;

pub struct Records<'a> {
    header: &'a Header,
    /// The source's columns that the table has.
    columns: Vec<usize>,
    notations: Vec<Notation>,
    table: RawTable,
}

impl<'a> Records<'a> {
    pub fn new(name: &str, source: &dyn Source, header: &'a Header) -> Result<Self, Cause> {
        let columns = used_columns(source, header);
        Limit::Columns.check(columns.len())?;
        check_cells(&header.names)?;
        let table = RawTable::new(name, columns.iter().map(|&column| header.names.cell(column)));
        Ok(Self { header, notations: vec![Notation::default(); columns.len()], columns, table })
    }

    pub fn name(&self) -> &str {
        self.table.name()
    }

    pub fn count(&self) -> usize {
        self.table.rows()
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn lacks_first_cell(&self, row: &Row) -> bool {
        self.columns.first().is_some_and(|&column| row.cell(column).is_empty())
    }

    pub fn push(&mut self, row: &Row) -> Result<(), Cause> {
        check_cells(row)?;
        Limit::Cells.check((self.count() + 1).saturating_mul(self.width()))?;
        if !row.are_numbers.is_empty() {
            for (notation, &column) in self.notations.iter_mut().zip(&self.columns) {
                notation.see(row.cell(column), row.are_numbers.get(column) == Some(&true));
            }
        }
        self.table.push_row(self.columns.iter().map(|&column| row.cells.get(column).unwrap_or_default()));
        Ok(())
    }

    pub fn finish(mut self, notes: &mut Notes) -> Result<RawTable, Cause> {
        let header = self.header;
        if self.count() == 0 {
            return Err(Cause::HeaderOnly { line: header.names.number });
        }
        // A data frame's export leaves only its first column unnamed.
        let unnamed = self.columns.iter().skip(1).filter(|&&column| header.names.cell(column).is_empty()).count();
        if !header.rows.is_empty() && unnamed * 2 >= self.width() {
            notes.guess(
                "The row that was taken for the header leaves half of the columns or more unnamed",
                "header_row",
            );
        }
        let mut names = HashSet::new();
        for (position, (&column, notation)) in (1..).zip(self.columns.iter().zip(self.notations)) {
            let stated = header.units.iter().find(|(own, _)| *own == column);
            // Hints go by the name that inference will give a blank or repeated header.
            let name = match header.names.cell(column) {
                "" => first_free(&format!("column {position}"), |name| names.contains(name)),
                given => first_free(given, |name| names.contains(name)),
            };
            let (unit, stored) = (stated.and_then(|(_, hint)| hint.unit), notation.hint(&name));
            if unit.is_some() || stored.is_some() {
                self.table.hints.columns.insert(name.clone(), ColumnHint { unit, ..stored.unwrap_or_default() });
            }
            names.insert(name);
        }
        Ok(self.table)
    }
}

fn check_cells(row: &Row) -> Result<(), Cause> {
    Limit::CellBytes
        .check(row.cells.as_slice().len())
        .or_else(|_| row.cells.iter().try_for_each(|cell| Limit::CellBytes.check(cell.len())))
}

/// Leaves out the columns with neither a name nor a value, which spreadsheets save around a table.
fn used_columns(source: &dyn Source, header: &Header) -> Vec<usize> {
    let mut is_used: Vec<_> = header.names.cells.iter().map(|name| !is_blank(name)).collect();
    if is_used.contains(&false) {
        let mut rows = source.rows();
        while let Some(row) = rows.advance() {
            if row.number > header.end {
                is_used.iter_mut().zip(&row.cells).for_each(|(is_used, cell)| *is_used |= !is_blank(cell));
            }
        }
    }
    (0..is_used.len()).filter(|&column| is_used[column]).collect()
}
