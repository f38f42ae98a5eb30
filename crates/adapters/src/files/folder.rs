//! Reads a folder's tables, and passes over whatever else lies in it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::dialect::{Dialects, advice};
use super::error::{Cause, FileError};
use super::file::{self, Request, stem};
use super::format::Extension;
use super::names::Names;
use super::notes::Loaded;
use super::{delimited, encoding, json, read_graph};

/// The JSON that programs keep beside data may have lists of objects in it too.
const SETTINGS_FILES: &str =
    "package datapackage composer manifest lock config tsconfig jsconfig settings schema metadata";
const MOST_STRANGERS_NAMED: usize = 20;

struct Folder<'a> {
    dialects: &'a Dialects,
    loaded: Loaded,
    names: Names,
    /// The stems of the files that have given tables.
    stems: Names,
    /// The names of the tables from CSV files.
    delimited: Names,
    /// Why the first file to give no table gave none, which is the error if no other gives one.
    failure: Option<FileError>,
}

pub fn read(path: &Path, dialects: &Dialects) -> Result<Loaded, FileError> {
    let files = files_in(path).map_err(|error| Cause::from(error).in_file(path))?;
    let (mut files, strangers): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| may_be_data(file, dialects));
    // CSV files go first, so that nothing else in the folder can change what they give.
    files.sort_by_key(|file| Extension::of(file));
    let (graph, mut files): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| Extension::of(it) == Extension::Graph);
    let others = files.split_off(files.partition_point(|file| Extension::of(file) == Extension::Delimited));
    for (position, file) in files.iter().enumerate() {
        if files[..position].iter().any(|earlier| earlier.file_stem() == file.file_stem()) {
            return Err(Cause::SameName(stem(file)).in_file(path));
        }
    }

    let (loaded, names, stems, delimited) = Default::default();
    let mut folder = Folder { dialects, loaded, names, stems, delimited, failure: None };
    files.iter().chain(&others).for_each(|file| folder.names.reserve(&stem(file)));
    files.iter().try_for_each(|file| folder.add_delimited(file))?;
    if !graph.is_empty() {
        let tables = read_graph(&graph, path)?;
        tables.iter().for_each(|table| folder.names.reserve(table.name()));
        folder.loaded.tables.extend(tables);
    }
    others.iter().for_each(|file| folder.add_other(file));
    if folder.loaded.tables.is_empty() {
        return Err(folder.failure.unwrap_or_else(|| Cause::NoTables(passed_over(&strangers)).in_file(path)));
    }
    folder.note_strangers(&strangers, path);
    Ok(folder.loaded)
}

impl Folder<'_> {
    /// A CSV file is meant as a table, so a fault in it stops the load.
    fn add_delimited(&mut self, path: &Path) -> Result<(), FileError> {
        match self.read(path, false) {
            Ok(loaded) => {
                loaded.tables.iter().for_each(|table| self.delimited.reserve(table.name()));
                self.loaded.append(loaded);
            }
            Err(cause) if cause.is_lack_of_rows() || matches!(cause, Cause::AllSkipped) => self.skip(path, cause),
            Err(cause) => return Err(cause.in_file(path)),
        }
        Ok(())
    }

    fn add_other(&mut self, path: &Path) {
        let file = file_name(path);
        if self.stems.has(&stem(path)) {
            let text = "Skipped as a copy of the file that has the same name in another format; rename it if it is not";
            return self.loaded.notes_on(&file).doubt(text);
        }
        let loaded = match self.read(path, true) {
            Ok(loaded) => loaded,
            Err(cause) => return self.skip(path, cause),
        };
        let prefix = format!("{} ", stem(path));
        let is_copy = |name: &str| name.strip_prefix(&prefix).is_some_and(|part| self.delimited.has(part));
        let (copies, tables): (Vec<_>, Vec<_>) = loaded.tables.into_iter().partition(|table| {
            // A part that is named as a CSV file is, and so had to take its file's name too.
            is_copy(table.name()) && table.hints.references.is_empty() && !self.dialects.contains_key(table.name())
        });
        for name in copies.iter().map(|table| table.name()) {
            self.loaded.notes_on(name).guess("Skipped as a copy of the CSV file of the same name", "skip = false");
        }
        for name in tables.iter().map(|table| table.name()).filter(|name| !self.dialects.contains_key(*name)) {
            let text = format!("Read from {file}; to leave it out, {}", advice("skip = true", name));
            self.loaded.notes_on(name).tell(&text);
        }
        let notes = loaded.notes.into_iter().filter(|note| copies.iter().all(|copy| copy.name() != note.table));
        self.loaded.append(Loaded { tables, notes: notes.collect() });
    }

    fn read(&mut self, path: &Path, is_found: bool) -> Result<Loaded, Cause> {
        let (name, dialects) = (stem(path), self.dialects);
        let is_unasked = is_found && !dialects.contains_key(&name);
        let request = Request { name: &name, extension: Extension::of(path), dialects, is_unasked };
        // The stem was kept for this file's own use.
        self.names.release(&name);
        let read = file::open(path, &request, &mut self.names);
        self.names.reserve(&name);
        read.inspect(|_| self.stems.reserve(&name))
    }

    fn skip(&mut self, path: &Path, cause: Cause) {
        if matches!(cause, Cause::AllSkipped) {
            self.loaded.skip_as_told(&stem(path));
        } else if matches!(cause, Cause::FewRecords) {
            self.doubt_skipping(path, &cause.to_string());
        } else {
            let is_doubt = !matches!(cause, Cause::Empty | Cause::NotRecords);
            self.loaded.notes_on(&file_name(path)).add(&format!("Skipped, since {cause}"), is_doubt);
        }
        self.failure.get_or_insert(cause.in_file(path));
    }

    fn doubt_skipping(&mut self, path: &Path, reason: &str) {
        let text = format!("Skipped, since {reason}; to read it, {}", advice("skip = false", &stem(path)));
        self.loaded.notes_on(&file_name(path)).doubt(&text);
    }

    fn note_strangers(&mut self, strangers: &[PathBuf], folder: &Path) {
        let (doubtful, strangers): (Vec<_>, Vec<_>) = strangers.iter().partition(|file| holds_records(file));
        for file in doubtful {
            self.doubt_skipping(file, "it is named as settings are, though it has a list of records");
        }
        for file in strangers.iter().take(MOST_STRANGERS_NAMED) {
            let text = if is_text(file) {
                format!("Skipped, since it is not plainly a table; to read it, {}", advice("skip = false", &stem(file)))
            } else {
                "Skipped, since its name is not that of a table's file".to_owned()
            };
            self.loaded.notes_on(&file_name(file)).tell(&text);
        }
        if let more @ 1.. = strangers.len().saturating_sub(MOST_STRANGERS_NAMED) {
            self.loaded.notes_on(&file_name(folder)).tell(&format!("Skipped {more} more that are not tables"));
        }
    }
}

/// In name order, without the hidden and lock files that macOS and office programs put beside a table.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| !stem(file).starts_with('.') && !stem(file).starts_with("~$") && !file.is_dir());
    files.sort();
    Ok(files)
}

fn may_be_data(path: &Path, dialects: &Dialects) -> bool {
    let name = stem(path);
    let last_word = name.rsplit(['.', '-', '_', ' ']).next().unwrap_or_default();
    let is_settings = SETTINGS_FILES.split(' ').any(|known| known.eq_ignore_ascii_case(last_word));
    match Extension::of(path) {
        Extension::Other => is_text(path) && (dialects.contains_key(&name) || holds_table(path)),
        Extension::Json => !is_settings || dialects.contains_key(&name),
        _ => true,
    }
}

/// Spreadsheets save tab-separated text under this name, and people save prose.
fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) && path.is_file()
}

fn holds_table(path: &Path) -> bool {
    let is_table = |bytes: Vec<u8>| encoding::decode(&bytes).is_ok_and(|text| delimited::is_plainly_table(&text));
    file::bytes_of(path).is_ok_and(is_table)
}

fn holds_records(path: &Path) -> bool {
    let has_list = |bytes: Vec<u8>| encoding::decode(&bytes).is_ok_and(|text| json::holds_records(&text));
    Extension::of(path) == Extension::Json && path.is_file() && file::bytes_of(path).is_ok_and(has_list)
}

/// What follows the error for a folder with no tables.
fn passed_over(strangers: &[PathBuf]) -> String {
    let mut names: Vec<_> = strangers.iter().take(MOST_STRANGERS_NAMED).map(|file| file_name(file)).collect();
    names.extend((strangers.len() > names.len()).then(|| format!("and {} more", strangers.len() - names.len())));
    if names.is_empty() { String::new() } else { format!("; skipped {}", names.join(", ")) }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
