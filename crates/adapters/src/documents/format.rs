//! What a file's name says about how to read it.

use std::path::Path;

const MEGABYTE: u64 = 1 << 20;

/// Documents that someone would expect to be searched, so that passing over them in silence would mislead.
const UNSUPPORTED: [&str; 24] = [
    "adoc", "asciidoc", "doc", "docm", "docx", "eml", "epub", "gdoc", "mht", "mhtml", "mobi", "msg", "numbers", "odp",
    "ods", "odt", "org", "pages", "ppt", "pptx", "rtf", "tex", "xls", "xlsx",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Plain,
    Html,
    Pdf,
    JsonLines,
    Json,
}

impl Format {
    /// `None` for what is no document, and an error for a document that has no reader.
    pub fn of(name: &str) -> Result<Option<Self>, String> {
        let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(Some(match extension.as_str() {
            "md" | "markdown" | "mdx" => Self::Markdown,
            "txt" | "rst" | "text" => Self::Plain,
            "html" | "htm" | "xhtml" => Self::Html,
            "pdf" => Self::Pdf,
            "jsonl" | "ndjson" => Self::JsonLines,
            known if UNSUPPORTED.contains(&known) => {
                return Err(format!(".{known} files cannot be read; save it as PDF, HTML, Markdown or text"));
            }
            _ => return Ok(None),
        }))
    }

    /// A file that was asked for by name is meant as a document, whatever its extension. In a folder, JSON is more
    /// often settings or data.
    pub fn of_named_file(name: &str) -> Result<Self, String> {
        let is_json = Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        Ok(Self::of(name)?.unwrap_or(if is_json { Self::Json } else { Self::Plain }))
    }

    pub fn max_bytes(self) -> u64 {
        if self == Self::Pdf { 100 * MEGABYTE } else { 256 * MEGABYTE }
    }

    pub fn check_size(self, bytes: u64) -> Result<(), String> {
        if bytes > self.max_bytes() {
            return Err(format!("it is larger than {} MB; split it into smaller files", self.max_bytes() / MEGABYTE));
        }
        Ok(())
    }
}
