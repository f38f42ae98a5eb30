//! The sources that are read into memory.

use std::collections::HashMap;
use std::path::Path;

use segue_adapters::files::{self, Dialect, Note};
use segue_core::RawTable;
use segue_core::config::Fault;
use segue_core::profile::{Layout, Profile};

use super::Source;
use crate::{Error, ErrorCode};

/// By the name of the table.
pub fn dialects(profile: &Profile) -> Result<HashMap<String, Dialect>, Fault> {
    profile.layouts().map(|(name, layout)| Ok((name.to_owned(), dialect(layout)?))).collect()
}

fn dialect(layout: &Layout) -> Result<Dialect, Fault> {
    let Layout { separator, encoding, header_row, keep_totals, skip } = layout.clone();
    if let Some(label) = encoding.as_ref().filter(|label| !files::is_known_encoding(&label.what)) {
        return Err(label.fault(format!("there is no encoding named \"{}\"; one is \"windows-1250\"", label.what)));
    }
    Ok(Dialect { separator, encoding: encoding.map(|label| label.what), header_row, keep_totals, skip })
}

pub fn read(sources: Vec<Source>, dialects: &HashMap<String, Dialect>) -> Result<(Vec<RawTable>, Vec<Note>), Error> {
    let (mut tables, mut notes) = (Vec::new(), Vec::new());
    for source in sources {
        let loaded = match source {
            Source::Path(path) if is_url(&path) => {
                let problem =
                    format!("{}: a URL must begin with postgres://, and a file is given by its path", shown(&path));
                return Err(Error::new(ErrorCode::InvalidData, problem));
            }
            Source::Path(path) => files::open(&path, dialects),
            Source::Csv { name, bytes } => files::open_bytes(&name, &bytes, dialects),
        };
        let loaded = loaded.map_err(|error| Error::new(ErrorCode::InvalidData, error))?;
        tables.extend(loaded.tables);
        notes.extend(loaded.notes);
    }
    Ok((tables, notes))
}

/// A URL may hold a password.
pub fn shown(path: &Path) -> String {
    if is_url(path) { segue_sql::without_secrets(&path.to_string_lossy()) } else { path.display().to_string() }
}

pub fn is_url(path: &Path) -> bool {
    path.to_string_lossy().contains("://") && !path.exists()
}
