//! Compiles a [`Query`] to SQL.

mod condition;
mod derived;
mod figure;
mod filter;
mod measure;
mod names;
mod order;
mod reach;
mod relation;
mod row;
mod select;
mod term;

use std::cell::Cell;

use segue_core::{ClassName, Query};
use segue_ports::QueryError;

use crate::mapping::{Mapped, Mapping};

pub use names::NameQuery;
pub use select::Shape;

type Compiled<T = String> = Result<T, QueryError>;

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    mapping: &'a Mapping,
    /// The rows that may be read, for each class of which not all may.
    visible: &'a [Query],
    aliases: &'a Cell<usize>,
}

impl Mapping {
    pub fn compile<T>(&self, visible: &[Query], work: impl FnOnce(Compiler) -> Compiled<T>) -> Compiled<T> {
        work(Compiler { mapping: self, visible, aliases: &Cell::new(0) })
    }
}

impl<'a> Compiler<'a> {
    fn alias(self) -> String {
        format!("t{}", self.aliases.replace(self.aliases.get() + 1))
    }

    fn class(self, name: &ClassName) -> Compiled<&'a Mapped> {
        Some(self.mapping.table(name)?).filter(|table| table.is_listed).ok_or_else(|| unknown("table", name))
    }
}

fn unknown(kind: &'static str, name: impl ToString) -> QueryError {
    QueryError::UnknownName { kind, name: name.to_string() }
}

/// Selects each as `{prefix}0`, `{prefix}1` and so on.
fn named(prefix: &str, cells: &[String]) -> Vec<String> {
    cells.iter().enumerate().map(|(at, cell)| format!("{cell} AS {prefix}{at}")).collect()
}

/// The columns that [`named`] made, in the subquery with this alias.
fn numbered(alias: &str, prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|at| format!("{alias}.{prefix}{at}")).collect()
}

fn equal(these: &[String], those: &[String]) -> String {
    crate::statement::all(these.iter().zip(those).map(|(this, that)| format!("{this} = {that}")))
}
