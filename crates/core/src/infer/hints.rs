//! What a source or a profile says of a table, which inference then does not guess.

use std::collections::HashMap;

use crate::lexicon::Unit;
use crate::{FieldKind, Join};

/// What is already known of a table.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The header of the key column. Its cells must be present and distinct; they stay text exactly as given.
    pub key: Option<String>,
    /// The header of the label column.
    pub label: Option<String>,
    /// The rows are only those that a caller showed.
    pub is_sample: bool,
    /// Semicolons parted the cells, as they do where the decimal mark is a comma.
    pub has_semicolons: bool,
    /// The headers of what a service put around each record. A date among them says only when it was stored.
    pub stamps: Vec<String>,
    /// What the user has said, which may name a table that has no name.
    pub said: String,
    /// Foreign keys that the source declares: a header, and the name of the table whose key it holds.
    pub references: Vec<(String, String)>,
    /// What the source says of the table.
    pub comment: Option<String>,
    /// What the source says of columns, by header.
    pub comments: Vec<(String, String)>,
    /// By the column's name.
    pub columns: HashMap<String, ColumnHint>,
    pub stored: Option<Stored>,
}

/// The table stays in a database, and the rows are a sample of it. Inference then moves no cells, and adds only
/// the columns that have a [`Derivation`](crate::Derivation).
#[derive(Clone, Debug)]
pub struct Stored {
    /// The header of the declared key. It is typed like any other column.
    pub key: Option<String>,
    pub foreign_keys: Vec<Join>,
    /// How much of the table the sample is, up to 1.
    pub share: f64,
}

impl Hints {
    /// Whether cells may be moved, or parted into new columns.
    pub(super) fn allow_reshaping(&self) -> bool {
        !self.is_sample && self.stored.is_none()
    }

    pub(crate) fn share(&self) -> f64 {
        self.stored.as_ref().map_or(1.0, |stored| stored.share)
    }
}

/// How to read a column's cells.
#[derive(Clone, Debug, Default)]
pub struct ColumnHint {
    /// Cells that cannot be of this kind are missing. Text is kept as it is written.
    pub kind: Option<FieldKind>,
    /// That of bare figures, and the one that others are converted to.
    pub unit: Option<&'static Unit>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    /// What parts the members of a list.
    pub separator: Option<char>,
    /// The cells that mean "no value", in place of the usual ones.
    pub missing: Option<Vec<String>>,
}

impl ColumnHint {
    /// The kind that is stated, or else the only one that the other hints make sense for.
    pub(super) fn implied_kind(&self) -> Option<FieldKind> {
        let of_list = self.separator.map(|_| FieldKind::List);
        self.kind.or(of_list).or(self.unit.map(|_| FieldKind::Number))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}
