//! Why a table could not be read, and where.

use std::io;
use std::path::PathBuf;

use super::dialect::advice;
use super::limits::Limit;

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
    /// With a clause that names the files that were skipped, if any were.
    #[error("the folder has no table in a file such as .csv, .xlsx, .json or .ttl{0}")]
    NoTables(String),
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
    #[error("this build cannot read {format}; turn on the `{feature}` feature, or save the file as CSV")]
    Disabled { format: &'static str, feature: &'static str },
    #[error("this {0} is damaged or cut short; save it again")]
    Damaged(&'static str),
    #[error("this workbook needs a password; save a copy without one")]
    Encrypted,
    #[error("this Parquet file is compressed with {0}; save it with Snappy, gzip, LZ4 or Zstandard")]
    Compression(&'static str),
    #[error("the JSON has no list of records")]
    NotRecords,
    #[error("its lists of records are less than half of it")]
    FewRecords,
    #[error("the file holds {0} tables where one is wanted; give its path instead")]
    SeveralTables(usize),
    #[error("the profile skips every table")]
    AllSkipped,
    #[error("\"{0}\" is not a known encoding")]
    UnknownEncoding(String),
    #[error("line {line} has bytes that are not {encoding}")]
    WrongEncoding { line: usize, encoding: &'static str },
    #[error("the separator must be one ASCII character, and not a quote or a line end")]
    BadSeparator,
    #[error("{noun} {number} is blank or past the end, so it cannot be the header")]
    NoSuchHeader { noun: &'static str, number: usize },
    #[error("{0}, which is Segue's limit")]
    TooLarge(Limit),
    /// `place` is a sheet, a line or a row.
    #[error("{place}: {cause}")]
    At { place: String, cause: Box<Cause> },
    /// A setting may put it right.
    #[error("{cause}; {advice}")]
    Unsettled { cause: Box<Cause>, advice: String },
}

impl Cause {
    pub(super) fn in_file(self, path: impl Into<PathBuf>) -> FileError {
        FileError { path: path.into(), cause: self }
    }

    pub(super) fn at(self, place: String) -> Self {
        Self::At { place, cause: Box::new(self) }
    }

    pub(super) fn settled_by(self, setting: &str, table: &str) -> Self {
        Self::Unsettled { cause: Box::new(self), advice: advice(setting, table) }
    }

    pub(super) fn is_lack_of_rows(&self) -> bool {
        matches!(self, Self::Empty | Self::HeaderOnly { .. })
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
