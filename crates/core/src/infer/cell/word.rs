//! Cells that are one of a few known words: yes, no, and the marks for no value.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::is_digits;
use crate::lexicon::{CELLS, FlagWords};
use crate::text::fold;

/// No known word is longer, in bytes.
const LONGEST: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum Absence {
    /// "N/A".
    Plain,
    /// "None" or "Unknown", which is a value in a column of text.
    Vague,
}

pub(in crate::infer) fn absence(cell: &str) -> Option<Absence> {
    static MARKS: LazyLock<HashMap<&str, Absence>> = LazyLock::new(|| {
        let plain = CELLS.missing.iter().map(|mark| (mark, Absence::Plain));
        plain.chain(CELLS.vague.iter().map(|mark| (mark, Absence::Vague))).collect()
    });
    let may_be_mark = cell.len() <= LONGEST && !cell.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
    // Accents are kept: "Ná" is a word.
    let listed = may_be_mark.then(|| MARKS.get(cell.to_lowercase().replace(['–', '—', '−'], "-").as_str()).copied())?;
    listed.or_else(|| is_spreadsheet_error(cell).then_some(Absence::Vague))
}

/// In any language: `#SAKNAS!`, `#¿NOMBRE?`, `#ДЕЛ/0!`, `#N/D`, and the `#####` of a column that was too narrow.
fn is_spreadsheet_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else { return false };
    let is_exclaimed = name.strip_suffix(['!', '?']).is_some_and(|word| {
        word.contains(char::is_uppercase) && word.chars().all(|c| c.is_uppercase() || "¡¿/0._ ".contains(c))
    });
    let is_initial = |part: &str| part.chars().count() == 1 && part.chars().all(char::is_uppercase);
    is_exclaimed
        || name.split_once('/').is_some_and(|(first, second)| is_initial(first) && is_initial(second))
        || (name.len() > 2 && name.bytes().all(|byte| byte == b'#'))
}

pub(in crate::infer) fn flag_in(words: &FlagWords, cell: &str) -> Option<bool> {
    let cell = (cell.len() <= LONGEST).then(|| fold(cell))?;
    let yes = cell == "1" || words.yes.contains(&cell);
    (yes || cell == "0" || words.no.contains(&cell)).then_some(yes)
}

pub(in crate::infer) fn parse_flag(cell: &str) -> Option<bool> {
    CELLS.flags.iter().find_map(|words| flag_in(words, cell))
}

/// Without the marks that stop a spreadsheet from making a number of it: `="00123"` and `'00123`, but not `'71`.
pub(in crate::infer) fn unguarded(cell: &str) -> &str {
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).filter(|text| !text.contains('"'));
    let is_code = |rest: &&str| (rest.len() > 2 || rest.starts_with('0')) && is_digits(rest.trim_start_matches('+'));
    formula.map(str::trim).or_else(|| cell.strip_prefix('\'').filter(is_code)).unwrap_or(cell)
}
