//! A row of cells, and where rows come from.

use csv::StringRecord;

use super::cell::is_blank;

#[derive(Clone, Default)]
pub struct Row {
    pub cells: StringRecord,
    /// Which cells the source stored as numbers. Text has no such thing, and leaves this empty.
    pub are_numbers: Vec<bool>,
    /// Its line or sheet row, from 1.
    pub number: usize,
    /// A blank row comes just before this one.
    pub follows_gap: bool,
    /// The file stops in this row, with no line end.
    pub is_unfinished: bool,
}

pub trait Source {
    /// The rows that are not blank, from the first.
    fn rows(&self) -> Box<dyn Cursor + '_>;

    /// What a row's number counts: "line" or "row".
    fn noun(&self) -> &'static str;
}

pub trait Cursor {
    fn advance(&mut self) -> Option<&Row>;
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !is_blank(cell))
    }

    /// The first cell that is not blank.
    pub fn first(&self) -> &str {
        self.filled().next().unwrap_or_default().trim()
    }

    pub fn is_lone(&self) -> bool {
        self.filled().nth(1).is_none()
    }

    /// Whether it has a cell for every named column, and nothing but blanks past the header's end.
    pub fn fits(&self, header: &Self) -> bool {
        let (own, named) = (self.cells.len(), header.cells.len());
        own == named || self.cells.iter().skip(named).chain(header.cells.iter().skip(own)).all(is_blank)
    }

    /// `#1` and `#ff0000` begin records, and `#` a header.
    pub fn may_be_comment(&self) -> bool {
        let rest = self.cell(0).strip_prefix('#');
        rest.is_some_and(|rest| rest.starts_with([' ', '#']) || self.cells.len() == 1)
    }
}
