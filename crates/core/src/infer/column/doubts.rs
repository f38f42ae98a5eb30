//! Puts doubts into words, with the profile lines that settle them.

use super::cells::{Cell, Cells, mostly, rows, unread};
use crate::infer::twins::Move;
use crate::lexicon::Unit;
use crate::{DateOrder, DecimalMark, Doubt, FieldKind, FieldName};

const EXAMPLES: usize = 3;
const LONGEST_EXAMPLE: usize = 40;
/// A longer list of cells is no help as a setting.
const MOST_MARKS: usize = 8;

pub(super) enum Setting<'a> {
    Kind(FieldKind),
    Unit(&'static Unit),
    Decimal(DecimalMark),
    Dates(DateOrder),
    Missing(Vec<&'a str>),
}

impl Setting<'_> {
    fn line(&self) -> String {
        match self {
            Self::Kind(kind) => format!("type = {}", in_toml(kind.name())),
            Self::Unit(unit) => format!("unit = {}", in_toml(unit.symbol())),
            Self::Decimal(DecimalMark::Point) => "decimal = \".\"".to_owned(),
            Self::Decimal(DecimalMark::Comma) => "decimal = \",\"".to_owned(),
            Self::Dates(order) => format!("dates = {}", in_toml(order_name(*order))),
            Self::Missing(marks) => {
                format!("missing = [{}]", marks.iter().map(|mark| in_toml(mark)).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Doubt {
    pub(super) fn ambiguous_if(self, is_ambiguous: bool) -> Self {
        Self { is_ambiguous, ..self }
    }
}

impl<'a> Cells<'a> {
    /// A doubt about some cells, if there are any. Their count takes the place of `{}` in the claim.
    pub fn doubt<'c>(
        &self,
        claim: &str,
        about: impl Iterator<Item = &'c Cell<'a>> + Clone,
        setting: Option<Setting>,
    ) -> Option<Doubt>
    where
        'a: 'c,
    {
        let count = Some(rows(about.clone())).filter(|count| *count > 0)?;
        let text = sentence(claim, count, about.map(|cell| (cell.text, cell.first_row as usize)));
        Some(Doubt { column: self.name.clone(), is_ambiguous: false, text, setting: setting.map(|own| own.line()) })
    }

    /// The setting replaces the usual marks, so it repeats those that the column has.
    pub fn as_missing<'c>(&self, more: impl Iterator<Item = &'c Cell<'a>>) -> Option<Setting<'a>>
    where
        'a: 'c,
    {
        let more: Vec<_> = more.take(MOST_MARKS + 1).map(|cell| cell.text).collect();
        let usual = self.marks.iter().chain(&self.all[self.definite().len()..]).map(|cell| cell.text);
        (more.len() <= MOST_MARKS).then(|| Setting::Missing(more.into_iter().chain(usual).collect()))
    }

    /// About the definite cells that could not be read.
    pub fn strays<T>(&self, kind: FieldKind, read: &[Option<T>]) -> Option<Doubt> {
        let strays = unread(self.definite(), read);
        let claim = format!("Left {{}} missing, since no {} could be read", kind.name());
        if self.is_mostly(strays.clone()) {
            return self.doubt(&claim, strays, Some(Setting::Kind(FieldKind::Text))).map(|it| it.ambiguous_if(true));
        }
        self.doubt(&claim, strays.clone(), self.as_missing(strays))
    }

    /// Only a stated type leaves so much unread, and it is then likely to be the wrong one.
    pub fn is_mostly<'c>(&self, unread: impl Iterator<Item = &'c Cell<'a>>) -> bool
    where
        'a: 'c,
    {
        rows(unread) * 2 > rows(self.definite())
    }

    /// About a column that stays text although most of it is of another kind.
    pub fn nearly(&self, kind: FieldKind, is_of_kind: impl Fn(&str) -> bool) -> Option<Doubt> {
        let cells = self.definite();
        let read = mostly(cells, rows(cells).saturating_sub(1) / 2, |text| is_of_kind(text).then_some(()))?;
        let claim = format!("Kept as text, although all but {{}} read as {}s", kind.name());
        self.doubt(&claim, unread(cells, &read), Some(Setting::Kind(kind))).map(|doubt| doubt.ambiguous_if(true))
    }
}

pub(super) fn of_move(moved: &Move, names: &[FieldName]) -> Doubt {
    let claim = format!("Took {{}} from {}, where they had slipped", quoted(names[moved.twin].as_str()));
    let text = sentence(&claim, moved.count, moved.examples.iter().map(|(text, row)| (text.as_str(), *row)));
    Doubt { column: names[moved.column].clone(), is_ambiguous: false, text, setting: None }
}

pub(super) fn order_name(order: DateOrder) -> &'static str {
    match order {
        DateOrder::DayFirst => "day-first",
        DateOrder::MonthFirst => "month-first",
    }
}

fn sentence<'t>(claim: &str, count: usize, cells: impl Iterator<Item = (&'t str, usize)>) -> String {
    let examples: Vec<_> =
        cells.take(EXAMPLES).map(|(text, row)| format!("{} (row {})", quoted(text), row + 1)).collect();
    let counted = format!("{count} {}", if count == 1 { "cell" } else { "cells" });
    format!("{}: {}.", claim.replacen("{}", &counted, 1), examples.join(", "))
}

/// Short, and safe to print on one line.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_EXAMPLE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(LONGEST_EXAMPLE).is_some() { "…" } else { "" })
}

fn in_toml(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        control if control.is_control() => format!("\\u{:04X}", u32::from(control)),
        other => other.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
