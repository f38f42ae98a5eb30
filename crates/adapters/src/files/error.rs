//! Why a table could not be read, and where.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Cause,
}

/// Lines count from 1, as an editor shows them.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("there is no such file or folder")]
    Missing,
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("the folder has no .csv, .tsv, .ttl or .nt files")]
    NoTables,
    #[error("two files would both be the table \"{0}\"; rename one")]
    SameName(String),
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, not a table in text; save it as CSV")]
    NotText(&'static str),
    #[error("line {line} has bytes that are not {encoding}, unlike the rest; save the file as UTF-8")]
    BrokenEncoding { line: usize, encoding: &'static str },
    #[error("the file has a header on line {line} but no rows")]
    HeaderOnly { line: usize },
    #[error("line {line} opens a quote that is never closed")]
    UnclosedQuote { line: usize },
    #[error("line {line} has {found} {}, but the header on line {header_line} has {expected}", fields(*found))]
    Ragged { line: usize, found: usize, header_line: usize, expected: usize },
    #[error("line {line} is not valid {format}: {problem}")]
    Syntax { format: &'static str, line: usize, problem: String },
    #[error("the graph describes no records")]
    NoRecords,
    #[error("this build cannot read RDF; turn on the `rdf` feature")]
    RdfDisabled,
}

impl Cause {
    pub(super) fn in_file(self, path: impl Into<PathBuf>) -> FileError {
        FileError { path: path.into(), cause: self }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Unreadable(error) }
    }
}

/// The line that follows `before`. A line ends with LF, CRLF or CR.
pub(super) fn line_after(before: &[u8]) -> usize {
    let ends_line = |&at: &usize| before[at] == b'\n' || before.get(at + 1) != Some(&b'\n');
    1 + memchr::memchr2_iter(b'\n', b'\r', before).filter(ends_line).count()
}

fn fields(count: usize) -> &'static str {
    if count == 1 { "field" } else { "fields" }
}
