//! What the tables of a file that may hold several are called.

use std::collections::HashSet;

/// What programs call a file, a sheet or a list when nobody has named it.
const STOCK_NAMES: &str = "book workbook spreadsheet sheet table untitled new copy of file data export download \
    output report query response result results records rows items values value list entries features hits \
    mappe tabelle classeur feuil feuille libro hoja cartel foglio blad planilha";

/// The names in use. Those that differ only in case would be one word in a question.
#[derive(Clone, Default)]
pub struct Names {
    taken: HashSet<String>,
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(&name.to_lowercase())
    }

    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_lowercase());
    }

    pub fn release(&mut self, name: &str) {
        self.taken.remove(&name.to_lowercase());
    }

    /// For a file's only table: the file's name, unless that says nothing and the part's does.
    pub fn only(&mut self, file: &str, part: &str) -> String {
        let name = if says_nothing(file) && !says_nothing(part) && !self.has(part) { part.trim() } else { file };
        self.reserve(name);
        name.to_owned()
    }

    /// For one of several: the part's name, after its owner's if it is taken or says nothing.
    pub fn one_of(&mut self, owner: &str, part: &str) -> String {
        let part = part.trim();
        let is_vague = part.is_empty() || (says_nothing(part) && !says_nothing(owner));
        let base = if is_vague || self.has(part) { format!("{owner} {part}").trim().to_owned() } else { part.into() };
        let name = first_free(&base, |name| self.has(name));
        self.reserve(&name);
        name
    }
}

/// `base`, or else `base 2` and so on.
pub fn first_free(base: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|copy| format!("{base} {copy}"));
    std::iter::once(base.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

fn says_nothing(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| STOCK_NAMES.split(' ').any(|stock| stock.eq_ignore_ascii_case(word)))
}
