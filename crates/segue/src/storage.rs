//! The settings of where sessions and documents are kept.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StorageSettings {
    pub database_url: Option<Secret>,
}

/// It shows in no debug output.
#[derive(Clone, PartialEq)]
pub(crate) struct Secret(pub String);

impl StorageSettings {
    pub const NAMES: [&str; 1] = ["database_url"];

    /// `name` is one of [`NAMES`](Self::NAMES). No error repeats a value that may be secret.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        if !text.starts_with("postgres://") && !text.starts_with("postgresql://") {
            return Err(format!("{name} must be a URL that starts with postgres://"));
        }
        self.database_url = Some(Secret(text.to_owned()));
        Ok(())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("…")
    }
}
