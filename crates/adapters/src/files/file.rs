//! Reads one file, in whichever format it turns out to be.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::dialect::{self, Dialects};
use super::error::Cause;
use super::format::{self, Extension};
use super::limits::Limit;
use super::names::Names;
use super::notes::Loaded;
use super::{delimited, encoding, json};

/// What the reader of a format is told.
pub struct Request<'a> {
    /// The file's stem.
    pub name: &'a str,
    pub extension: Extension,
    pub dialects: &'a Dialects,
    /// The file was only found in a folder, so it may not be data at all.
    pub is_unasked: bool,
}

/// To skip a file's stem is to skip the file, unless one of its several tables has that name.
pub fn open(path: &Path, request: &Request, names: &mut Names) -> Result<Loaded, Cause> {
    let is_skipped = dialect::of(request.dialects, &[request.name]).skip;
    if is_skipped && !matches!(request.extension, Extension::Workbook | Extension::Json) {
        return Err(Cause::AllSkipped);
    }
    match bytes_of(path).and_then(|bytes| read(&bytes, request, names)) {
        Ok(loaded) if loaded.tables.is_empty() => Err(Cause::AllSkipped),
        Ok(loaded) if loaded.has_skipped(request.name) => Ok(loaded),
        _ if is_skipped => Err(Cause::AllSkipped),
        read => read,
    }
}

pub fn read(bytes: &[u8], request: &Request, names: &mut Names) -> Result<Loaded, Cause> {
    Limit::FileBytes.check(bytes.len())?;
    if format::is_workbook(bytes) {
        return cfg_select! {
            feature = "workbooks" => super::workbook::read(bytes, request, names),
            _ => Err(Cause::Disabled { format: "workbooks", feature: "workbooks" }),
        };
    }
    if format::is_parquet(bytes) {
        return cfg_select! {
            feature = "parquet" => super::parquet::read(bytes, request, names),
            _ => Err(Cause::Disabled { format: "Parquet", feature: "parquet" }),
        };
    }
    let (mut loaded, dialect) = (Loaded::default(), dialect::of(request.dialects, &[request.name]));
    let text = encoding::decode_table(bytes, dialect.encoding.as_deref(), &mut loaded.notes_on(request.name))?;
    if format::is_markup(&text) {
        return Err(Cause::NotText("a web page or XML"));
    }
    if dialect.separator.is_none() && format::is_json(&text, request.extension) {
        loaded.append(json::read(&text, request, names)?);
    } else {
        let table = delimited::read(&text, &dialect, &mut loaded.notes_on(request.name))?;
        loaded.tables.push(table);
    }
    Ok(loaded)
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>, Cause> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Limit::FileBytes.check(size)?;
    // A pipe has no size to go by.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(Limit::FileBytes.most() + 1).read_to_end(&mut bytes)?;
    Limit::FileBytes.check(bytes.len())?;
    Ok(bytes)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
