use segue::Cell;
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::each;
use super::retrieval::Passage;

/// What a question found.
#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Outcome {
    /// A page of ten, or one record.
    Records {
        /// The table's name.
        r#type: String,
        /// The size of the whole set.
        total: usize,
        /// How many records of the set come before this page.
        offset: usize,
        items: Vec<Record>,
    },
    /// A count, an aggregate, one property, or true or false.
    Value {
        value: Value,
        /// The column that the value comes from, if it comes from one.
        field: Option<String>,
    },
    Table {
        columns: Vec<String>,
        rows: Vec<Vec<Value>>,
    },
    /// The best first. With the status `clarify` they are only the closest.
    Passages {
        items: Vec<Passage>,
    },
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Record {
    /// The value of the table's key, or the 1-based row number where it has none.
    id: String,
    label: String,
    /// The columns, and then any figures that the set was filtered or sorted on.
    #[schema(value_type = Object)]
    fields: Map<String, Value>,
}

impl Outcome {
    pub fn new(outcome: segue::Outcome) -> Option<Self> {
        Some(match outcome {
            segue::Outcome::Records(records) => Self::Records {
                r#type: records.class().into(),
                total: records.total(),
                offset: records.offset(),
                items: each(records.items()),
            },
            segue::Outcome::Value(figure) => {
                Self::Value { value: figure.cell().value(), field: figure.field().map(Into::into) }
            }
            segue::Outcome::Table(table) => Self::Table {
                columns: table.columns().to_vec(),
                rows: table.rows().map(|row| row.into_iter().map(Cell::value).collect()).collect(),
            },
            segue::Outcome::Passages(passages) => Self::Passages { items: each(passages.items()) },
            _ => return None,
        })
    }
}

impl From<segue::Record<'_>> for Record {
    fn from(record: segue::Record) -> Self {
        let fields = record.fields().map(|(name, cell)| (name.into(), cell.value())).collect();
        Self { id: record.id().into(), label: record.label().into(), fields }
    }
}
