//! Columns of text, in which one value may have several spellings.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Reading;
use super::cells::{Cell, Cells, rows};
use super::doubts::Setting;
use crate::lexicon::Trait;
use crate::text::fold;
use crate::{Column, Doubt, FieldKind, Value};

/// Up to this many different cells may be categories though they do not recur, and no more than the most may be.
const FEW_CATEGORIES: usize = 30;
const MOST_CATEGORIES: usize = 50_000;

pub(super) fn read(cells: &Cells) -> Reading {
    let is_blob =
        |text: &str| text.starts_with(['/', '\\']) || text.contains("://") || (text.len() > 40 && !text.contains(' '));
    let is_opaque = cells.sample().filter(|cell| is_blob(cell.text)).count() * 2 > cells.sample().count();
    let kind = match cells.hint.kind {
        Some(stated @ (FieldKind::Text | FieldKind::Opaque)) => stated,
        _ if is_opaque => FieldKind::Opaque,
        _ => FieldKind::Text,
    };
    if kind == FieldKind::Opaque || !holds_categories(cells) {
        return Reading::new(kind, cells.all.iter().map(|cell| Value::text(cell.text)).collect());
    }
    let keys: Vec<_> = cells.all.iter().map(|cell| spelling_key(cell.text)).collect();
    let mut commonest: HashMap<&str, &Cell> = HashMap::new();
    for (key, cell) in keys.iter().zip(&cells.all) {
        let best = commonest.entry(key).or_insert(cell);
        *best = std::cmp::min_by_key(*best, cell, |cell| (Reverse(cell.rows), cell.code));
    }
    Reading::new(kind, keys.iter().map(|key| Value::text(commonest[key.as_str()].text)).collect())
}

/// About the cells that are shown in another spelling than their own.
pub(super) fn merged(cells: &Cells, column: &Column) -> Option<Doubt> {
    if cells.is_forced() || column.values.len() == cells.all.len() {
        return None;
    }
    let shown = |cell: &Cell| column.get(cell.first_row as usize).as_text().unwrap_or_default();
    let respelt: Vec<_> = cells.all.iter().filter(|cell| shown(cell) != cell.text).collect();
    // Values that differ only in case or accents are equal whatever the type.
    let can_be_parted = respelt.iter().any(|cell| fold(shown(cell)) != fold(cell.text));
    let setting = can_be_parted.then_some(Setting::Kind(FieldKind::Text));
    cells.doubt("Merged {} with another spelling", respelt.into_iter(), setting)
}

/// Two keys, or two names, that differ by a hyphen are two records.
fn holds_categories(cells: &Cells) -> bool {
    let recur = cells.all.len() <= FEW_CATEGORIES
        || (cells.all.len() * 2 <= rows(&cells.all) && cells.all.len() <= MOST_CATEGORIES);
    let is_exact = cells.header_has_any(&[Trait::Identifier, Trait::Prose])
        || (cells.header_has_any(&[Trait::Name, Trait::NamePart]) && cells.all.len() == rows(&cells.all));
    recur && !is_exact && !cells.is_forced()
}

/// The same for "Semi-Auto" and "semi  auto". A hyphen that does not join two words is kept: "A-", "1-2", "B -1".
pub(super) fn spelling_key(text: &str) -> String {
    let (mut key, mut gap) = (String::new(), String::new());
    for letter in fold(text).chars() {
        if letter.is_whitespace() || letter == '-' || letter == '_' {
            gap.push(letter);
            continue;
        }
        let before = key.chars().next_back().unwrap_or(' ');
        let is_sign = letter.is_numeric() && gap.ends_with('-') && (gap.len() > 1 || before.is_numeric());
        let joins = before.is_alphanumeric() && letter.is_alphanumeric() && !is_sign;
        match gap.trim() {
            _ if gap.is_empty() => {}
            // "16 GB" is "16GB".
            "" if before.is_numeric() && letter.is_alphabetic() => {}
            marks if joins || marks.is_empty() => key.push(' '),
            marks => key.push_str(marks),
        }
        gap.clear();
        key.push(letter);
    }
    key + &gap
}
