//! What a cell looks like, as far as layout needs to know. Its type is settled later, by inference.

use segue_core::{ColumnHint, DecimalMark, FieldKind};

use crate::files::probe;

/// What stands for a figure in a record, and so is no sign of a header.
const PLACEHOLDERS: [&str; 10] = ["na", "n/a", "nan", "null", "none", "nil", "tbc", "tbd", "poa", "unknown"];

/// How a column's numbers were stored, which shows whether a point in them can be trusted.
#[derive(Clone, Copy, Default)]
pub struct Notation {
    has_numbers: bool,
    has_typed_digits: bool,
    /// A whole number, such as an id, that would lose digits as a float.
    has_long_integers: bool,
}

impl Notation {
    pub fn see(&mut self, cell: &str, is_number: bool) {
        self.has_numbers |= is_number;
        self.has_typed_digits = self.has_typed_digits || (!is_number && has_digit(cell));
        self.has_long_integers |= is_number && is_long_integer(cell);
    }

    pub fn is_stored_as_numbers(self) -> bool {
        self.has_numbers && !self.has_typed_digits
    }

    pub fn hint(self, header: &str) -> Option<ColumnHint> {
        if self.has_long_integers && !probe::is_date_header(header) {
            return Some(ColumnHint { kind: Some(FieldKind::Text), ..ColumnHint::default() });
        }
        self.is_stored_as_numbers().then(|| ColumnHint { decimal: Some(DecimalMark::Point), ..ColumnHint::default() })
    }
}

fn is_long_integer(cell: &str) -> bool {
    cell.len() > f64::DIGITS as usize
        && cell.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
        && cell.parse::<f64>().is_ok_and(|number| number.to_string() != cell)
}

pub fn is_blank(cell: &str) -> bool {
    cell.trim_start().is_empty()
}

pub fn has_digit(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
}

/// A number, an amount or a date.
pub fn is_figure(cell: &str) -> bool {
    has_digit(cell) && !cell.contains(char::is_alphabetic)
}

/// Something that could name a column.
pub fn is_word(cell: &str) -> bool {
    let cell = cell.trim();
    cell.contains(char::is_alphabetic)
        && !cell.starts_with(|c: char| c.is_ascii_digit() || c == '#')
        && !PLACEHOLDERS.iter().any(|mark| mark.eq_ignore_ascii_case(cell))
}

pub fn is_year(cell: &str) -> bool {
    cell.len() == 4 && matches!(cell.parse(), Ok(1900..2100))
}
