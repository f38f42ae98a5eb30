//! Reads tables from files as people and programs save them: delimited text, workbooks, JSON, Parquet and RDF.

mod canonical;
mod delimited;
mod dialect;
pub(crate) mod encoding;
mod error;
mod file;
mod folder;
mod format;
mod json;
mod layout;
mod limits;
mod names;
mod nested;
mod notes;
#[cfg(feature = "parquet")]
mod parquet;
mod probe;
#[cfg(feature = "rdf")]
mod rdf;
#[cfg(feature = "workbooks")]
mod workbook;

use std::collections::HashMap;
use std::path::Path;

use segue_core::RawTable;

pub use dialect::Dialect;
pub use encoding::{decode as decode_text, is_known_encoding};
pub use error::{Cause, FileError};
use file::Request;
use format::Extension;
pub use limits::Limit;
use names::Names;
pub use notes::{Loaded, Note};
#[cfg(feature = "rdf")]
use rdf::load as read_graph;

/// Reads one file or a folder, which gives at least one table. `dialects` go by the name of a table or a file's stem.
pub fn open(path: &Path, dialects: &HashMap<String, Dialect>) -> Result<Loaded, FileError> {
    let is_skipped = |name: &str| dialects.get(name).is_some_and(|dialect| dialect.skip);
    let (name, extension) = (file::stem(path), Extension::of(path));
    let mut loaded = if path.is_dir() {
        folder::read(path, dialects)?
    } else if extension == Extension::Graph {
        Loaded { tables: read_graph(&[path.to_owned()], path)?, notes: Vec::new() }
    } else {
        let request = Request { name: &name, extension, dialects, is_unasked: false };
        file::open(path, &request, &mut Names::default()).map_err(|cause| cause.in_file(path))?
    };
    // The tables of a graph are known only once they have been read.
    for table in loaded.tables.extract_if(.., |table| is_skipped(table.name())).collect::<Vec<_>>() {
        loaded.skip_as_told(table.name());
    }
    if loaded.tables.is_empty() { Err(Cause::AllSkipped.in_file(path)) } else { Ok(loaded) }
}

/// As [`open`], with no settings and no notes.
pub fn load(path: &Path) -> Result<Vec<RawTable>, FileError> {
    Ok(open(path, &HashMap::new())?.tables)
}

/// As [`open`], for the content of one file. Errors give `name` in the place of a path.
pub fn open_bytes(name: &str, bytes: &[u8], dialects: &HashMap<String, Dialect>) -> Result<Loaded, FileError> {
    let request = Request { name, extension: Extension::Other, dialects, is_unasked: false };
    file::read(bytes, &request, &mut Names::default()).map_err(|cause| cause.in_file(name))
}

/// Reads one table from the content of a file, with no settings and no notes.
pub fn parse(name: &str, bytes: &[u8]) -> Result<RawTable, FileError> {
    let tables = open_bytes(name, bytes, &HashMap::new())?.tables;
    let [table] = <[_; 1]>::try_from(tables).map_err(|tables| Cause::SeveralTables(tables.len()).in_file(name))?;
    Ok(table)
}

#[cfg(not(feature = "rdf"))]
fn read_graph(_: &[std::path::PathBuf], source: &Path) -> Result<Vec<RawTable>, FileError> {
    Err(Cause::RdfDisabled.in_file(source))
}
