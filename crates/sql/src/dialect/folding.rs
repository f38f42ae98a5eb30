//! Text without case or accents, as near to [`fold`] as the database can come.

use std::sync::LazyLock;

use segue_core::fold;

use super::Dialect;
use crate::statement::{any, listed, text};

/// The collations that each SQLite connection is given, and what tells the second which side is the needle.
pub const FOLDED: &str = "segue_folded";
pub const HOLDING: &str = "segue_holding";
pub const NEEDLE: char = '\u{1}';

/// Which letters PostgreSQL can fold, given its encoding and its version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folding {
    Unicode,
    Latin,
    Ascii,
}

/// The marks that folding drops, as a class for a regular expression.
static COMBINING_MARKS: LazyLock<String> = LazyLock::new(|| {
    let marks: Vec<_> =
        ('\u{300}'..='\u{ffff}').filter(|mark| fold(mark.encode_utf8(&mut [0; 4])).is_empty()).collect();
    let runs = marks.chunk_by(|one, next| u32::from(*one) + 1 == u32::from(*next));
    format!("[{}]", runs.map(|run| format!("{}-{}", run[0], run[run.len() - 1])).collect::<String>())
});

/// What is left to change after decomposition. `lower` alone depends on the locale, and in "C" knows only ASCII.
static RESPELLINGS: LazyLock<(String, String)> = LazyLock::new(|| {
    let letters = "ÆØøŒŁłĐđıÞÐ’‘“”–—−".chars().chain('Α'..='Ω').chain('Ђ'..='Я');
    letters.filter_map(|letter| Some((letter, fold(&letter.to_string()).chars().next()?))).unzip()
});

impl Dialect {
    /// What orders, groups and equals as the folded text does.
    pub fn folded(self, sql: &str) -> String {
        let Self::Postgres(folding) = self else { return format!("({sql}) COLLATE {FOLDED}") };
        let plain = format!("lower(({sql}) COLLATE \"C\")");
        let (is_ascii, thorough) = match folding {
            Folding::Ascii => return plain,
            Folding::Latin => (format!("{plain} !~ '[^ -~]'"), without_latin_accents(&plain)),
            Folding::Unicode => {
                let marks = text(&COMBINING_MARKS);
                let bare = format!("regexp_replace(normalize(({sql}) COLLATE \"default\", NFKD), {marks}, '', 'g')");
                let (from, to) = (text(&RESPELLINGS.0), text(&RESPELLINGS.1));
                let lowered = format!("lower(lower({bare} COLLATE \"C\") COLLATE \"default\")");
                let respelt = format!("replace(translate({lowered}, {from}, {to}), 'ß', 'ss')");
                (format!("octet_length({sql}) = length({sql})"), respelt)
            }
        };
        format!("CASE WHEN {is_ascii} THEN {plain} ELSE {thorough} COLLATE \"C\" END")
    }

    /// What [`Self::folded`] may make of this text. Whatever the database cannot fold still equals itself.
    pub fn foldings(self, value: &str) -> Vec<String> {
        let by_database = (self.is_postgres() && !value.is_ascii()).then(|| self.folded(&text(value)));
        [text(&fold(value))].into_iter().chain(by_database).collect()
    }

    /// Whether the text holds any of these, which are folded.
    pub fn holds(self, sql: &str, needles: &[String]) -> String {
        if self == Self::Sqlite {
            // As an expression it is never taken for a column that could be indexed by this collation.
            let equals = |needle| format!("({sql} || '') = {} COLLATE {HOLDING}", text(&format!("{NEEDLE}{needle}")));
            return any(needles.iter().map(equals));
        }
        let escaped = |needle: &String| needle.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_");
        let patterns = listed(needles.iter().map(|needle| text(&format!("%{}%", escaped(needle)))));
        format!("{} LIKE ANY (ARRAY[{patterns}])", self.folded(sql))
    }
}

/// `translate` would take the bytes of a letter one by one, where the database has no encoding.
fn without_latin_accents(sql: &str) -> String {
    let letters = ('À'..='ÿ').map(|letter| (letter.to_string(), fold(&letter.to_string())));
    let changed = letters.filter(|(letter, plain)| letter != plain);
    changed.fold(sql.to_owned(), |sql, (letter, plain)| format!("replace({sql}, '{letter}', '{plain}')"))
}
