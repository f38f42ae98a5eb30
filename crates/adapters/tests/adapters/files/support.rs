use std::fs;

use proptest::test_runner::{Config, RngSeed};
use segue_adapters::files::{self, Dialect, Loaded};
use segue_core::{RawTable, infer};

pub const TREES: [&str; 3] = ["name / height", "Élm / 12", "Oak / 30"];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// The header and each row, as they read after inference.
pub fn shown(raw: RawTable) -> Vec<String> {
    let table = infer(raw);
    let header = table.class.fields.iter().map(|field| field.name.to_string()).collect::<Vec<_>>();
    let rows = (0..table.rows).map(|row| table.columns.iter().map(|column| column.get(row).to_string()).collect());
    std::iter::once(header).chain(rows).map(|cells| cells.join(" / ")).collect()
}

pub fn table(bytes: impl AsRef<[u8]>) -> RawTable {
    files::parse("trees", bytes.as_ref()).unwrap()
}

pub fn lines(bytes: impl AsRef<[u8]>) -> Vec<String> {
    shown(table(bytes))
}

pub fn error(bytes: impl AsRef<[u8]>) -> String {
    files::parse("trees", bytes.as_ref()).unwrap_err().to_string()
}

/// Saves `contents` in a folder, and opens `path` within it. An error is given without its path.
pub fn open_in(contents: &[(&str, &[u8])], path: &str, dialects: &[(&str, Dialect)]) -> Result<Loaded, String> {
    let folder = tempfile::tempdir().unwrap();
    contents.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let dialects = dialects.iter().map(|(name, dialect)| (name.to_string(), dialect.clone())).collect();
    files::open(&folder.path().join(path), &dialects).map_err(|error| error.cause.to_string())
}

pub fn open(name: &str, bytes: impl AsRef<[u8]>) -> Loaded {
    open_in(&[(name, bytes.as_ref())], name, &[]).unwrap()
}

pub fn names(loaded: &Loaded) -> Vec<&str> {
    loaded.tables.iter().map(RawTable::name).collect()
}

/// A doubt starts with a question mark.
pub fn notes(loaded: &Loaded) -> Vec<String> {
    let written =
        |note: &files::Note| format!("{}{}: {}", if note.is_doubt { "? " } else { "" }, note.table, note.text);
    loaded.notes.iter().map(written).collect()
}

pub fn skip() -> Dialect {
    Dialect { skip: true, ..Dialect::default() }
}
