//! Decides each column's type from its cells, converts them, and notes what is in doubt.

mod cells;
mod dates;
mod decimal;
mod doubts;
mod encode;
mod epochs;
mod flags;
mod ledger;
mod lists;
mod numbers;
mod outliers;
mod texts;
mod units;

use super::header::Header;
use super::meaning::header_has;
use super::{compound, twins};
use crate::lexicon::{Trait, Unit};
use crate::table::RawColumn;
use crate::{Column, ColumnHint, DateOrder, DecimalMark, Doubt, FieldKind, FieldName, Hints, Value};
use cells::Cells;

pub(super) use encode::of_values;

pub(super) struct Typed {
    pub kind: FieldKind,
    pub unit: Option<&'static Unit>,
    pub usual_unit: Option<&'static Unit>,
    pub column: Column,
}

/// A column's cells as values of one kind.
struct Reading {
    kind: FieldKind,
    unit: Option<&'static Unit>,
    usual_unit: Option<&'static Unit>,
    /// In the order of the cells. Those that are left over are missing.
    values: Vec<Value>,
    doubts: Vec<Doubt>,
    evidence: Evidence,
}

/// What a column shows of how its table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Evidence {
    #[default]
    Silent,
    Decimal(DecimalMark),
    Dates(DateOrder),
    /// The table is written as where the decimal mark is a comma, which proves nothing of any figure.
    Continental,
    /// It reads two ways, and the other columns may settle which.
    Wanting,
}

/// What all of a table's columns show.
#[derive(Default)]
struct Conventions(Vec<Evidence>);

impl Reading {
    fn new(kind: FieldKind, values: Vec<Value>) -> Self {
        Self { kind, unit: None, usual_unit: None, values, doubts: Vec::new(), evidence: Evidence::Silent }
    }
}

impl Conventions {
    fn has(&self, evidence: Evidence) -> bool {
        self.0.contains(&evidence)
    }

    /// The one of two that some column shows, if none shows the other.
    fn agreed<T: Copy>(&self, choices: [T; 2], evidence: impl Fn(T) -> Evidence) -> Option<T> {
        let [first, second] = choices.map(|choice| self.has(evidence(choice)).then_some(choice));
        first.xor(second)
    }
}

pub(super) fn read_all(
    mut raw: Vec<RawColumn>,
    names: &[FieldName],
    hints: &Hints,
) -> (Vec<(Header, Typed)>, Vec<Doubt>) {
    let moves = if hints.allow_reshaping() { twins::mend(&mut raw, names, hints) } else { Vec::new() };
    let headers: Vec<_> = names.iter().map(|name| Header::read(name.as_str())).collect();
    let unhinted = ColumnHint::default();
    let read_at = |index: usize, raw: &RawColumn, conventions: &Conventions| {
        let name = &names[index];
        let hint = hints.columns.get(name.as_str()).unwrap_or(&unhinted);
        read(&Cells::new(raw, name, &headers[index], hint, is_key(name, hints), conventions))
    };

    // A column's text is let go as soon as it is read, unless it must wait for the others.
    let (mut results, mut waiting, mut conventions) = (Vec::new(), Vec::new(), Conventions::default());
    if hints.has_semicolons || raw.iter().any(dates::are_dotted) {
        conventions.0.push(Evidence::Continental);
    }
    for (index, raw) in raw.into_iter().enumerate() {
        let (typed, doubts, evidence) = read_at(index, &raw, &Conventions::default());
        match evidence {
            Evidence::Wanting => waiting.push((index, raw)),
            Evidence::Silent => {}
            shown => conventions.0.push(shown),
        }
        results.push((typed, doubts));
    }
    for (index, raw) in waiting.into_iter().filter(|_| !conventions.0.is_empty()) {
        let (typed, doubts, _) = read_at(index, &raw, &conventions);
        results[index] = (typed, doubts);
    }

    for moved in moves {
        results[moved.column].1.insert(0, doubts::of_move(&moved, names));
    }
    let (typed, doubts): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    (headers.into_iter().zip(typed).collect(), doubts.concat())
}

/// A key, and a reference to one, is kept as it is written.
fn is_key(name: &FieldName, hints: &Hints) -> bool {
    hints.key.as_deref() == Some(name.as_str()) || hints.references.iter().any(|(header, _)| header == name.as_str())
}

fn read(cells: &Cells) -> (Typed, Vec<Doubt>, Evidence) {
    let reading = match cells.hint.implied_kind() {
        _ if cells.is_verbatim => None,
        Some(FieldKind::Flag) => flags::read(cells),
        Some(FieldKind::Date) => dates::read(cells),
        Some(FieldKind::Time) => dates::times(cells),
        Some(FieldKind::Number) => numbers::read(cells).ok(),
        Some(FieldKind::List) => lists::read(cells),
        Some(FieldKind::Text | FieldKind::Opaque) => None,
        None => guess(cells),
    };
    let Reading { kind, unit, usual_unit, values, mut doubts, evidence } =
        reading.unwrap_or_else(|| texts::read(cells));
    let column = encode::of_cells(cells, kind, values);
    doubts.extend(match kind {
        FieldKind::Number | FieldKind::Date => outliers::find(cells, &column),
        FieldKind::Text => texts::merged(cells, &column).into_iter().collect(),
        _ => Vec::new(),
    });
    (Typed { kind, unit, usual_unit, column }, doubts, evidence)
}

fn guess(cells: &Cells) -> Option<Reading> {
    if cells.definite().is_empty() || compound::is_compound(cells.sample().map(|cell| cell.text)) {
        return None;
    }
    // "2,4" is two values under a header that promises several.
    let promised = || header_has(cells.header, Trait::Parts).then(|| lists::read(cells))?;
    let typed = flags::read(cells).or_else(|| dates::read(cells)).or_else(|| dates::times(cells)).or_else(promised);
    typed.or_else(|| match numbers::read(cells) {
        Ok(mut reading) => {
            reading.doubts.extend(epochs::suspected(cells));
            Some(reading)
        }
        Err(numbers::Refusal::Explained(doubt)) => {
            Some(Reading { doubts: vec![doubt.ambiguous_if(true)], ..texts::read(cells) })
        }
        Err(numbers::Refusal::Names) => lists::read(cells),
        Err(numbers::Refusal::Strays) => lists::read(cells).or_else(|| {
            let doubts = numbers::nearly(cells).or_else(|| dates::nearly(cells)).into_iter().collect();
            Some(Reading { doubts, ..texts::read(cells) })
        }),
    })
}
