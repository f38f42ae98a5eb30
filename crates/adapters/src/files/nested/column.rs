//! A column's cells, kept until all are known, since they decide what can part the members of a list.

use std::collections::HashSet;

use segue_core::{ColumnHint, FieldKind, fold};

use super::Node;
use crate::files::encoding::without_lookalikes;
use crate::files::error::Cause;
use crate::files::layout::Notation;
use crate::files::limits::Limit;

/// ASCII's unit separator, which is taken out of members so that it is always free.
const PARTING: char = '\x1F';
/// Each is one byte, as `PARTING` is, so that cells keep their places when it is put in.
const SEPARATORS: [char; 4] = ['|', ';', '~', '^'];

#[derive(Default)]
pub struct Column {
    pub name: String,
    text: String,
    /// For each filled cell, its row and where its text ends.
    cells: Vec<(u32, u32)>,
    notation: Notation,
    is_list: bool,
}

impl Column {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn is_list(&self) -> bool {
        self.is_list
    }

    pub fn is_stored_as_numbers(&self) -> bool {
        self.notation.is_stored_as_numbers()
    }

    pub fn has_cell_in(&self, row: usize) -> bool {
        self.cells.last().is_some_and(|&(last, _)| last as usize == row)
    }

    /// Rows must come in order. Gives the number of bytes that the cell takes.
    pub fn set(&mut self, row: usize, value: &Node) -> Result<usize, Cause> {
        let start = self.text.len();
        for member in value.members().into_iter().map(str::trim).filter(|member| !member.is_empty()) {
            if self.text.len() > start {
                self.text.push(PARTING);
            }
            self.text.extend(without_lookalikes(member.into()).split(PARTING));
            Limit::CellBytes.check(self.text.len() - start)?;
        }
        if self.text.len() > start {
            self.cells.push((row as u32, self.text.len() as u32));
            self.notation.see(&self.text[start..], matches!(value, Node::Number(_)));
            self.is_list |= matches!(value, Node::List(_));
        }
        Ok(self.text.len() - start)
    }

    /// A cell for every row, and blanks for ever after.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let (mut filled, mut start) = (self.cells.iter().peekable(), 0);
        (0..).map(move |row| {
            let end = filled.next_if(|(own, _)| *own == row).map_or(start, |&(_, end)| end as usize);
            &self.text[std::mem::replace(&mut start, end)..end]
        })
    }

    pub fn could_be_key(&self, rows: usize) -> bool {
        let mut seen = HashSet::new();
        !self.is_list && self.cells.len() == rows && self.cells().take(rows).all(|cell| seen.insert(fold(cell)))
    }

    /// Puts a readable separator between the members of lists, and says how the cells are to be read.
    pub fn settle(&mut self) -> Option<ColumnHint> {
        if !self.is_list {
            return self.notation.hint(&self.name);
        }
        let separator = SEPARATORS.into_iter().find(|&mark| !self.text.contains(mark)).unwrap_or(PARTING);
        self.text = self.text.replace(PARTING, separator.encode_utf8(&mut [0; 4]));
        Some(ColumnHint { kind: Some(FieldKind::List), separator: Some(separator), ..ColumnHint::default() })
    }
}
