//! How the columns that no source holds were made, so that a database can work them out again for its own rows.

use crate::{FieldName, Join, Query};

#[derive(Clone, Debug, PartialEq)]
pub enum Derivation {
    /// These texts with spaces between them: a full name.
    Joined(Vec<FieldName>),
    /// The values of a column in the rows that a join reaches, in a table that only lists them.
    Gathered { join: Join, column: FieldName },
    /// A profile's formula.
    Arithmetic(Expression),
    /// A named phrase: whether the record is in this set.
    Members(Query),
}

/// It is missing if any input is, or if it divides by zero.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f64),
    /// A flag counts as 0 or 1, and a date as days. The column may be hidden.
    Column {
        /// The foreign key that leads to it, if it is another table's.
        through: Option<FieldName>,
        name: FieldName,
    },
    /// The sign is one of `+-*/`.
    Combined(Box<Expression>, char, Box<Expression>),
}

impl Expression {
    pub(crate) fn combined(self, sign: char, other: Self) -> Self {
        Self::Combined(Box::new(self), sign, Box::new(other))
    }
}
