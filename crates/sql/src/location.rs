//! Where a database is.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const SQLITE_HEADER: &[u8; 16] = b"SQLite format 3\0";

/// It is displayed, and debugged, without any password.
#[derive(Clone)]
pub enum Location {
    Postgres(String),
    Sqlite(PathBuf),
}

impl Location {
    /// A URL by its scheme, and a file by its header.
    pub fn of(source: &Path) -> Option<Self> {
        let text = source.to_string_lossy();
        let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        match scheme.as_deref() {
            Some("postgres" | "postgresql") => Some(Self::Postgres(text.into_owned())),
            _ => has_sqlite_header(source).then(|| Self::Sqlite(source.to_owned())),
        }
    }
}

/// Reading the start of a pipe would take it from the reader of files.
fn has_sqlite_header(path: &Path) -> bool {
    let mut start = [0; SQLITE_HEADER.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *SQLITE_HEADER
}

/// The host and the database of a URL. A password may be ill-escaped, so nothing is shown where it could hide.
pub fn without_secrets(url: &str) -> String {
    let (scheme, rest) = url.split_once("://").unwrap_or(("", url));
    let (credentials, place) = rest.rsplit_once('@').unwrap_or(("", rest));
    let is_in_doubt = credentials.contains('?') || !has_plain_port(place);
    let place = if is_in_doubt { "…" } else { place.split(['?', '#']).next().unwrap_or_default() };
    format!("{scheme}://{place}")
}

fn has_plain_port(place: &str) -> bool {
    let host = place.split(['/', '?']).next().unwrap_or_default();
    host.rsplit_once(':').is_none_or(|(_, port)| port.parse::<u16>().is_ok())
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Postgres(url) => f.write_str(&without_secrets(url)),
            Self::Sqlite(path) => path.display().fmt(f),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_no_password_wherever_it_is() {
        let shown = |url: &str| format!("{:?}", Location::of(url.as_ref()).unwrap());
        assert_eq!(shown("postgres://ada:hush@db:5432/shop?sslmode=require"), "postgres://db:5432/shop");
        assert_eq!(shown("postgresql://ada:h@u/s#h@db/shop"), "postgresql://db/shop");
        assert_eq!(shown("postgres://db/shop?password=hush"), "postgres://db/shop");
        assert_eq!(shown("postgres://db/shop?password=hu@sh"), "postgres://…");
        assert_eq!(shown("postgres://ada:hush"), "postgres://…");
    }
}
