//! Makes a larger graph of the same shape: the rows as they are, then copies that are linked only among themselves.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::StringRecord;
use segue_adapters::files;
use segue_core::{Class, Table, infer_graph};
use tempfile::TempDir;

/// The values of a key or a label, which each copy needs afresh.
struct Names {
    values: HashSet<String>,
    /// Where all are numbers, the greatest. Copies carry on from it, since gaps in a key sway inference.
    stride: Option<u64>,
}

/// A temporary folder with `times` the rows of each comma-separated file in `folder`.
pub fn repeat(folder: &Path, times: u32) -> Result<TempDir> {
    let (tables, grown) = (infer_graph(files::load(folder)?), TempDir::new()?);
    for entry in fs::read_dir(folder).context("--scale needs a folder")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "csv") {
            repeat_file(&path, &tables, times, grown.path()).with_context(|| path.display().to_string())?;
        }
    }
    let shape = |tables: &[Table]| tables.iter().map(|table| table.class.relations.clone()).collect::<Vec<_>>();
    ensure!(shape(&tables) == shape(&infer_graph(files::load(grown.path())?)), "the copies have other relations");
    Ok(grown)
}

fn repeat_file(path: &Path, tables: &[Table], times: u32, into: &Path) -> Result<()> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path)?;
    let headers = reader.headers()?.clone();
    let rows: Vec<StringRecord> = reader.records().collect::<Result<_, _>>()?;
    let table = tables.iter().find(|table| table.class.name.as_str() == name);
    let names_in = |(column, header)| match table {
        Some(table) => Names::of_field(tables, table, header),
        // A table of values has become columns of its owner, so its key is known only by its cells.
        None => tables.iter().filter_map(Names::of_key).find(|key| rows.iter().all(|row| key.has(&row[column]))),
    };
    let columns: Vec<_> = headers.iter().enumerate().map(names_in).collect();

    let mut writer = csv::Writer::from_path(into.join(format!("{name}.csv")))?;
    writer.write_record(&headers)?;
    for copy in 0..times {
        for row in &rows {
            writer.write_record(row.iter().zip(&columns).map(|(cell, names)| match names {
                Some(names) if copy > 0 && names.has(cell) => names.in_copy(cell, copy),
                _ => cell.to_owned(),
            }))?;
        }
    }
    Ok(writer.flush()?)
}

impl Names {
    fn of_field(tables: &[Table], table: &Table, header: &str) -> Option<Self> {
        let column = table.class.column(&header.into())?;
        match &table.class.fields[column].refers_to {
            Some(target) => Self::of_key(tables.iter().find(|other| other.class.name == *target)?),
            None => identifies(&table.class, column).then(|| Self::of_column(table, column)),
        }
    }

    fn of_key(table: &Table) -> Option<Self> {
        Some(Self::of_column(table, table.class.key?))
    }

    fn of_column(table: &Table, column: usize) -> Self {
        let values: HashSet<_> = table.columns[column].values.iter().map(ToString::to_string).collect();
        let stride = values.iter().try_fold(0, |most, value| Some(value.parse::<u64>().ok()?.max(most)));
        Self { stride: stride.map(|most| most + u64::from(values.contains("0"))), values }
    }

    fn has(&self, cell: &str) -> bool {
        self.values.contains(cell)
    }

    /// Every word gets an ending, so that a name in a script still fits only the original.
    fn in_copy(&self, cell: &str, copy: u32) -> String {
        if let Some((stride, number)) = self.stride.zip(cell.parse::<u64>().ok()) {
            return (number + stride * u64::from(copy)).to_string();
        }
        let letters: String = copy.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
        cell.split(' ').map(|word| format!("{word}zq{letters}")).collect::<Vec<_>>().join(" ")
    }
}

fn identifies(class: &Class, column: usize) -> bool {
    let mut concepts = class.fields[column].concepts.iter().map(|sense| sense.concept.name.as_str());
    class.key == Some(column)
        || class.label.contains(&column)
        || concepts.any(|name| ["given_name", "family_name"].contains(&name))
}
