//! Sorts the rows under a header into records and the rest.

use std::mem;

use segue_core::RawTable;

use super::cell::is_figure;
use super::furniture::{is_marked_as_footnote, is_sentence};
use super::header::Header;
use super::oddities::{Oddities, Oddity};
use super::records::Records;
use super::row::{Row, Source};
use super::short_rows::Widths;
use super::totals::{self, Label, Sums};
use crate::files::dialect::Dialect;
use crate::files::error::Cause;
use crate::files::notes::Notes;

const MOST_FOOTER_ROWS: usize = 50;

pub struct Body<'a> {
    header: &'a Header,
    noun: &'static str,
    keeps_totals: bool,
    records: Records<'a>,
    widths: Widths,
    sums: Sums<'a>,
    /// Rows that may be a footer, held back until a record shows that they were not the last.
    held: Vec<Row>,
    oddities: Oddities,
}

impl<'a> Body<'a> {
    pub fn new(name: &str, source: &'a dyn Source, header: &'a Header, dialect: &Dialect) -> Result<Self, Cause> {
        Ok(Self {
            header,
            noun: source.noun(),
            keeps_totals: dialect.keep_totals,
            records: Records::new(name, source, header)?,
            widths: Widths::default(),
            sums: Sums::new(source.rows(), header.end),
            held: Vec::new(),
            oddities: Oddities::default(),
        })
    }

    pub fn take(&mut self, row: &Row) -> Result<(), Cause> {
        if self.header.is_repeated_by(row) {
            self.oddities.add(Oddity::RepeatedHeader, row);
        } else if self.is_comment(row) {
            self.oddities.add(Oddity::Comment, row);
        } else if self.records.count() > 0 && self.may_be_footer(row) {
            if self.held.len() == MOST_FOOTER_ROWS {
                self.release(false)?;
            }
            self.held.push(row.clone());
        } else {
            self.release(false)?;
            self.keep(row)?;
        }
        Ok(())
    }

    pub fn finish(mut self, notes: &mut Notes) -> Result<RawTable, Cause> {
        self.release(true)?;
        self.widths.finish().map_err(|cause| cause.settled_by("separator or header_row", notes.table))?;
        self.oddities.report(self.noun, notes);
        self.records.finish(notes)
    }

    fn is_comment(&self, row: &Row) -> bool {
        row.may_be_comment()
            && self.records.width() > 1
            && (row.is_lone() || !row.fits(&self.header.names) || !self.header.columns.could_hold(row))
    }

    fn may_be_footer(&self, row: &Row) -> bool {
        self.label(row).is_some() || self.is_unlabelled_figures(row) || self.is_slight(row)
    }

    fn label(&self, row: &Row) -> Option<Label> {
        totals::label(row).filter(|_| !self.keeps_totals)
    }

    fn is_unlabelled_figures(&self, row: &Row) -> bool {
        !self.keeps_totals && self.records.lacks_first_cell(row) && row.filled().all(is_figure)
    }

    /// Text alone in its row; or a footnote with a comma in it, or with a date beside it.
    fn is_slight(&self, row: &Row) -> bool {
        let is_apart = || {
            let is_after_table = row.follows_gap || !self.held.is_empty();
            !row.fits(&self.header.names) || (is_after_table && row.filled().count() == 2)
        };
        self.records.width() > 1
            && if row.is_lone() { !is_figure(row.first()) } else { is_apart() && is_marked_as_footnote(row) }
    }

    fn release(&mut self, is_end: bool) -> Result<(), Cause> {
        let mut is_in_footer = false;
        let held = mem::take(&mut self.held);
        for (at, row) in held.iter().enumerate() {
            let omitted = self.as_totals(row, is_end, is_in_footer);
            let as_text = || self.as_footnote(row, is_in_footer).or_else(|| self.as_block(&held[at..]));
            let omitted = omitted.or_else(|| is_end.then(as_text)?);
            is_in_footer = is_end && omitted.is_some();
            if let Some(oddity) = omitted {
                self.oddities.add(oddity, row);
                continue;
            }
            let label = self.label(row);
            if label == Some(Label::Total) || (label == Some(Label::Qualified) && self.is_sparse(row)) {
                self.oddities.add(Oddity::KeptTotals, row);
            }
            self.keep(row)?;
        }
        Ok(())
    }

    fn as_totals(&mut self, row: &Row, is_end: bool, is_in_footer: bool) -> Option<Oddity> {
        let Some(label) = self.label(row) else {
            let adds_up = is_end && self.is_unlabelled_figures(row) && self.sums.bear_out(row, 2);
            return adds_up.then_some(Oddity::LikelyTotals);
        };
        // With no blank in it or above it, it could be a record named Total.
        let is_sparse = self.is_sparse(row);
        // One row equal to the next is weak evidence of a sum.
        let fewest = if is_sparse || self.oddities.has(Oddity::Totals) { 1 } else { 2 };
        let adds_up = self.sums.bear_out(row, fewest);
        let is_totals = match label {
            Label::Subtotal => true,
            Label::Total => adds_up || (is_end && is_sparse),
            Label::Qualified if adds_up && !is_sparse => return Some(Oddity::LikelyTotals),
            Label::Qualified => adds_up || is_in_footer,
            Label::Statistic => is_in_footer || (is_end && row.follows_gap),
        };
        is_totals.then_some(Oddity::Totals)
    }

    fn as_footnote(&self, row: &Row, is_in_footer: bool) -> Option<Oddity> {
        let is_apart = row.follows_gap || !row.fits(&self.header.names);
        if !self.is_slight(row) {
            None
        } else if is_in_footer || is_marked_as_footnote(row) {
            Some(Oddity::Footnote)
        } else {
            (is_apart && !row.is_unfinished && is_sentence(row.first())).then_some(Oddity::LikelyFootnote)
        }
    }

    /// Several last lines of text after a blank row, of which the first may be a bare title.
    fn as_block(&self, rows: &[Row]) -> Option<Oddity> {
        if !matches!(rows, [first, _, ..] if first.follows_gap) || !rows.iter().all(|row| self.is_slight(row)) {
            None
        } else if rows.iter().any(is_marked_as_footnote) {
            Some(if rows[0].fits(&self.header.names) { Oddity::LikelyFootnote } else { Oddity::Footnote })
        } else {
            rows.iter().all(|row| !row.fits(&self.header.names)).then_some(Oddity::LikelyFootnote)
        }
    }

    fn is_sparse(&self, row: &Row) -> bool {
        row.follows_gap || row.filled().count() < self.records.width()
    }

    fn keep(&mut self, row: &Row) -> Result<(), Cause> {
        let is_short = self.widths.check(row, self.header).map_err(|cause| match self.records.count() {
            0 => cause.settled_by("separator or header_row", self.records.name()),
            _ => cause,
        })?;
        if is_short {
            self.oddities.add(Oddity::KeptShort, row);
        }
        let is_heading = row.follows_gap && (row.is_lone() || self.header.columns.are_named_by(row));
        if self.records.width() > 1 && (is_heading || row.may_be_comment()) {
            self.oddities.add(Oddity::KeptHeading, row);
        }
        self.records.push(row).map_err(|cause| cause.at(format!("{} {}", self.noun, row.number)))
    }
}
