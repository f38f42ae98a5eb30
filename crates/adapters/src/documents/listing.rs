//! Finds the documents in a folder.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::format::Format;
use super::{DocumentFile, Listing, Skipped, cause_of};

/// Lists one file, or the documents in and below a folder, in name order. An error names the path.
pub fn list(path: &Path) -> Result<Listing, String> {
    let at_path = |error| format!("{}: {}", path.display(), cause_of(error));
    let mut walk = Walk::default();
    if fs::metadata(path).map_err(at_path)?.is_dir() {
        walk.enter(path, "").map_err(at_path)?;
    } else {
        let name = file_name(path);
        match Format::of_named_file(&name) {
            Ok(_) => walk.listing.files.push(DocumentFile { path: path.to_owned(), name }),
            Err(cause) => walk.skip(name, cause),
        }
    }
    while let Some((folder, name)) = walk.waiting.pop_front() {
        if let Err(error) = walk.enter(&folder, &format!("{name}/")) {
            walk.skip(name, cause_of(error));
        }
    }
    let mut listing = walk.listing;
    listing.files.sort_by(|a, b| a.name.cmp(&b.name));
    listing.skipped.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(listing)
}

#[derive(Default)]
struct Walk {
    listing: Listing,
    waiting: VecDeque<(PathBuf, String)>,
    /// Canonical paths, so that links can neither loop nor list a folder twice.
    entered: HashSet<PathBuf>,
}

impl Walk {
    fn enter(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        if !self.entered.insert(folder.canonicalize()?) {
            return Ok(());
        }
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let name = file_name(&path);
            if !is_clutter(&name) {
                self.visit(path, format!("{prefix}{name}"));
            }
        }
        Ok(())
    }

    fn visit(&mut self, path: PathBuf, name: String) {
        match fs::metadata(&path) {
            // Links wait until last, so that a folder goes by its own name where it has one.
            Ok(found) if found.is_dir() && path.is_symlink() => self.waiting.push_back((path, name)),
            Ok(found) if found.is_dir() => self.waiting.push_front((path, name)),
            Ok(found) => match Format::of(&name) {
                Ok(Some(_)) if found.is_file() => self.listing.files.push(DocumentFile { path, name }),
                Ok(Some(_)) => self.skip(name, "it is not a regular file".into()),
                Ok(None) => {}
                Err(cause) => self.skip(name, cause),
            },
            Err(error) if path.is_symlink() && error.kind() != io::ErrorKind::PermissionDenied => {
                self.skip(name, "it is a broken link".into());
            }
            Err(error) => self.skip(name, cause_of(error)),
        }
    }

    fn skip(&mut self, name: String, cause: String) {
        self.listing.skipped.push(Skipped { name, cause });
    }
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || matches!(name, "node_modules" | "__MACOSX")
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
