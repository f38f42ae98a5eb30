//! Maps what inference made of a sample back onto the database's own tables and columns.

mod candidates;
mod column;
mod identity;
mod reading;
mod remarks;
mod spellings;

use std::collections::HashMap;

use segue_core::{Class, ClassName, Derivation, FieldKind, FieldName, Join, Table, Value, fold};
use segue_ports::QueryError;

use crate::catalog::StoredTable;
use crate::dialect::Dialect;
use crate::sample::{Sample, Sampled, start_up_patience};
use crate::{DatabaseError, Note};
use column::Misfit;

pub use column::MappedColumn;
pub use identity::{Basis, Identity};
pub use reading::Reading;

#[derive(Debug)]
pub struct Mapping {
    pub dialect: Dialect,
    pub tables: Vec<Mapped>,
    /// The joins, each with the class where it starts, in which a text differs from its key in case or accents.
    loose_joins: Vec<(ClassName, Join)>,
}

#[derive(Debug)]
pub struct Mapped {
    pub class: Class,
    pub stored: StoredTable,
    pub identity: Identity,
    /// These two also have the hidden columns, which the class lacks.
    pub columns: HashMap<FieldName, MappedColumn>,
    pub derived: HashMap<FieldName, Derivation>,
    /// At start-up.
    pub rows: usize,
    /// Only a sample of it was read.
    pub is_large: bool,
    /// Queries may be about it. The others only lend columns.
    pub is_listed: bool,
}

impl Mapping {
    pub fn table(&self, name: &ClassName) -> Result<&Mapped, QueryError> {
        let unknown = || QueryError::UnknownName { kind: "table", name: name.to_string() };
        self.tables.iter().find(|table| table.class.name == *name).ok_or_else(unknown)
    }

    pub fn joins_exactly(&self, start: &ClassName, join: &Join) -> bool {
        !self.loose_joins.iter().any(|(class, loose)| class == start && loose == join)
    }
}

impl Sample {
    /// `None` if the database cannot read some column as it was inferred. The sample then has a plainer type for it,
    /// and is to be inferred again.
    pub(crate) async fn map(
        &mut self,
        listed: &mut [Table],
        unlisted: &[Table],
    ) -> Result<Option<Mapping>, DatabaseError> {
        let (dialect, patience) = (self.connection.dialect(), start_up_patience(self.timeout));
        let (mut fitted, mut is_revised) = (Vec::new(), false);
        for sampled in &mut self.tables {
            let mut columns = HashMap::new();
            let name = sampled.table.name.clone();
            for table in listed.iter().chain(unlisted).filter(|table| table.class.name.as_str() == name) {
                for (field, inferred) in table.class.fields.iter().zip(&table.columns) {
                    let Some(at) = sampled.place_of(field.name.as_str()) else { continue };
                    match MappedColumn::fit(sampled, at, field, inferred, dialect) {
                        Ok(column) => drop(columns.insert(field.name.clone(), column)),
                        Err(misfit) => {
                            self.notes.push(sampled.fall_back(at, field.kind, &misfit)?);
                            is_revised = true;
                        }
                    }
                }
            }
            fitted.push(columns);
        }
        if is_revised {
            return Ok(None);
        }

        let mut tables = Vec::new();
        for (sampled, columns) in self.tables.iter().zip(fitted) {
            let is_own = |table: &Table| table.class.name.as_str() == sampled.table.name;
            let parts = || listed.iter().chain(unlisted).filter(|table| is_own(table));
            let Some(mut class) = parts().next().map(|table| table.class.clone()) else { continue };
            let identity = Identity::of(sampled, &class, &*self.connection, patience).await;
            let identity =
                identity.map_err(|failure| DatabaseError::Unavailable(format!("{}: {failure}", class.name)))?;
            class.key = class.key.filter(|_| identity.basis == Basis::Key || class.is_link());
            class.edition = class.edition.filter(|_| identity.basis != Basis::Composite);
            let mapped = Mapped {
                derived: parts().flat_map(|table| table.derived.clone()).collect(),
                stored: StoredTable { source: identity.source.clone(), ..sampled.table.clone() },
                rows: sampled.drawn.total,
                is_large: !sampled.drawn.is_whole(),
                is_listed: listed.iter().any(is_own),
                class,
                identity,
                columns,
            };
            listed.iter_mut().filter(|table| is_own(table)).for_each(|table| table.class = mapped.class.clone());
            self.notes.extend(remarks::about(&mapped, sampled, dialect));
            tables.push(mapped);
        }
        Ok(Some(Mapping { dialect, tables, loose_joins: loose_joins(listed, unlisted) }))
    }
}

fn loose_joins(listed: &[Table], unlisted: &[Table]) -> Vec<(ClassName, Join)> {
    let texts = |class: &ClassName, field: &FieldName| {
        let tables = listed.iter().chain(unlisted).filter(|table| table.class.name == *class);
        let mut columns = tables.filter_map(|table| Some(&table.columns[table.class.column(field)?]));
        columns.next().into_iter().flat_map(|column| &column.values).filter_map(Value::as_text)
    };
    let mut joins = Vec::new();
    for Table { class, derived, .. } in listed {
        for relation in &class.relations {
            let starts = [&class.name].into_iter().chain(relation.joins.iter().map(|join| &join.class));
            joins.extend(starts.cloned().zip(relation.joins.iter().cloned()));
        }
        for (_, derivation) in derived {
            if let Derivation::Gathered { join, .. } = derivation {
                joins.push((class.name.clone(), join.clone()));
            }
        }
    }
    joins.retain(|(start, join)| {
        let theirs: HashMap<_, _> = texts(&join.class, &join.to).map(|text| (fold(text), text)).collect();
        texts(start, &join.from).any(|own| theirs.get(&fold(own)).is_some_and(|text| *text != own))
    });
    joins
}

impl Sampled {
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
