//! Writes a table as pipe rows.

use crate::documents::blocks::Body;

const MAX_SPAN: usize = 32;
/// A longer cell is not repeated in the rows that it spans.
const MAX_REPEATED_BYTES: usize = 200;

#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    /// For each column, the first row that a cell from above does not cover.
    covered_until: Vec<usize>,
    /// The column of the cell being written, in the last row.
    cell: Option<usize>,
}

impl Table {
    pub fn has_cell(&self) -> bool {
        self.cell.is_some()
    }

    pub fn open_row(&mut self) {
        self.rows.push(Vec::new());
        self.cell = None;
        self.repeat_from_above();
    }

    pub fn open_cell(&mut self, columns: usize, rows: usize) {
        if self.rows.is_empty() {
            self.open_row();
        }
        let row = self.rows.len() - 1;
        let start = self.rows[row].len();
        let end = start + columns.clamp(1, MAX_SPAN);
        self.rows[row].resize(end, String::new());
        self.covered_until.resize(end.max(self.covered_until.len()), 0);
        self.covered_until[start..end].fill(row + rows.min(MAX_SPAN));
        self.cell = Some(start);
        self.repeat_from_above();
    }

    pub fn write(&mut self, text: &str) {
        if let (Some(row), Some(column)) = (self.rows.last_mut(), self.cell) {
            let gap = if row[column].is_empty() { "" } else { " " };
            row[column].extend([gap, text]);
        }
    }

    pub fn finish(mut self) -> Vec<Body> {
        self.rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        if width < 2 {
            return self.into_paragraphs();
        }
        self.rows[0].resize(width, String::new());
        let header = format!("{}\n|{}", piped(&self.rows[0]), " --- |".repeat(width));
        vec![Body::Table { header, rows: self.rows[1..].iter().map(|row| piped(row)).collect() }]
    }

    pub fn into_paragraphs(self) -> Vec<Body> {
        self.rows.into_iter().flatten().filter(|cell| !cell.is_empty()).map(Body::Paragraph).collect()
    }

    /// A cell that spans rows is written in each, so that every row can be read by itself.
    fn repeat_from_above(&mut self) {
        let number = self.rows.len() - 1;
        let [.., above, row] = self.rows.as_mut_slice() else { return };
        while self.covered_until.get(row.len()).is_some_and(|&until| until > number) {
            row.push(above.get(row.len()).filter(|cell| cell.len() <= MAX_REPEATED_BYTES).cloned().unwrap_or_default());
        }
    }
}

fn piped(cells: &[String]) -> String {
    format!("| {} |", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}
