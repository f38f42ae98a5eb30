//! Runs inference with a profile's word at each stage: before cells are typed, before keys are found, and after.

use std::collections::HashMap;

use super::amend::{amend_column, amend_table};
use super::expression::Sheet;
use super::{ColumnProfile, Profile, Stated, TableProfile};
use crate::config::{Fault, unknown};
use crate::infer::Graph;
use crate::{ColumnHint, RawTable, Table, infer};

#[derive(Debug)]
pub struct Inferred {
    pub tables: Vec<Table>,
    /// What no class shows, though derived columns may be made of it: the tables that became columns of others, and
    /// each table's hidden columns under its name.
    pub unlisted: Vec<Table>,
    /// By the name of the table.
    pub(super) sources: HashMap<String, Source>,
}

/// A table's headers, as its file gave them.
#[derive(Debug, Default)]
pub(super) struct Source {
    pub shown: Vec<String>,
    pub hidden: Vec<String>,
}

impl Profile {
    /// Hidden columns are taken out before anything is inferred, so nothing can be made of them but a formula.
    pub fn infer(&self, mut raw: Vec<RawTable>) -> Result<Inferred, Fault> {
        raw.retain(|table| !self.skips(&table.name));
        let mut profiled = Vec::new();
        for table in self.tables.iter().filter(|table| !table.what.layout.skip) {
            let index = table_named(&table.what.name, &raw).map_err(|problem| table.fault(problem))?;
            profiled.push((index, &table.what, prepare(table, &mut raw[index])?));
        }
        let mut sources: HashMap<_, _> = raw
            .iter_mut()
            .map(|table| (table.name.clone(), Source { shown: table.name_columns(), hidden: Vec::new() }))
            .collect();
        let targets = |profile: &TableProfile| -> Result<Vec<_>, Fault> {
            let target = |column: &ColumnProfile, to: &Stated<Option<String>>| {
                let found = to.what.as_ref().map(|name| table_named(name, &raw)).transpose();
                found.map(|_| (column.name.clone(), to.what.clone().unwrap_or_default())).map_err(|it| to.fault(it))
            };
            profile.columns().filter_map(|column| Some(target(column, column.refers_to.as_ref()?))).collect()
        };
        let references = profiled.iter().map(|(_, profile, _)| targets(profile)).collect::<Result<Vec<_>, _>>()?;

        let mut graph = Graph::of(raw);
        for ((index, profile, _), references) in profiled.iter().zip(references) {
            amend_table(profile, &mut graph.tables[*index])?;
            let hints = &mut graph.hints[*index];
            hints.label = profile.label.as_ref().map(|label| label.what.join(" ")).or(hints.label.take());
            hints.references.splice(..0, references);
        }
        graph.find_keys();
        let mut unlisted = Vec::new();
        for (index, profile, mut hidden) in profiled {
            add_figures(profile, &mut graph, index, &mut hidden)?;
            unlisted.push(hidden);
            for column in profile.columns.iter().filter(|column| !column.what.is_hidden) {
                amend_column(column, &mut graph, index)?;
            }
            let hidden = profile.columns().filter(|column| column.is_hidden).map(|column| column.name.clone());
            sources.entry(profile.name.clone()).or_default().hidden = hidden.collect();
        }
        let (tables, absorbed) = graph.into_tables();
        Ok(Inferred { tables, unlisted: absorbed.into_iter().chain(unlisted).collect(), sources })
    }

    pub fn skips(&self, table: &str) -> bool {
        self.layouts().any(|(name, layout)| name == table && layout.skip)
    }

    pub fn hides(&self, table: &str, column: &str) -> bool {
        self.columns_of(table).any(|own| own.is_hidden && own.name == column)
    }

    /// Whether one of the table's formulas may name the column.
    pub fn reckons_with(&self, table: &str, column: &str) -> bool {
        let mut formulas = self.columns_of(table).filter_map(|own| own.formula.as_ref());
        formulas.any(|formula| formula.what.to_ascii_lowercase().contains(&column.to_ascii_lowercase()))
    }

    fn columns_of(&self, table: &str) -> impl Iterator<Item = &ColumnProfile> {
        self.tables.iter().filter(move |own| own.what.name == table).flat_map(|own| own.what.columns())
    }
}

impl TableProfile {
    pub(super) fn columns(&self) -> impl Iterator<Item = &ColumnProfile> {
        self.columns.iter().map(|column| &column.what)
    }
}

fn table_named(name: &str, tables: &[RawTable]) -> Result<usize, String> {
    let names = tables.iter().map(RawTable::name);
    names.clone().position(|own| own == name).ok_or_else(|| unknown("table", name, names))
}

/// Says how the cells are read, and gives the hidden columns as a table of their own.
fn prepare(profile: &Stated<TableProfile>, raw: &mut RawTable) -> Result<Table, Fault> {
    let headers = raw.name_columns();
    let mut hidden = RawTable { rows: raw.rows, ..RawTable::new(&raw.name, []) };
    for stated in &profile.what.columns {
        let ColumnProfile { name, reading, is_hidden, formula, .. } = &stated.what;
        match (raw.columns.iter().position(|column| column.header == *name), formula) {
            (Some(_), Some(formula)) => return Err(formula.fault(format!("the table has a column \"{name}\" already"))),
            (Some(at), None) if *is_hidden => {
                hidden.columns.push(raw.columns.remove(at));
                raw.hints.references.retain(|(header, _)| header != name);
                let own = raw.hints.columns.remove(name).unwrap_or_default();
                hidden.hints.columns.insert(name.clone(), reading.over(own));
            }
            (Some(_), None) => {
                let own = raw.hints.columns.remove(name).unwrap_or_default();
                raw.hints.columns.insert(name.clone(), reading.over(own));
            }
            // Any other setting may be for a column that inference adds.
            (None, None) if *is_hidden || !reading.is_blank() => {
                return Err(stated.fault(unknown("column", name, headers.iter().map(String::as_str))));
            }
            (None, _) => {}
        }
    }
    if raw.columns.is_empty() {
        return Err(profile.fault("every column is hidden; to leave the table out, set skip = true"));
    }
    Ok(infer(hidden))
}

/// In the profile's order, so that a formula may use an earlier one.
fn add_figures(profile: &TableProfile, graph: &mut Graph, index: usize, hidden: &mut Table) -> Result<(), Fault> {
    for (column, formula) in profile.columns().filter_map(|column| Some((column, column.formula.as_ref()?))) {
        if graph.tables[index].class.column(&column.name.as_str().into()).is_some() {
            return Err(formula.fault(format!("the table has a column \"{}\" already", column.name)));
        }
        let figure = Sheet::new(graph, index, hidden).evaluate(&formula.what).map_err(|it| formula.fault(it))?;
        let table = if column.is_hidden { &mut *hidden } else { &mut graph.tables[index] };
        figure.add_to(table, &column.name, column.reading.unit);
    }
    Ok(())
}

impl ColumnHint {
    fn over(&self, source: Self) -> Self {
        Self {
            kind: self.kind.or(source.kind),
            unit: self.unit.or(source.unit),
            decimal: self.decimal.or(source.decimal),
            dates: self.dates.or(source.dates),
            separator: self.separator.or(source.separator),
            missing: self.missing.clone().or(source.missing),
        }
    }

    fn is_blank(&self) -> bool {
        matches!(self, Self { kind: None, unit: None, decimal: None, dates: None, separator: None, missing: None })
    }
}
