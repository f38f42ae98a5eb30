//! Reads tables from CSV files, as people and spreadsheets save them.

mod encoding;
mod error;
mod furniture;
mod layout;
mod quotes;
mod rows;

use std::path::{Path, PathBuf};
use std::{fs, io};

use segue_core::RawTable;

pub use error::{Cause, FileError};

const EXTENSIONS: [&str; 2] = ["csv", "tsv"];

/// Reads one file, or every `*.csv` and `*.tsv` of a folder in name order. A table is named after its file's stem.
pub fn load(path: &Path) -> Result<Vec<RawTable>, FileError> {
    let files = if path.is_dir() { tables_in(path)? } else { vec![path.to_owned()] };
    files.iter().map(|file| read(file)).collect()
}

/// Reads one table from the content of a file. Errors give `name` in the place of a path.
pub fn parse(name: &str, bytes: &[u8]) -> Result<RawTable, FileError> {
    table_from(name, bytes).map_err(|cause| cause.in_file(name))
}

fn read(path: &Path) -> Result<RawTable, FileError> {
    let table = fs::read(path).map_err(Cause::from).and_then(|bytes| table_from(&stem(path), &bytes));
    table.map_err(|cause| cause.in_file(path))
}

fn table_from(name: &str, bytes: &[u8]) -> Result<RawTable, Cause> {
    let text = encoding::decode(bytes)?;
    let layout = layout::detect(&text);
    let text = quotes::checked(&text, layout.separator)?;
    rows::read(name, &text, layout)
}

fn tables_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listing.map_err(|error: io::Error| Cause::from(error).in_file(folder))?;
    files.retain(|file| is_table(file));
    files.sort();
    for (position, file) in files.iter().enumerate() {
        if files[..position].iter().any(|earlier| earlier.file_stem() == file.file_stem()) {
            return Err(Cause::SameName(stem(file)).in_file(folder));
        }
    }
    if files.is_empty() { Err(Cause::NoTables.in_file(folder)) } else { Ok(files) }
}

/// Leaves out the hidden and lock files that macOS and office programs put beside a table.
fn is_table(path: &Path) -> bool {
    let known = path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)));
    let stem = stem(path);
    known && !stem.starts_with('.') && !stem.starts_with("~$") && !path.is_dir()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
