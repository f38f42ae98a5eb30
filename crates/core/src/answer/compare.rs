//! A few records side by side.

use super::{Answering, Reply};
use crate::english::listed;
use crate::{Field, FieldKind, Needs, Outcome, Value};

impl Answering<'_> {
    /// One row for each field, those that differ first.
    pub(super) fn side_by_side(&self) -> Result<Reply, Needs> {
        let records = &self.facts.records(&self.question.set)?.items;
        if records.is_empty() {
            return self.nothing();
        }
        let differs =
            |field: &&Field| records.windows(2).any(|pair| pair[0].get(&field.name) != pair[1].get(&field.name));
        let is_shown = |(column, field): &(usize, &Field)| {
            field.kind != FieldKind::Opaque && self.class.key != Some(*column) && self.class.label != [*column]
        };
        let (different, same): (Vec<_>, Vec<_>) =
            self.class.fields.iter().enumerate().filter(is_shown).map(|(_, field)| field).partition(differs);
        let row = |field: &&Field| {
            let cells = records.iter().map(|record| field.show(record.get(&field.name)));
            [field.caption.clone()].into_iter().chain(cells).map(|cell| Value::text(&cell)).collect()
        };
        let labels: Vec<_> =
            records.iter().map(|record| record.entity.label_among(records.iter().map(|other| &other.entity))).collect();
        let names: Vec<_> = different.iter().map(|field| field.caption.clone()).collect();
        let verdict = if names.is_empty() {
            "are alike in every field".to_owned()
        } else {
            format!("differ in {}", listed(&names, "and"))
        };
        let words = format!("{} {verdict}.", listed(&labels, "and"));
        let columns: Vec<_> = ["field".to_owned()].into_iter().chain(labels).collect();
        let (class, formats) = (self.class.name.clone(), vec![None; columns.len()]);
        let result = Outcome::Table { class, columns, formats, rows: different.iter().chain(&same).map(row).collect() };
        Ok(Reply { words, result: Some(result), ..Reply::default() })
    }
}
