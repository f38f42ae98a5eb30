//! Rows that sum up others.

use super::cell::{is_blank, is_figure};
use super::row::{Cursor, Row};

const TOTALS: [&str; 9] = ["total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "somme"];
const SUBTOTALS: [&str; 4] = ["subtotal", "subtotals", "sub-total", "sub total"];
const STATISTICS: [&str; 7] = ["average", "avg", "mean", "median", "count", "minimum", "maximum"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Total,
    Subtotal,
    /// `North total` or `Total for May`, but also `Total Recall`.
    Qualified,
    Statistic,
}

/// Adds up the columns only when a row claims to be their total, so that most tables pay nothing for it.
pub struct Sums<'a> {
    rows: Box<dyn Cursor + 'a>,
    header_end: usize,
    /// Since the last subtotal.
    group: Sum,
    all: Sum,
}

#[derive(Default)]
struct Sum {
    rows: usize,
    /// With a decimal point, and with a decimal comma.
    columns: Vec<[f64; 2]>,
}

/// That of a row with nothing else but figures, or with its group's name before the label.
pub fn label(row: &Row) -> Option<Label> {
    let mut filled = row.filled();
    let label = filled.next().and_then(label_in).or_else(|| {
        let second = filled.next().and_then(label_in)?;
        (second == Label::Subtotal || (second == Label::Total && row.cells.iter().any(is_blank))).then_some(second)
    })?;
    filled.all(|cell| is_figure(cell) || cell.trim_start().starts_with(|c: char| c.is_ascii_digit())).then_some(label)
}

fn label_in(cell: &str) -> Option<Label> {
    let cell = cell.trim().trim_end_matches(':');
    let is_among = |labels: &[&str], text: &str| labels.iter().any(|label| text.eq_ignore_ascii_case(label));
    let is_at_an_end = |labels: &[&str]| {
        let ends = [cell.split_once(' ').map(|(first, _)| first), cell.rsplit_once(' ').map(|(_, last)| last)];
        ends.into_iter().flatten().any(|word| is_among(labels, word))
    };
    if is_among(&TOTALS, cell) {
        Some(Label::Total)
    } else if is_among(&SUBTOTALS, cell) {
        Some(Label::Subtotal)
    } else if is_among(&STATISTICS, cell) {
        Some(Label::Statistic)
    } else {
        is_at_an_end(&["total", "totals", "subtotal"]).then_some(Label::Qualified)
    }
}

impl<'a> Sums<'a> {
    pub fn new(rows: Box<dyn Cursor + 'a>, header_end: usize) -> Self {
        Self { rows, header_end, group: Sum::default(), all: Sum::default() }
    }

    /// Whether `claim` sums the rows of its group or all rows above it, of which there must be `fewest`.
    /// Claims must come in the order of their rows.
    pub fn bear_out(&mut self, claim: &Row, fewest: usize) -> bool {
        while let Some(row) = self.rows.advance().filter(|row| row.number < claim.number) {
            if row.number > self.header_end {
                self.group.add(row);
                self.all.add(row);
            }
        }
        let is_total = [&self.group, &self.all].into_iter().any(|sum| sum.rows >= fewest && sum.matches(claim));
        if is_total || label(claim) == Some(Label::Subtotal) {
            self.group = Sum::default();
        } else {
            self.group.add(claim);
            self.all.add(claim);
        }
        is_total
    }
}

impl Sum {
    fn add(&mut self, row: &Row) {
        self.rows += 1;
        self.columns.resize(self.columns.len().max(row.cells.len()), [0.0; 2]);
        for (sums, cell) in self.columns.iter_mut().zip(&row.cells) {
            sums.iter_mut().zip(readings(cell)).for_each(|(sum, reading)| *sum += reading.unwrap_or(0.0));
        }
    }

    /// Half of the figures will do, since the others may be averages.
    fn matches(&self, claim: &Row) -> bool {
        let is_near = |(sum, reading): (&f64, Option<f64>)| {
            reading.is_some_and(|figure| figure != 0.0 && (figure - sum).abs() <= (sum.abs() * 1e-6).max(0.011))
        };
        let is_sum = |(sums, cell): &(&[f64; 2], &str)| sums.iter().zip(readings(cell)).any(is_near);
        let matching = self.columns.iter().zip(&claim.cells).filter(is_sum).count();
        let is_amount = |cell: &&str| readings(cell).iter().flatten().any(|&figure| figure != 0.0);
        matching > 0 && matching * 2 >= claim.filled().filter(is_amount).count()
    }
}

fn readings(cell: &str) -> [Option<f64>; 2] {
    let cell = cell.trim_end_matches(char::is_alphabetic);
    if !is_figure(cell) {
        return [None; 2];
    }
    ['.', ','].map(|mark| {
        let kept = cell.chars().filter(|&c| c.is_ascii_digit() || c == '-' || c == mark);
        kept.map(|c| if c == mark { '.' } else { c }).collect::<String>().parse().ok()
    })
}
