//! Works out what a table of text is: each column's type, unit and meaning, and what identifies a record.

mod abbreviations;
mod cell;
mod column;
mod compound;
mod figures;
mod graph;
mod header;
mod hints;
mod identity;
mod meaning;
mod stated_unit;
mod twins;

use crate::lexicon::Trait;
use crate::{Class, Derivation, Field, FieldKind, RawTable, Spread, Table, Value};

pub(crate) use cell::{parse_date, parse_time};
pub(crate) use graph::Graph;
pub use graph::infer_graph;
pub(crate) use header::header_words;
pub use hints::{ColumnHint, DateOrder, DecimalMark, Hints, Stored};
pub(crate) use meaning::concepts_named;

/// A table with an empty name is named after what its columns suggest, else "results".
pub fn infer(raw: RawTable) -> Table {
    let hints = &raw.hints;
    let names = header::unique_names(raw.columns.iter().map(|column| column.header.as_str()));
    let hinted = |header: &Option<String>| names.iter().position(|name| Some(name.as_str()) == header.as_deref());
    let hinted_key = hinted(&hints.key).or_else(|| hinted(&hints.stored.as_ref()?.key));
    let hinted_label = hinted(&hints.label);

    let (mut fields, mut columns) = (Vec::new(), Vec::new());
    let (read, doubts) = column::read_all(raw.columns, &names, hints);
    for ((header, typed), name) in read.into_iter().zip(&names) {
        let comment = hints.comments.iter().find(|(header, _)| header == name.as_str()).map(|(_, text)| text.clone());
        fields.push(Field { comment, ..meaning::describe(name.clone(), header, &typed) });
        columns.push(typed.column);
    }

    identity::mark_dependencies(&mut fields, &columns, hints.is_sample);

    let (singular, plural) = identity::nouns(&raw.name, &hints.said, &fields);
    meaning::mark_main_date(&mut fields, &singular, &hints.stamps);
    let key = hinted_key.or_else(|| identity::key(&fields, &singular, raw.rows));
    let label = hinted_label.map_or_else(|| identity::label(&fields, key, &singular), |label| vec![label]);
    let class = Class {
        name: if raw.name.is_empty() { plural.as_str() } else { raw.name.as_str() }.into(),
        edition: key.is_none().then(|| identity::edition(&columns)),
        synonyms: Vec::new(),
        relations: Vec::new(),
        figures: Vec::new(),
        comment: hints.comment.clone(),
        is_sample: hints.is_sample,
        singular,
        plural,
        fields,
        key,
        label,
    };
    let mut table = Table { class, columns, rows: raw.rows, doubts, derived: Vec::new() };
    table.join_names();
    table.measure_compounds(hints);
    table.class.figures = figures::own(&table.class);
    table
}

impl RawTable {
    /// Gives blank and repeated headers their own names now, so that taking a column out renames no other.
    pub fn name_columns(&mut self) -> Vec<String> {
        let names = header::unique_names(self.columns.iter().map(|column| column.header.as_str()));
        self.columns.iter_mut().zip(&names).for_each(|(column, name)| column.header = name.to_string());
        names.iter().map(ToString::to_string).collect()
    }
}

impl Table {
    /// Makes what the class says of its values true of these rows alone.
    pub fn recount(&mut self) {
        for (field, column) in self.class.fields.iter_mut().zip(&self.columns) {
            let is_held = |value: &Value| column.values.iter().flat_map(Value::items).any(|own| own.same_as(value));
            field.spread = Spread { usual_unit: field.spread.usual_unit, ..meaning::spread(column) };
            field.ranking.retain(is_held);
            field.naming.values.retain(|(value, _)| is_held(value));
        }
        self.class.edition = self.class.edition.map(|_| identity::edition(&self.columns));
    }

    /// Gives a column other values of the same kind.
    pub(crate) fn refill(&mut self, at: usize, values: Vec<Value>) {
        self.columns[at] = column::of_values(values);
        self.class.fields[at].spread = meaning::spread(&self.columns[at]);
    }

    /// Adds a column that the source does not have, under a name that is free.
    pub(crate) fn add_column(&mut self, name: &str, kind: FieldKind, values: Vec<Value>, by: Derivation) -> &mut Field {
        let taken = self.class.fields.iter().map(|field| field.name.as_str());
        let name = header::unique_names(taken.chain([name])).pop().unwrap_or_else(|| name.into());
        let typed = column::Typed { kind, unit: None, usual_unit: None, column: column::of_values(values) };
        let field = meaning::describe(name.clone(), header::Header::read(name.as_str()), &typed);
        self.columns.push(typed.column);
        self.derived.push((name, by));
        self.class.fields.push_mut(field)
    }

    /// A table of the same class with other rows, each of which has a value for every field.
    pub fn with_rows(&self, rows: &[Vec<Value>]) -> Self {
        let cells = |at: usize| rows.iter().map(|row| row.get(at).cloned().unwrap_or(Value::Null)).collect();
        let columns = (0..self.columns.len()).map(|at| column::of_values(cells(at))).collect();
        let (class, derived) = (self.class.clone(), self.derived.clone());
        let mut table = Self { class, columns, rows: rows.len(), doubts: Vec::new(), derived };
        table.recount();
        table
    }

    /// People say a first and a last name as one.
    fn join_names(&mut self) {
        let parts = &self.class.label;
        if parts.len() == 2 && parts.iter().all(|&part| self.class.fields[part].has(Trait::NamePart)) {
            let whole = |row| {
                let parts = parts.iter().filter_map(|&part| self.columns[part].get(row).as_text());
                Some(parts.collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
            };
            let names = (0..self.rows).map(|row| whole(row).map_or(Value::Null, |name| Value::text(&name))).collect();
            let parts = parts.iter().map(|&part| self.class.fields[part].name.clone()).collect();
            self.add_column("full name", FieldKind::Text, names, Derivation::Joined(parts));
            self.class.label = vec![self.columns.len() - 1];
        }
    }
}

impl Field {
    /// A caller's filter value in this field's type, or `None` if it cannot be one. Null stays null, and a
    /// list is converted member by member.
    pub fn coerce(&self, value: &Value) -> Option<Value> {
        Some(match (self.kind, value) {
            (_, Value::Null) => Value::Null,
            (_, Value::List(items)) => Value::List(items.iter().map(|item| self.coerce(item)).collect::<Option<_>>()?),
            (FieldKind::Number, Value::Number(_)) | (FieldKind::Date, Value::Date(_)) => value.clone(),
            (FieldKind::Number, _) => Value::Number(cell::parse_number(&value.to_string())?),
            (FieldKind::Date, _) => Value::Date(parse_date(&value.to_string(), true)?),
            (FieldKind::Time, _) => Value::Time(parse_time(&value.to_string())?),
            (FieldKind::Flag, _) => Value::Bool(cell::parse_flag(&value.to_string())?),
            (FieldKind::Text | FieldKind::List | FieldKind::Opaque, _) => Value::text(&value.to_string()),
        })
    }
}
