//! Maps what inference made of a sample back onto the database's own tables and columns.

mod candidates;
mod column;
mod fitting;
mod identity;
mod joins;
mod reading;
mod remarks;
mod spellings;

use std::collections::HashMap;

use segue_core::{Class, ClassName, Derivation, FieldName, Join};
use segue_ports::QueryError;

use crate::catalog::StoredTable;
use crate::dialect::Dialect;

pub use column::MappedColumn;
pub use identity::{Basis, Identity};
pub use reading::Reading;

#[derive(Debug)]
pub struct Mapping {
    pub dialect: Dialect,
    pub tables: Vec<Mapped>,
    loose_joins: Vec<(ClassName, Join)>,
}

#[derive(Debug)]
pub struct Mapped {
    pub class: Class,
    pub stored: StoredTable,
    pub identity: Identity,
    /// These two also have the hidden columns, which the class lacks.
    pub columns: HashMap<FieldName, MappedColumn>,
    pub derived: HashMap<FieldName, Derivation>,
    /// At start-up.
    pub rows: usize,
    /// Only a sample of it was read.
    pub is_large: bool,
    /// Queries may be about it. The others only lend columns.
    pub is_listed: bool,
}

impl Mapping {
    pub fn table(&self, name: &ClassName) -> Result<&Mapped, QueryError> {
        let unknown = || QueryError::UnknownName { kind: "table", name: name.to_string() };
        self.tables.iter().find(|table| table.class.name == *name).ok_or_else(unknown)
    }

    pub fn joins_exactly(&self, start: &ClassName, join: &Join) -> bool {
        !self.loose_joins.iter().any(|(class, loose)| class == start && loose == join)
    }
}
