//! Tells inference what the database declares, and leaves the rest to it.

use std::borrow::Cow;

use segue_core::{ColumnHint, DecimalMark, FieldKind, Join, RawTable, Stored};

use super::{Sample, Sampled};
use crate::catalog::{Storage, StoredColumn};
use crate::dialect::BETWEEN_MEMBERS;

/// A number holds no more digits exactly.
const MOST_DIGITS: usize = 15;

impl Sampled {
    /// A hidden column that was not read is there with no cells, since the profile names it.
    pub(super) fn raw_table(&self, sample: &Sample) -> RawTable {
        let Self { table, headers, drawn, .. } = self;
        let unread = self.hidden.iter().filter(|header| !headers.contains(header));
        let mut raw = RawTable::new(&table.name, headers.iter().chain(unread).map(String::as_str));
        for row in &drawn.rows {
            let cells: Vec<_> = row.iter().zip(&table.columns).map(|(cell, own)| plain(cell.as_deref(), own)).collect();
            raw.push_row(cells.iter().map(|cell| &**cell));
        }
        for (at, (column, header)) in table.columns.iter().zip(headers).enumerate() {
            raw.hints.columns.insert(header.clone(), self.hint(at));
            raw.hints.comments.extend(column.comment.clone().map(|comment| (header.clone(), comment)));
        }
        let foreign_keys = table.references.iter().filter_map(|reference| {
            let to = sample.table(&reference.table)?.header_of(&reference.target)?;
            let from = self.header_of(&reference.column)?;
            Some(Join { from: from.into(), class: reference.table.as_str().into(), to: to.into() })
        });
        raw.hints.comment.clone_from(&table.comment);
        raw.hints.stored = Some(Stored {
            key: if let [only] = &table.key[..] { self.header_of(only).map(str::to_owned) } else { None },
            foreign_keys: foreign_keys.collect(),
            share: if drawn.is_whole() { 1.0 } else { (drawn.rows.len() as f64 / drawn.total as f64).min(0.99) },
        });
        raw
    }

    fn hint(&self, at: usize) -> ColumnHint {
        let (table, cells) = (&self.table, self.cells(at).flatten());
        let StoredColumn { name, storage, .. } = &table.columns[at];
        let is_key = table.key == [name.clone()] || table.references.iter().any(|own| own.column == *name);
        let are_exact = || cells.clone().all(|cell| cell.len() <= MOST_DIGITS && cell.parse::<f64>().is_ok());
        let declared = match storage {
            Storage::Flag => Some(FieldKind::Flag),
            Storage::Date => Some(FieldKind::Date),
            Storage::Time => Some(FieldKind::Time),
            Storage::Array => Some(FieldKind::List),
            Storage::Enum => Some(FieldKind::Text),
            Storage::Uuid => Some(FieldKind::Opaque),
            Storage::Json if cells.clone().all(|cell| is_list_of_texts(cell) || cell == "null") => None,
            Storage::Json => Some(FieldKind::Opaque),
            _ if storage.is_numeric() && (is_key && are_exact() || cells.clone().next().is_none()) => {
                Some(FieldKind::Number)
            }
            _ => is_key.then_some(FieldKind::Text),
        };
        let kind = self.fallbacks.get(&self.headers[at]).copied().or(declared);
        ColumnHint {
            kind,
            decimal: storage.is_numeric().then_some(DecimalMark::Point),
            separator: (kind == Some(FieldKind::List)).then_some(BETWEEN_MEMBERS),
            ..ColumnHint::default()
        }
    }
}

fn is_list_of_texts(json: &str) -> bool {
    json == "[]" || json.starts_with("[\"")
}

/// A stored number is given with no exponent.
fn plain<'a>(cell: Option<&'a str>, column: &StoredColumn) -> Cow<'a, str> {
    let cell = cell.unwrap_or_default();
    let number = (column.storage.is_numeric() && cell.contains('e')).then(|| cell.parse::<f64>().ok()).flatten();
    number.map_or(cell.into(), |number| number.to_string().into())
}
