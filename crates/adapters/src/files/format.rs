//! Tells formats apart: by content, and by a file's name only where content leaves it open.

use std::path::Path;

/// What a file's name claims. Of two files with one stem, the earlier kind is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extension {
    Delimited,
    Graph,
    Workbook,
    Parquet,
    JsonLines,
    Json,
    Other,
}

pub const ZIP: &[u8] = b"PK\x03\x04";
/// The container of the older Office formats, and of encrypted ones.
const COMPOUND: &[u8] = b"\xD0\xCF\x11\xE0";
const MARKUP: [&str; 4] = ["<?xml", "<!doctype", "<html", "<table"];

impl Extension {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str().unwrap_or_default() {
            "csv" | "tsv" => Self::Delimited,
            "ttl" | "nt" => Self::Graph,
            "xlsx" | "xlsm" | "xls" | "ods" => Self::Workbook,
            "parquet" | "pq" => Self::Parquet,
            "jsonl" | "ndjson" => Self::JsonLines,
            "json" => Self::Json,
            _ => Self::Other,
        }
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// A header may begin `PAR1` too.
pub fn is_parquet(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PAR1\x15") || (bytes.starts_with(b"PAR1") && bytes.ends_with(b"\0PAR1"))
}

/// A bracket alone is not enough, since a header may be `[id],[name]`.
pub fn is_json(text: &str, extension: Extension) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    let is_plainly_json =
        matches!((marks.next(), marks.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | '"' | ']')));
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let could_be_header = first_line.contains([',', ';', '\t', '|']) && !first_line.contains(['{', '[', '/', '#']);
    is_plainly_json || (matches!(extension, Extension::Json | Extension::JsonLines) && !could_be_header)
}

/// Some programs export a web page under a spreadsheet's name.
pub fn is_markup(text: &str) -> bool {
    let text = text.trim_start();
    MARKUP.iter().any(|tag| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)))
}
