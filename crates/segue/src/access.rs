//! The settings that say who may call, and what each may see.

use std::collections::BTreeMap;
use std::fmt;

use segue_core::Scope;
use segue_core::config::{Entry, Item};
use sha2::{Digest, Sha256};

const LONGEST_OWNER: usize = 128;

/// Keys are held as digests, so none can be printed, and a look-up's time says nothing of them.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Access {
    owners: BTreeMap<[u8; 32], String>,
    pub scopes: BTreeMap<String, Scope>,
}

impl Access {
    pub fn owner_of(&self, key: &str) -> Option<&str> {
        self.owners.get(&digest(key)).map(String::as_str)
    }

    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.owners.values().map(String::as_str)
    }

    /// No problem quotes the text, any part of which may be a key.
    pub fn set_keys(&mut self, text: &str) -> Result<(), String> {
        self.owners.clear();
        for (number, entry) in (1..).zip(entries(text)) {
            let invalid = |problem: &str| format!("entry {number} of api_keys {problem}");
            let (owner, key) = entry.split_once(':').ok_or_else(|| invalid("must be written owner:key"))?;
            let (owner, key) = (owner.trim(), key.trim());
            check_owner(owner).map_err(|problem| invalid(&format!("is wrong: {problem}")))?;
            if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(invalid("needs a key of printable ASCII characters, with no spaces"));
            }
            if self.owners.insert(digest(key), owner.to_owned()).is_some_and(|other| other != owner) {
                return Err(invalid("repeats another owner's key"));
            }
        }
        if self.owners.is_empty() {
            Err("api_keys must be owner:key pairs, parted by commas".to_owned())
        } else {
            Ok(())
        }
    }

    /// Owners that the text does not name keep their scopes.
    pub fn set_scopes(&mut self, text: &str) -> Result<(), String> {
        let mut scopes = BTreeMap::new();
        for entry in entries(text) {
            let parts = entry.split_once(':').and_then(|(owner, limit)| Some((owner, limit.split_once('=')?)));
            let (owner, (column, value)) =
                parts.ok_or_else(|| format!("each of scopes must be written owner:column=value, not \"{entry}\""))?;
            allow(&mut scopes, owner.trim(), column.trim(), value.trim())?;
        }
        self.scopes.extend(scopes);
        Ok(())
    }

    /// Reads the `[scopes.OWNER]` sections of a file.
    pub fn read_scopes(&mut self, owners: &[Entry]) -> Result<(), String> {
        owners.iter().try_for_each(|owner| self.read_limits(&owner.key, "", &owner.item))
    }

    /// A misspelt name would leave the owner who was meant with no limit at all.
    pub fn check(&self) -> Result<(), String> {
        let is_keyless = |owner: &&String| !self.owners.is_empty() && self.owners().all(|known| known != *owner);
        let stray = self.scopes.keys().find(is_keyless);
        stray.map_or(Ok(()), |owner| Err(format!("there is a scope for \"{owner}\", who has no key in api_keys")))
    }

    fn read_limits(&mut self, owner: &str, column: &str, item: &Item) -> Result<(), String> {
        match item {
            Item::Section(entries) if !entries.is_empty() => entries.iter().try_for_each(|entry| {
                let column = if column.is_empty() { entry.key.clone() } else { format!("{column}.{}", entry.key) };
                self.read_limits(owner, &column, &entry.item)
            }),
            Item::List(items) if !items.is_empty() => {
                items.iter().try_for_each(|item| self.read_limits(owner, column, item))
            }
            Item::Switch(switch) => allow(&mut self.scopes, owner, column, &switch.to_string()),
            other => allow(&mut self.scopes, owner, column, other.text().unwrap_or_default()),
        }
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access").field("owners", &self.owners.values()).field("scopes", &self.scopes).finish()
    }
}

pub(crate) fn check_owner(owner: &str) -> Result<(), String> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.@".contains(c);
    if (1..=LONGEST_OWNER).contains(&owner.len()) && owner.chars().all(is_allowed) {
        return Ok(());
    }
    Err(format!("an owner's name has 1 to {LONGEST_OWNER} characters, each an ASCII letter, a digit or one of - _ . @"))
}

fn allow(scopes: &mut BTreeMap<String, Scope>, owner: &str, column: &str, value: &str) -> Result<(), String> {
    check_owner(owner)?;
    if column.is_empty() || value.is_empty() {
        return Err(format!("the scope of \"{owner}\" needs a column and a value, as in tenant = \"north\""));
    }
    scopes.entry(owner.to_owned()).or_default().allow(column, value);
    Ok(())
}

/// A list in one setting, as a variable or a file of secrets holds it.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '\n']).map(str::trim).filter(|entry| !entry.is_empty())
}

fn digest(key: &str) -> [u8; 32] {
    Sha256::digest(key).into()
}
