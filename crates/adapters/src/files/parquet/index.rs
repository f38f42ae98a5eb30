//! A pandas index of evenly spaced whole numbers, which is saved as its bounds and not as a column.

use ::parquet::file::metadata::FileMetaData;
use serde::Deserialize;
use serde_json::Value;

use crate::files::nested::Node;

#[derive(Deserialize)]
pub struct RangeIndex {
    pub name: String,
    start: i64,
    stop: i64,
    step: i64,
}

impl RangeIndex {
    /// One with no name only numbers the rows.
    pub fn of(file: &FileMetaData) -> Option<Self> {
        let entry = file.key_value_metadata()?.iter().find(|entry| entry.key == "pandas")?;
        let pandas: Value = serde_json::from_str(entry.value.as_deref()?).ok()?;
        let index = Self::deserialize(pandas.get("index_columns")?.get(0)?).ok()?;
        let is_column = file.schema_descr().root_schema().get_fields().iter().any(|field| field.name() == index.name);
        (!is_column && !index.name.trim().is_empty()).then_some(index)
    }

    /// A program that drops rows may leave the bounds as they were.
    pub fn has_length(&self, rows: i64) -> bool {
        let (span, step) = (i128::from(self.stop) - i128::from(self.start), i128::from(self.step));
        (span + step - step.signum()).checked_div(step) == Some(rows.into())
    }

    /// `row` counts from 0.
    pub fn label(&self, row: u64, record: &mut Node) {
        if let Node::Object(entries) = record {
            let label = i128::from(self.start) + i128::from(self.step) * i128::from(row);
            entries.insert(0, (self.name.clone(), Node::Number(label.to_string())));
        }
    }
}
