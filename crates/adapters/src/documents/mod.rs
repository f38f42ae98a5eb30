//! Turns Markdown, text, HTML, PDF, JSON and JSON Lines into passages.
//!
//! Each reader but that of JSON fills a `Builder` with blocks, from which `passages` cuts the passages.

mod blocks;
mod builder;
mod format;
mod front_matter;
mod html;
mod json_lines;
mod listing;
mod markdown;
mod packing;
mod passages;
mod pdf;
mod plain;
mod sentences;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use segue_core::search::Passage;

use crate::files::{Cause, encoding};
use format::Format;
pub use listing::list;

/// Raised when the same files would give other passages, so that what was built from the old ones is built again.
pub const FORMAT: u32 = 2;

const NO_TEXT: &str = "it has no text";
const NOT_PASSAGES: &str = "it is not an array of {_id, title, text} objects, as JSON must be to be searched";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentFile {
    pub path: PathBuf,
    /// The path within the folder, with `/`, or the file's name if it was given by itself.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub name: String,
    /// Reads after "Skipped NAME: ".
    pub cause: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub files: Vec<DocumentFile>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub passages: Vec<Passage>,
    /// The lines or pages that could not be read: the first ten, and then a count.
    pub skipped: Vec<Skipped>,
}

/// An error is the cause alone, without the file's name.
pub fn read(file: &DocumentFile) -> Result<Contents, String> {
    let format = Format::of_named_file(&file.name)?;
    let size = fs::metadata(&file.path).map_err(cause_of)?.len();
    format.check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe, or a file that is growing, holds more than its size says.
    let read = File::open(&file.path).and_then(|opened| opened.take(format.max_bytes() + 1).read_to_end(&mut bytes));
    read.map_err(cause_of)?;
    parse(&file.name, &bytes)
}

/// The extension of `name` gives the format. With an unknown one, the bytes are read as plain text.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Contents, String> {
    let format = Format::of_named_file(name)?;
    format.check_size(bytes.len() as u64)?;
    let mut omissions = Omissions::new(name, if format == Format::Pdf { "page" } else { "line" });
    let passages = match format {
        Format::Markdown => passages::cut(name, markdown::read(&text_of(bytes)?)),
        Format::Plain => passages::cut(name, plain::read(&text_of(bytes)?, &[])),
        Format::Html => passages::cut(name, html::read(&text_of(bytes)?)),
        Format::Pdf => passages::cut(name, pdf::read(bytes, &mut omissions)?),
        Format::JsonLines => json_lines::read(name, &text_of(bytes)?, &mut omissions)?,
        Format::Json => json_lines::read(name, &text_of(bytes)?, &mut omissions)
            .map_err(|cause| format!("{NOT_PASSAGES}: {cause}"))?,
    };
    if passages.is_empty() { Err(NO_TEXT.into()) } else { Ok(Contents { passages, skipped: omissions.finish() }) }
}

/// Every line of the result ends with LF alone.
fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let text = encoding::decode(bytes).map_err(|cause| match cause {
        Cause::NotText(kind) => format!("it is {kind}, not text"),
        other => other.to_string(),
    })?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

fn cause_of(error: io::Error) -> String {
    Cause::from(error).to_string()
}

/// The lines or pages left out of one file.
struct Omissions<'a> {
    file: &'a str,
    part: &'static str,
    named: Vec<(usize, String)>,
    unnamed: usize,
}

impl<'a> Omissions<'a> {
    const MAX_NAMED: usize = 10;

    fn new(file: &'a str, part: &'static str) -> Self {
        Self { file, part, named: Vec::new(), unnamed: 0 }
    }

    fn add(&mut self, number: usize, cause: String) {
        if self.named.len() < Self::MAX_NAMED { self.named.push((number, cause)) } else { self.unnamed += 1 }
    }

    fn finish(self) -> Vec<Skipped> {
        let Self { file, part, named, unnamed } = self;
        let name = |(number, cause)| Skipped { name: format!("{part} {number} of {file}"), cause };
        let (plural, pronoun) = if unnamed == 1 { ("", "it") } else { ("s", "they") };
        let rest = (unnamed > 0).then(|| Skipped {
            name: format!("{unnamed} more {part}{plural} of {file}"),
            cause: format!("{pronoun} cannot be used either"),
        });
        named.into_iter().map(name).chain(rest).collect()
    }
}
