//! Reads tables from CSV files, as people and spreadsheets save them, and from RDF.

pub(crate) mod encoding;
mod error;
mod furniture;
mod layout;
mod quotes;
#[cfg(feature = "rdf")]
mod rdf;
mod rows;

use std::path::{Path, PathBuf};
use std::{fs, io};

use segue_core::RawTable;

pub use error::{Cause, FileError};
#[cfg(feature = "rdf")]
use rdf::load as read_graph;

const TABLES: [&str; 2] = ["csv", "tsv"];
const GRAPHS: [&str; 2] = ["ttl", "nt"];

/// Reads one file, or a folder's tables in name order and then its graph. A table is named after its file's stem.
pub fn load(path: &Path) -> Result<Vec<RawTable>, FileError> {
    let files = if path.is_dir() { sources_in(path)? } else { vec![path.to_owned()] };
    let (graph, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| has_extension(file, &GRAPHS));
    for (position, file) in files.iter().enumerate() {
        if files[..position].iter().any(|earlier| earlier.file_stem() == file.file_stem()) {
            return Err(Cause::SameName(stem(file)).in_file(path));
        }
    }
    let mut tables = files.iter().map(|file| read(file)).collect::<Result<Vec<_>, _>>()?;
    if !graph.is_empty() {
        tables.extend(read_graph(&graph, path)?);
    }
    Ok(tables)
}

/// Reads one table from the content of a file. Errors give `name` in the place of a path.
pub fn parse(name: &str, bytes: &[u8]) -> Result<RawTable, FileError> {
    table_from(name, bytes).map_err(|cause| cause.in_file(name))
}

fn read(path: &Path) -> Result<RawTable, FileError> {
    let table = fs::read(path).map_err(Cause::from).and_then(|bytes| table_from(&stem(path), &bytes));
    table.map_err(|cause| cause.in_file(path))
}

#[cfg(not(feature = "rdf"))]
fn read_graph(_: &[PathBuf], source: &Path) -> Result<Vec<RawTable>, FileError> {
    Err(Cause::RdfDisabled.in_file(source))
}

fn table_from(name: &str, bytes: &[u8]) -> Result<RawTable, Cause> {
    let text = encoding::decode(bytes)?;
    let layout = layout::detect(&text);
    let text = quotes::checked(&text, layout.separator)?;
    rows::read(name, &text, layout)
}

fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listing.map_err(|error: io::Error| Cause::from(error).in_file(folder))?;
    files.retain(|file| is_source(file));
    files.sort();
    if files.is_empty() { Err(Cause::NoTables.in_file(folder)) } else { Ok(files) }
}

/// Leaves out the hidden and lock files that macOS and office programs put beside a table.
fn is_source(path: &Path) -> bool {
    let known = has_extension(path, &TABLES) || has_extension(path, &GRAPHS);
    let stem = stem(path);
    known && !stem.starts_with('.') && !stem.starts_with("~$") && !path.is_dir()
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|found| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
