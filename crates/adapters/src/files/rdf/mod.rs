//! Reads Turtle and N-Triples as tables: one for each class, and one for each many-to-many property.

mod classes;
mod graph;
mod names;
mod parse;
mod tables;
mod terms;

use std::path::{Path, PathBuf};

use segue_core::RawTable;

use super::file::bytes_of;
use super::{Cause, FileError};

/// The files make one graph, since a vocabulary is often kept apart from its data. `source` is where they were found.
pub fn load(files: &[PathBuf], source: &Path) -> Result<Vec<RawTable>, FileError> {
    let mut reader = parse::Reader::default();
    for file in files {
        let read = bytes_of(file).and_then(|bytes| reader.read(file, &bytes));
        read.map_err(|cause| cause.in_file(file))?;
    }
    let graph = reader.finish();
    let tables = tables::of(&graph, &classes::Classes::of(&graph));
    if tables.is_empty() { Err(Cause::NoRecords.in_file(source)) } else { Ok(tables) }
}
