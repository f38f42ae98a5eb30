use std::time::Duration;

use segue::{ChipKind, ColumnRole, Reply};
use serde::Serialize;
use utoipa::ToSchema;

use super::each;

/// The turn laid out for people, with `display: true`. The wording may change in any release.
#[derive(Debug, Serialize, ToSchema)]
pub struct Display {
    /// How long the server took to read, resolve and answer.
    time_ms: f64,
    /// Every part of the current set. The filters route removes one by its `text`.
    chips: Vec<Chip>,
    /// What each of `resolution.references` means, in the same order.
    referents: Vec<Referent>,
    /// The records or the table, with units, and with labels in place of foreign keys. Blank columns are left out.
    columns: Vec<Column>,
    /// Whether the result is a table with one figure for each group, which suits a bar chart.
    is_grouped: bool,
}

#[derive(Debug, Serialize, ToSchema)]
struct Chip {
    text: String,
    /// `condition`, `order` or `limit`.
    kind: &'static str,
}

#[derive(Debug, Serialize, ToSchema)]
struct Referent {
    /// Null if the reference is unresolved.
    #[schema(required)]
    label: Option<String>,
    /// The record that is meant, or those of a set that were shown.
    records: Vec<RecordRef>,
}

#[derive(Debug, Serialize, ToSchema)]
struct RecordRef {
    id: String,
    /// The table's name.
    r#type: String,
}

#[derive(Debug, Serialize, ToSchema)]
struct Column {
    heading: String,
    /// One for each row, and empty where the value is missing.
    cells: Vec<String>,
    /// Whether the cells are numbers.
    is_figures: bool,
    /// `label`, `asked` (the question used it), `plain`, `list`, `key` or `opaque`.
    role: &'static str,
}

impl Display {
    pub fn new(reply: &Reply, time: Duration) -> Self {
        let resolution = reply.resolution();
        let referent = |reference: &segue::Reference| Referent {
            label: resolution.label_of(reference),
            records: each(reference.records()),
        };
        Self {
            time_ms: time.as_micros() as f64 / 1000.0,
            chips: each(resolution.query().into_iter().flat_map(segue::Query::chips)),
            referents: resolution.references().iter().map(referent).collect(),
            columns: each(reply.columns()),
            is_grouped: reply.is_grouped(),
        }
    }
}

impl From<segue::Chip> for Chip {
    fn from(chip: segue::Chip) -> Self {
        let kind = match chip.kind {
            ChipKind::Order => "order",
            ChipKind::Limit => "limit",
            _ => "condition",
        };
        Self { text: chip.text, kind }
    }
}

impl From<segue::Entity<'_>> for RecordRef {
    fn from(record: segue::Entity) -> Self {
        Self { id: record.id().into(), r#type: record.class().into() }
    }
}

impl From<segue::Column> for Column {
    fn from(column: segue::Column) -> Self {
        let role = match column.role {
            ColumnRole::Label => "label",
            ColumnRole::Asked => "asked",
            ColumnRole::List => "list",
            ColumnRole::Key => "key",
            ColumnRole::Opaque => "opaque",
            _ => "plain",
        };
        Self { heading: column.heading, cells: column.cells, is_figures: column.is_figures, role }
    }
}
