//! Finds the names and units of a table's columns, and where its records start.

use segue_core::ColumnHint;

use super::cell::is_blank;
use super::columns::Columns;
use super::furniture::{is_known_units, is_rule, is_subheading, is_units_of, unit_in};
use super::headless::{self, FirstRow};
use super::row::{Row, Source};
use super::titles::{self, Sample};
use super::two_rows;
use crate::files::error::Cause;
use crate::files::notes::{Notes, Places};

pub struct Header {
    /// All blank if the file has no header.
    pub names: Row,
    /// The rows that the names came from.
    pub rows: Vec<Row>,
    /// By column, as a row under the names gives them.
    pub units: Vec<(usize, ColumnHint)>,
    /// The number of the last row before the records.
    pub end: usize,
    pub columns: Columns,
}

impl Header {
    pub fn find(source: &dyn Source, header_row: Option<usize>, notes: &mut Notes) -> Result<Self, Cause> {
        let (sample, noun) = (Sample::of(source, header_row), source.noun());
        if let Some(number @ 1..) = header_row
            && sample.rows.first().is_none_or(|row| row.number != number)
        {
            return Err(Cause::NoSuchHeader { noun, number }.settled_by("another header_row", notes.table));
        }
        let first = sample.rows.get(sample.titles).ok_or(Cause::Empty)?;
        let (start, end) = match header_row {
            None => guess_rows(&sample, noun, notes),
            Some(0) => (sample.titles, sample.titles),
            Some(_) => (0, 1),
        };
        note_titles(&sample.rows[..start], noun, notes);

        let (rows, mut body) = (&sample.rows[start..end], &sample.rows[end..]);
        let cells = match rows {
            [only] => only.cells.clone(),
            [upper, lower] => two_rows::joined(upper, lower),
            _ => first.cells.iter().map(|_| "").collect(),
        };
        let names = Row { cells, number: first.number, ..Row::default() };
        let end = rows.last().map_or(first.number - 1, |row| row.number);
        let mut header = Self { names, rows: rows.to_vec(), units: Vec::new(), end, columns: Columns::of([]) };
        while let [row, rest @ ..] = body
            && header.is_followed_by_heading(row, rest)
        {
            header.take_units(row, noun, notes);
            (header.end, body) = (row.number, rest);
        }
        // Short rows must not vouch for themselves, unless there are no others to go by.
        let has_full_rows = body.iter().any(|row| row.fits(&header.names));
        let is_typical = |row: &&Row| row.fits(&header.names) == has_full_rows && !header.is_repeated_by(row);
        header.columns = Columns::of(body.iter().filter(is_typical));
        Ok(header)
    }

    /// Exports that were joined end to end repeat their header.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        row.cells.len() > 1 && self.rows.iter().any(|own| row.cells.iter().eq(&own.cells))
    }

    fn is_followed_by_heading(&self, row: &Row, body: &[Row]) -> bool {
        let Some(last) = self.rows.last() else { return false };
        let is_bare_units = || self.end == last.number && body.first().is_some_and(|next| is_units_of(row, next));
        row.fits(&self.names) && (is_subheading(row) || is_bare_units() || is_known_units(row, &Columns::of(body)))
    }

    fn take_units(&mut self, row: &Row, noun: &str, notes: &mut Notes) {
        let known = row.cells.iter().enumerate().filter_map(|(column, cell)| Some((column, unit_in(cell)?)));
        self.units.extend(known);
        let stated = row.cells.iter().filter(|cell| !is_blank(cell) && !is_rule(cell)).count();
        let place = format!("{noun} {}", row.number);
        match (stated, self.units.len()) {
            (0, _) => notes.tell(&format!("Left out {place} as a rule under the header")),
            (_, 0) => notes.doubt(&format!("Left out {place} as the columns' units, though Segue knows none of them")),
            _ => notes.tell(&format!("Read {place} as the columns' units")),
        }
    }
}

/// Where the header starts and ends among the sample's rows.
fn guess_rows(sample: &Sample, noun: &str, notes: &mut Notes) -> (usize, usize) {
    let (at, rows) = (sample.titles, &sample.rows);
    let (first, body) = (&rows[at], &rows[at + 1..]);
    let upper = match (rows[..at].last(), body) {
        (_, [lower, body @ ..]) if two_rows::continues(first, lower, body) => Some(at),
        (Some(above), _) if two_rows::completes(above, first) => Some(at - 1),
        _ => None,
    };
    if let Some(upper) = upper {
        if two_rows::stands_alone(&rows[upper], &rows[upper + 1]) {
            return (upper + 1, upper + 2);
        }
        let (above, below) = (rows[upper].number, rows[upper + 1].number);
        notes.guess(&format!("Joined {noun}s {above} and {below} into one header"), "header_row");
        return (upper, upper + 2);
    }
    let (verdict, place) = (headless::judge(first, body), format!("{noun} {}", first.number));
    if verdict == FirstRow::Record {
        let text = format!("There seems to be no header, so {place} is a record and the columns are numbered");
        notes.guess(&text, &format!("header_row = {}", first.number));
        return (at, at);
    }
    if verdict == FirstRow::Unsure {
        notes.guess(&format!("Read {place} as the header, though it looks like a record"), "header_row = 0");
    } else if let Some(number) = titles::rival(rows, at).map(|rival| rows[rival].number) {
        let text = format!("Read {place} as the header, though {noun} {number} is wider and follows a blank");
        notes.guess(&text, &format!("header_row = {number}"));
    }
    (at, at + 1)
}

fn note_titles(titles: &[Row], noun: &str, notes: &mut Notes) {
    let Some(places) = titles.iter().map(|row| row.number).collect::<Places>().named(noun) else { return };
    let text = format!("Left out {places} above the header");
    if titles.iter().all(|title| title.is_lone() || title.may_be_comment() || title.first().ends_with(':')) {
        notes.tell(&text);
    } else {
        notes.guess(&text, "header_row");
    }
}
