//! Makes the mapping, or finds the columns that must be inferred more plainly first.

use std::collections::HashMap;

use segue_core::{FieldKind, FieldName, Table};

use super::column::Misfit;
use super::{Basis, Identity, Mapped, MappedColumn, Mapping, joins, remarks};
use crate::catalog::StoredTable;
use crate::dialect::Dialect;
use crate::sample::{Sample, Sampled, start_up_patience};
use crate::{DatabaseError, Note};

type Columns = HashMap<FieldName, MappedColumn>;

impl Sample {
    /// `None` if the database cannot read some column as it was inferred.
    pub(crate) async fn map(
        &mut self,
        listed: &mut [Table],
        unlisted: &[Table],
    ) -> Result<Option<Mapping>, DatabaseError> {
        let (dialect, notes) = (self.connection.dialect(), &mut self.notes);
        let fit = |sampled: &mut Sampled| sampled.fit(&sampled.parts(listed, unlisted), dialect, notes);
        let fitted = self.tables.iter_mut().map(fit).collect::<Result<Vec<_>, _>>()?;
        let Some(fitted) = fitted.into_iter().collect::<Option<Vec<_>>>() else { return Ok(None) };

        let mut tables = Vec::new();
        for (sampled, columns) in self.tables.iter().zip(fitted) {
            let parts = sampled.parts(listed, unlisted);
            let Some(mut class) = parts.first().map(|table| table.class.clone()) else { continue };
            let identity = Identity::of(sampled, &class, &*self.connection, start_up_patience(self.timeout)).await;
            let identity =
                identity.map_err(|failure| DatabaseError::Unavailable(format!("{}: {failure}", class.name)))?;
            class.key = class.key.filter(|_| identity.basis == Basis::Key || class.is_link());
            class.edition = class.edition.filter(|_| identity.basis != Basis::Composite);
            let derived = parts.iter().flat_map(|table| table.derived.clone()).collect();
            let own = listed.iter_mut().find(|table| table.class.name == class.name);
            let is_listed = own.map(|table| table.class.clone_from(&class)).is_some();
            let stored = StoredTable { source: identity.source.clone(), ..sampled.table.clone() };
            let (rows, is_large) = (sampled.drawn.total, !sampled.drawn.is_whole());
            let mapped = Mapped { class, stored, identity, columns, derived, rows, is_large, is_listed };
            self.notes.extend(remarks::about(&mapped, sampled, dialect));
            tables.push(mapped);
        }
        Ok(Some(Mapping { dialect, tables, loose_joins: joins::loose_joins(listed, unlisted) }))
    }
}

impl Sampled {
    /// What was inferred of it, and then of its hidden columns.
    fn parts<'a>(&self, listed: &'a [Table], unlisted: &'a [Table]) -> Vec<&'a Table> {
        listed.iter().chain(unlisted).filter(|table| table.class.name.as_str() == self.table.name).collect()
    }

    fn fit(
        &mut self,
        parts: &[&Table],
        dialect: Dialect,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Columns>, DatabaseError> {
        let (mut columns, mut all_fit) = (Columns::new(), true);
        for (field, inferred) in parts.iter().flat_map(|table| table.class.fields.iter().zip(&table.columns)) {
            let Some(at) = self.place_of(field.name.as_str()) else { continue };
            match MappedColumn::fit(self, at, field, inferred, dialect) {
                Ok(column) => columns.extend([(field.name.clone(), column)]),
                Err(misfit) => {
                    notes.push(self.fall_back(at, field.kind, &misfit)?);
                    all_fit = false;
                }
            }
        }
        Ok(all_fit.then_some(columns))
    }

    /// Only a profile can insist on a type that has been given up already.
    fn fall_back(&mut self, at: usize, guess: FieldKind, Misfit(cell): &Misfit) -> Result<Note, DatabaseError> {
        let (table, header) = (&self.table.name, &self.headers[at]);
        let is_number = self.table.columns[at].storage.is_numeric() && guess != FieldKind::Number;
        let kind = if is_number { FieldKind::Number } else { FieldKind::Text };
        let cause = format!("the database cannot read cells such as \"{cell:.40}\" as type {}", guess.name());
        if self.fallbacks.insert(header.clone(), kind) == Some(kind) {
            let remedy = "take the setting out of the profile, or convert the column in a view";
            return Err(DatabaseError::Invalid(format!("{table}, column \"{header}\": {cause}; {remedy}")));
        }
        let text = format!("The column \"{header}\" is kept as {}, since {cause}. A view can convert it.", kind.name());
        Ok(Note::doubt(table, text))
    }
}
