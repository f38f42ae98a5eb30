//! Lists the documents, each with what tells whether it has changed.

use std::path::Path;

use segue_adapters::documents::{self, DocumentFile, Skipped};
use segue_index::{Contents, Source, digest, digest_of_file};

use super::{IndexEvent, Library, Report};
use crate::data::files::{is_url, shown};

pub(super) struct Sources {
    pub all: Vec<Source>,
    /// The files and folders that were named.
    pub places: Vec<String>,
}

/// What makes a file the one that was indexed before.
#[derive(Clone, Copy)]
pub(super) enum Identity {
    /// With its size, time and permissions, for which it need not be read.
    Path,
    /// With its name. Replicas agree on this, wherever their copies are and whenever they were made.
    Content,
}

impl Library {
    /// Blocks.
    pub(super) fn sources(self, identity: Identity, report: &Report) -> Result<Sources, String> {
        let (mut all, mut places) = (Vec::new(), Vec::new());
        for path in &self.paths {
            if is_url(path) {
                return Err(format!("{}: documents are given by the path of a file or a folder", shown(path)));
            }
            let listing = documents::list(path)?;
            listing.skipped.iter().for_each(|skipped| report(IndexEvent::Skipped(in_words(skipped))));
            places.push(identity.place(path));
            all.extend(listing.files.into_iter().map(|file| of_file(file, identity)));
        }
        all.extend(self.texts.into_iter().map(of_text));
        all.sort_by(|one, other| one.key.cmp(&other.key));
        all.dedup_by(|one, other| one.key == other.key);
        places.sort();
        Ok(Sources { all, places })
    }
}

impl Identity {
    /// A shared index keeps its name when a link to the current release is pointed elsewhere.
    fn place(self, path: &Path) -> String {
        let full = match self {
            Self::Path => path.canonicalize(),
            Self::Content => std::path::absolute(path).map(|path| path.components().collect()),
        };
        full.unwrap_or(path.to_owned()).display().to_string()
    }
}

impl Sources {
    /// Other documents get another name, and so cannot replace these.
    pub fn name(&self) -> String {
        let keys = self.all.iter().map(|source| source.key.as_str()).filter(|_| self.places.is_empty());
        let names: Vec<_> = self.places.iter().map(String::as_str).chain(keys).collect();
        format!("{:032x}", digest(names.join("\n").as_bytes()))
    }

    /// What to say if they give no passage.
    pub fn nothing_read(&self) -> String {
        match self.places.join(", ").as_str() {
            "" => "none of the documents can be read".to_owned(),
            places => format!("{places}: there is no Markdown, text, HTML, PDF or JSON Lines that can be read"),
        }
    }
}

fn of_file(file: DocumentFile, identity: Identity) -> Source {
    let (key, stamp) = match identity {
        Identity::Path => {
            // Displayed, two names that are not UTF-8 could be the same.
            let key = format!("{:?}", file.path.canonicalize().unwrap_or(file.path.clone()));
            let version = file.path.metadata().ok().map(|it| (it.len(), it.modified().ok(), it.permissions()));
            (key, format!("{} {} {version:?}", documents::FORMAT, file.name))
        }
        // Reading it will say what is wrong.
        Identity::Content => by_content(&file.name, digest_of_file(&file.path).unwrap_or_default()),
    };
    Source { key, stamp, read: Box::new(move || contents(&file.name, documents::read(&file))) }
}

fn of_text((name, bytes): (String, Vec<u8>)) -> Source {
    let (key, stamp) = by_content(&name, digest(&bytes));
    Source { key, stamp, read: Box::new(move || contents(&name, documents::parse(&name, &bytes))) }
}

/// The key and the stamp.
fn by_content(name: &str, digest: u128) -> (String, String) {
    (format!("{name} {digest:x}"), documents::FORMAT.to_string())
}

fn contents(name: &str, read: Result<documents::Contents, String>) -> Contents {
    match read {
        Ok(read) => Contents { passages: read.passages, skipped: read.skipped.iter().map(in_words).collect() },
        Err(cause) => Contents { passages: Vec::new(), skipped: vec![format!("{name}: {cause}")] },
    }
}

fn in_words(Skipped { name, cause }: &Skipped) -> String {
    format!("{name}: {cause}")
}
