//! What a database declares: its tables, their columns and their keys.

#[cfg(feature = "postgres")]
pub mod postgres;
#[cfg(feature = "sqlite")]
pub mod sqlite;

use crate::Note;
use crate::statement::quoted;

#[derive(Debug, Default)]
pub struct Catalog {
    pub tables: Vec<StoredTable>,
    /// What was left out.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Default)]
pub struct StoredTable {
    pub name: String,
    /// What follows `FROM`.
    pub source: String,
    pub columns: Vec<StoredColumn>,
    /// The name and type of each column that words cannot match.
    pub unusable: Vec<(String, String)>,
    /// The columns of the primary key.
    pub key: Vec<String>,
    pub references: Vec<Reference>,
    /// `rowid` or `ctid`.
    pub address: Option<StoredColumn>,
    /// PostgreSQL can pick some of its rows without reading the rest.
    pub has_pages: bool,
    /// PostgreSQL's idea of how many rows it has.
    pub estimate: usize,
    pub comment: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct StoredColumn {
    pub name: String,
    pub storage: Storage,
    /// As a cast would name it.
    pub type_name: String,
    pub is_required: bool,
    pub is_indexed: bool,
    pub comment: Option<String>,
}

/// A foreign key of one column.
#[derive(Clone, Debug)]
pub struct Reference {
    pub column: String,
    pub table: String,
    pub target: String,
}

/// How a column is kept. In SQLite this is only what it prefers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    Integer,
    Decimal,
    Single,
    Double,
    Money,
    Flag,
    Date,
    Time,
    Text,
    Enum,
    Uuid,
    Array,
    Json,
    /// A `ctid`.
    Address,
    /// Anything else that can be written as text.
    #[default]
    Other,
}

impl Storage {
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal | Self::Single | Self::Double | Self::Money)
    }
}

impl StoredColumn {
    pub fn of(&self, alias: &str) -> String {
        format!("{alias}.{}", quoted(&self.name))
    }
}

impl StoredTable {
    pub fn column(&self, name: &str) -> Option<&StoredColumn> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// A key is of no use unless all of it can be read.
    pub fn key_columns(&self) -> Vec<StoredColumn> {
        self.key.iter().map(|name| self.column(name).cloned()).collect::<Option<_>>().unwrap_or_default()
    }
}

/// Segue's sessions and indexes may share a database with the data.
fn is_segues_own(table: &str) -> bool {
    let table = table.to_ascii_lowercase();
    table.starts_with("segue_") || table == "_sqlx_migrations"
}

/// The first cells of a row, with nothing for a null.
fn texts<const COUNT: usize>(row: &[Option<String>]) -> [&str; COUNT] {
    std::array::from_fn(|at| row.get(at).and_then(Option::as_deref).unwrap_or_default())
}

impl Catalog {
    fn leave_out_reference(&mut self, table: &str, target: &str) {
        let text = format!(
            "Its foreign key to \"{target}\" has several columns, so it is followed only if one of them is a key by itself."
        );
        self.notes.push(Note::remark(table, text));
    }
}
