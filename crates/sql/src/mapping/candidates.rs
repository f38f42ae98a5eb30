//! The rules that might read a column as inference did.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use segue_core::{FieldKind, Value};

use super::reading::{DateParts, Reading};
use crate::dialect::BETWEEN_MEMBERS;

const SEPARATORS: [char; 6] = [BETWEEN_MEMBERS, '|', ';', '\n', ',', '/'];
const ORDERS: [[usize; 3]; 3] = [[2, 1, 0], [2, 0, 1], [0, 1, 2]];

/// The plainest first. `cells` are the different ones, each with what inference made of it.
pub fn readings(kind: FieldKind, cells: &[(&str, &Value)]) -> Vec<Reading> {
    match kind {
        FieldKind::Text | FieldKind::Opaque => vec![Reading::Text],
        FieldKind::Flag => vec![Reading::Flag],
        FieldKind::Time => vec![Reading::Time],
        FieldKind::Number => numbers(cells),
        FieldKind::Date => {
            let parts = ['/', '.', '-'].map(|separator| ORDERS.map(|places| Some(DateParts { separator, places })));
            let written = [None].into_iter().chain(parts.concat()).map(Reading::Date);
            written.chain([1.0, 1000.0].map(Reading::Epoch)).collect()
        }
        FieldKind::List => {
            let mut separators = SEPARATORS;
            separators.sort_by_key(|own| Reverse(cells.iter().filter(|(cell, _)| cell.contains(*own)).count()));
            let both = |separator| [false, true].map(|is_bracketed| Reading::List { separator, is_bracketed });
            separators.map(both).concat()
        }
    }
}

fn numbers(cells: &[(&str, &Value)]) -> Vec<Reading> {
    let read: Vec<_> = cells.iter().filter_map(|(cell, value)| Some((cell.trim(), value.as_number()?))).collect();
    let is_figure = |letter: char| letter.is_ascii_digit() || "-.".contains(letter);
    let before = commonest(read.iter().filter_map(|(cell, _)| cell.trim_start_matches('-').split(is_figure).next()));
    let after = commonest(read.iter().filter_map(|(cell, _)| cell.rsplit(|it: char| it.is_ascii_digit()).next()));
    let notations = [(",", false), (".", true)].map(|(grouping, has_decimal_comma)| {
        let noise = [before, after, grouping, " "].into_iter().filter(|noise| !noise.is_empty());
        (noise.map(str::to_owned).collect::<Vec<_>>(), has_decimal_comma)
    });
    let mut readings = Vec::new();
    for (noise, has_decimal_comma) in [(Vec::new(), false)].into_iter().chain(notations) {
        let scaled = |factor| Reading::Number { noise: noise.clone(), has_decimal_comma, factor };
        // Shares may have become percentages, and figures in thousands whole ones.
        let ratio = |(cell, number): &(&str, f64)| Some(number / scaled(1.0).read(cell).as_number()?);
        let factor = read.iter().filter_map(ratio).find(|ratio| ratio.is_normal());
        let factor = factor.and_then(|ratio| format!("{ratio:.9e}").parse().ok()).filter(|factor| *factor != 1.0);
        readings.extend([1.0].into_iter().chain(factor).map(scaled));
    }
    readings
}

fn commonest<'a>(texts: impl Iterator<Item = &'a str>) -> &'a str {
    let mut counts = BTreeMap::<&str, usize>::new();
    texts.filter(|text| !text.is_empty()).for_each(|text| *counts.entry(text).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map_or("", |(text, _)| text)
}
