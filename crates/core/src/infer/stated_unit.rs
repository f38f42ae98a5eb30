//! A unit that a source states apart from a column's header and cells.

use super::ColumnHint;
use crate::lexicon::unit;
use crate::text::fold;

impl ColumnHint {
    /// For a column in the unit that `written` names, such as "kg" or "€", if the lexicon has it.
    pub fn in_unit_written(written: &str) -> Option<Self> {
        let found = unit(&fold(written.trim()).replace('²', "2"))?;
        Some(Self { unit: Some(found), ..Self::default() })
    }
}
