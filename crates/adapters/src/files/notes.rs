//! The tables that were read, and what was left out or guessed on the way.

use segue_core::RawTable;

use super::dialect::advice;

const SKIPPED: &str = "Skipped, as the profile says";
const MOST_PLACES_NAMED: usize = 5;

#[derive(Debug, Default)]
pub struct Loaded {
    pub tables: Vec<RawTable>,
    pub notes: Vec<Note>,
}

/// A note never quotes a record, since its columns may be hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The name of a table, or of a file that gave none.
    pub table: String,
    /// One sentence.
    pub text: String,
    /// The guess could be a misread, so the user should hear of it without asking.
    pub is_doubt: bool,
}

/// Takes the notes on one table.
pub(super) struct Notes<'a> {
    pub table: &'a str,
    taken: &'a mut Vec<Note>,
}

/// The lines or rows that one note is about.
#[derive(Default)]
pub(super) struct Places {
    first: Vec<usize>,
    count: usize,
}

impl Loaded {
    pub(super) fn notes_on<'a>(&'a mut self, table: &'a str) -> Notes<'a> {
        Notes { table, taken: &mut self.notes }
    }

    pub(super) fn append(&mut self, other: Self) {
        self.tables.extend(other.tables);
        self.notes.extend(other.notes);
    }

    pub(super) fn skip_as_told(&mut self, table: &str) {
        self.notes_on(table).tell(SKIPPED);
    }

    pub(super) fn has_skipped(&self, table: &str) -> bool {
        self.notes.iter().any(|note| note.table == table && note.text.starts_with(SKIPPED))
    }
}

impl Notes<'_> {
    pub fn add(&mut self, text: &str, is_doubt: bool) {
        self.taken.push(Note { table: self.table.to_owned(), text: format!("{text}."), is_doubt });
    }

    pub fn tell(&mut self, text: &str) {
        self.add(text, false);
    }

    pub fn doubt(&mut self, text: &str) {
        self.add(text, true);
    }

    /// A doubt, with the setting that settles it.
    pub fn guess(&mut self, text: &str, setting: &str) {
        self.doubt(&format!("{text}; if that is wrong, {}", advice(setting, self.table)));
    }
}

impl Places {
    pub fn add(&mut self, number: usize) {
        self.count += 1;
        if self.first.len() < MOST_PLACES_NAMED {
            self.first.push(number);
        }
    }

    /// Such as "lines 3, 9 and 12", if there are any.
    pub fn named(&self, noun: &str) -> Option<String> {
        let mut parts: Vec<_> = self.first.iter().map(usize::to_string).collect();
        if self.count > parts.len() {
            parts.push(format!("{} more", self.count - parts.len()));
        }
        Some(match parts.split_last()? {
            (only, []) => format!("{noun} {only}"),
            (last, others) => format!("{noun}s {} and {last}", others.join(", ")),
        })
    }
}

impl FromIterator<usize> for Places {
    fn from_iter<Numbers: IntoIterator<Item = usize>>(numbers: Numbers) -> Self {
        let mut places = Self::default();
        numbers.into_iter().for_each(|number| places.add(number));
        places
    }
}
