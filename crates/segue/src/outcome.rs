use segue_core::{Class, ClassName, Field, FieldName, Outcome as Core, Schema, Value as Typed};

use crate::{Passages, Value, value};

/// What a question found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Outcome<'a> {
    /// A page of records, or one record.
    Records(Records<'a>),
    /// A count, an aggregate, one property, or yes or no.
    Value(Figure<'a>),
    /// Figures in rows and columns.
    Table(Table<'a>),
    /// Passages of the documents.
    Passages(Passages<'a>),
}

/// One page of a set.
#[derive(Clone, Copy, Debug)]
pub struct Records<'a> {
    name: &'a ClassName,
    class: Option<&'a Class>,
    offset: usize,
    records: &'a segue_core::Records,
}

/// One row of the data.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    record: &'a segue_core::Record,
    class: Option<&'a Class>,
}

/// A value that can show itself with its unit.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub(crate) value: &'a Typed,
    pub(crate) field: Option<&'a Field>,
}

/// A single value as an answer.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    field: Option<&'a str>,
    cell: Cell<'a>,
}

/// Figures in rows and columns.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a> {
    columns: &'a [String],
    formats: &'a [Option<FieldName>],
    rows: &'a [Vec<Typed>],
    class: Option<&'a Class>,
}

impl<'a> Outcome<'a> {
    /// `asked` is the class that the question was about.
    pub(crate) fn new(outcome: &'a Core, schema: &'a Schema, asked: Option<&'a Class>) -> Self {
        match outcome {
            Core::Records { class: name, offset, records } => {
                Self::Records(Records { name, class: schema.class(name), offset: *offset, records })
            }
            Core::Value { field, value } => {
                let field = field.as_ref().map(|name| name.as_str());
                Self::Value(Figure { field, cell: Cell::new(value, asked, field) })
            }
            Core::Passages(found) => Self::Passages(Passages(found)),
            Core::Table { class, columns, formats, rows } => {
                Self::Table(Table { columns, formats, rows, class: schema.class(class) })
            }
        }
    }
}

impl<'a> Records<'a> {
    /// The table's name.
    pub fn class(self) -> &'a str {
        self.name.as_str()
    }

    /// The size of the whole set.
    pub fn total(self) -> usize {
        self.records.total
    }

    /// How many records of the set come before this page.
    pub fn offset(self) -> usize {
        self.offset
    }

    /// The records on this page: at most ten.
    pub fn items(self) -> impl ExactSizeIterator<Item = Record<'a>> {
        self.records.items.iter().map(move |record| Record { record, class: self.class })
    }
}

impl<'a> Record<'a> {
    /// The value of the table's key, or the 1-based row number where it has none.
    pub fn id(self) -> &'a str {
        self.record.entity.id.as_str()
    }

    /// What people call the record.
    pub fn label(self) -> &'a str {
        &self.record.entity.label
    }

    /// Every field with its header, in the table's order, and then the [figures](Self::figures).
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'a str, Cell<'a>)> {
        self.record.fields.iter().enumerate().map(move |(column, (name, value))| {
            let field = self.class.and_then(|class| class.fields.get(column).or_else(|| class.field(name)));
            (name.as_str(), Cell { value, field })
        })
    }

    /// What was worked out to filter or sort the set, such as each record's number of orders.
    pub fn figures(self) -> impl ExactSizeIterator<Item = (&'a str, Cell<'a>)> {
        self.fields().skip(self.class.map_or(usize::MAX, |class| class.fields.len()))
    }

    /// The field with this header.
    pub fn get(self, field: &str) -> Option<Cell<'a>> {
        self.fields().find(|(name, _)| *name == field).map(|(_, cell)| cell)
    }
}

impl<'a> Cell<'a> {
    fn new(value: &'a Typed, class: Option<&'a Class>, field: Option<&str>) -> Self {
        Self { value, field: class.zip(field).and_then(|(class, name)| class.field(&name.into())) }
    }

    /// The value for programs. It is null where it is missing.
    pub fn value(self) -> Value {
        value::to_json(self.value)
    }

    /// The value for people, with separators and its unit: "£18,000".
    pub fn text(self) -> String {
        match (self.field, self.value) {
            (Some(field), value) => field.show(value),
            (None, Typed::Number(number)) => format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').into(),
            (None, value) => value.to_string(),
        }
    }
}

impl<'a> Figure<'a> {
    /// The header of the column that the value comes from, if it comes from one.
    pub fn field(self) -> Option<&'a str> {
        self.field
    }

    /// The value.
    pub fn cell(self) -> Cell<'a> {
        self.cell
    }
}

impl<'a> Table<'a> {
    /// The headings.
    pub fn columns(self) -> &'a [String] {
        self.columns
    }

    /// The rows, each with a cell for every column.
    pub fn rows(self) -> impl ExactSizeIterator<Item = Vec<Cell<'a>>> {
        let format = move |column: usize| Some(self.formats.get(column)?.as_ref()?.as_str());
        let cell = move |(column, value)| Cell::new(value, self.class, format(column));
        self.rows.iter().map(move |row| row.iter().enumerate().map(cell).collect())
    }
}
