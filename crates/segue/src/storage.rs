//! The settings of where sessions and documents are kept.

use std::fmt;

const LONGEST_COLLECTION: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StorageSettings {
    pub database_url: Option<Secret>,
    pub document_store: DocumentStore,
    pub document_collection: Option<String>,
    pub qdrant_url: Option<Secret>,
    pub qdrant_key: Option<Secret>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum DocumentStore {
    #[default]
    Embedded,
    Postgres,
    Qdrant,
}

/// It shows in no debug output.
#[derive(Clone, PartialEq)]
pub(crate) struct Secret(pub String);

impl StorageSettings {
    pub const NAMES: [&str; 5] = ["database_url", "document_store", "document_collection", "qdrant_url", "qdrant_key"];

    /// `name` is one of [`NAMES`](Self::NAMES). No error repeats a value that may be secret.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), String> {
        let must_be = |wanted: &str| format!("{name} must be {wanted}");
        let url = |schemes: [&str; 2]| {
            let is_fit = text.split_once("://").is_some_and(|(scheme, _)| schemes.contains(&scheme));
            let wanted = || must_be(&format!("a URL that starts with {}:// or {}://", schemes[0], schemes[1]));
            is_fit.then(|| Secret(text.to_owned())).ok_or_else(wanted)
        };
        match name {
            "database_url" => self.database_url = Some(url(["postgres", "postgresql"])?),
            "qdrant_url" => self.qdrant_url = Some(url(["https", "http"])?),
            "qdrant_key" => self.qdrant_key = Some(Secret(text.to_owned())),
            "document_store" => {
                self.document_store = match text {
                    "embedded" => DocumentStore::Embedded,
                    "postgres" => DocumentStore::Postgres,
                    "qdrant" => DocumentStore::Qdrant,
                    // It may be a URL that was meant for another setting.
                    _ => return Err(must_be("embedded, postgres or qdrant")),
                }
            }
            _ => {
                let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
                if !is_plain || !(1..=LONGEST_COLLECTION).contains(&text.len()) {
                    return Err(must_be(&format!("1 to {LONGEST_COLLECTION} letters, digits, dashes or underscores")));
                }
                self.document_collection = Some(text.to_owned());
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("…")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_in_no_error_and_no_debug_output() {
        let mut settings = StorageSettings::default();
        for name in StorageSettings::NAMES {
            for value in ["postgres://ann:hush@db/app", "https://db/hush"] {
                let outcome = settings.set(name, value);
                assert!(!format!("{outcome:?} {settings:?}").contains("hush"), "{name}");
            }
        }
    }
}
