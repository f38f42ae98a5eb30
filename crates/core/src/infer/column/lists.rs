//! Columns that hold several values in a cell.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::Reading;
use super::cells::Cells;
use super::texts::spelling_key;
use crate::infer::cell::{is_bracketed, members};
use crate::lexicon::Trait;
use crate::{FieldKind, Value};

const SEPARATORS: [char; 5] = ['|', ';', '\n', ',', '/'];

pub(super) fn read(cells: &Cells) -> Option<Reading> {
    let separator = cells.hint.separator.or_else(|| separator(cells))?;
    // A member keeps the spelling that it has in the commonest cell.
    let mut order: Vec<_> = cells.all.iter().enumerate().collect();
    order.sort_unstable_by_key(|(_, cell)| (Reverse(cell.rows), cell.code));
    let (mut by_key, mut by_text) = (HashMap::new(), HashMap::new());
    let mut values = vec![Value::Null; order.len()];
    for (place, cell) in order {
        let member = |text| {
            let first = || Value::clone(by_key.entry(spelling_key(text)).or_insert_with(|| Value::text(text)));
            by_text.entry(text).or_insert_with(first).clone()
        };
        let list: Vec<_> = members(cell.text, separator).map(member).collect();
        if !list.is_empty() {
            values[place] = Value::List(list);
        }
    }
    Some(Reading::new(FieldKind::List, values))
}

fn separator(cells: &Cells) -> Option<char> {
    let texts: Vec<_> = cells.sample().map(|cell| cell.text).collect();
    // A slash with no spaces is part of a name.
    let is_spaced = |separator: char| {
        separator != '/' || texts.iter().all(|text| text.matches('/').count() == text.matches(" / ").count())
    };
    let shown = SEPARATORS.into_iter().find(|&separator| is_spaced(separator) && is_list(cells, &texts, separator));
    let in_brackets = texts.iter().filter(|text| is_bracketed(text)).count() * 10 >= texts.len() * 9;
    let uses = |separator: &char| texts.iter().filter(|text| text.contains(*separator)).count();
    let commonest = || SEPARATORS.into_iter().rev().filter(|own| is_spaced(*own)).max_by_key(uses);
    shown.or_else(|| (in_brackets || cells.is_forced()).then(commonest)?)
}

/// Commas also occur in titles, addresses and "Surname, Name", so a list must show that its members recur.
fn is_list(cells: &Cells, texts: &[&str], separator: char) -> bool {
    let split: Vec<_> = texts.iter().filter(|text| text.contains(separator)).collect();
    let not_lists = [Trait::Name, Trait::Prose, Trait::Address, Trait::Place, Trait::Party];
    if split.is_empty() || cells.header_has_any(&not_lists) {
        return false;
    }
    let members: Vec<_> = split.iter().flat_map(|text| members(text, separator)).collect();
    let is_short = members.iter().map(|member| member.len()).sum::<usize>() < members.len() * 30;
    let whole: HashSet<_> = texts.iter().copied().collect();
    let stand_alone = members.iter().filter(|member| whole.contains(**member)).count();
    let lengths: HashSet<_> = texts.iter().map(|text| text.matches(separator).count()).collect();
    let recur = members.iter().collect::<HashSet<_>>().len() * 2 < members.len() && lengths.len() > 1;
    let says_so = separator == '|' || cells.header_has_any(&[Trait::Parts]);
    let common = split.len() * 20 >= texts.len();
    is_short && (says_so || (common && (recur || stand_alone * 10 >= members.len())))
}
