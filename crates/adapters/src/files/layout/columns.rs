//! What the columns hold in a table's first rows, against which an odd row is judged.

use super::cell::{is_figure, is_word};
use super::row::Row;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Figures,
    Words,
    Unclear,
}

pub struct Columns(Vec<Content>);

impl Columns {
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let mut counts: Vec<(usize, usize)> = Vec::new();
        for row in rows {
            counts.resize(counts.len().max(row.cells.len()), (0, 0));
            for ((figures, words), cell) in counts.iter_mut().zip(&row.cells) {
                *figures += usize::from(is_figure(cell));
                *words += usize::from(is_word(cell));
            }
        }
        let content = |(figures, words)| match (figures, words) {
            (0, 1..) => Content::Words,
            _ if figures > 3 * words => Content::Figures,
            _ => Content::Unclear,
        };
        Self(counts.into_iter().map(content).collect())
    }

    /// The cells of `row` in the columns that hold `content`.
    pub fn cells<'a>(&'a self, row: &'a Row, content: Content) -> impl Iterator<Item = &'a str> {
        row.cells.iter().zip(&self.0).filter(move |(_, held)| **held == content).map(|(cell, _)| cell.trim())
    }

    pub fn has_word_among_figures(&self, row: &Row) -> bool {
        self.cells(row, Content::Figures).any(is_word)
    }

    /// Whether `row` reads as their header: it has no figure, and has a word where they have figures.
    pub fn are_named_by(&self, row: &Row) -> bool {
        !row.filled().any(is_figure) && self.has_word_among_figures(row)
    }

    pub fn could_hold(&self, row: &Row) -> bool {
        !self.has_word_among_figures(row) && !self.cells(row, Content::Words).any(is_figure)
    }
}
