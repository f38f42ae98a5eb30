//! Columns of numbers, told apart from codes and names that are spelt with digits.

use std::collections::HashSet;

use super::cells::{Cells, rows, those, unread};
use super::decimal::{self, Figures};
use super::doubts::Setting;
use super::{Reading, ledger, units};
use crate::infer::cell::{Code, Figure, code, parse_figure};
use crate::lexicon::{Trait, singular};
use crate::{DecimalMark, Doubt, FieldKind, Value};

/// Why a column is not one of numbers.
pub(super) enum Refusal {
    /// Too many of its cells are something else.
    Strays,
    /// Its digits name things.
    Names,
    /// It looks like one, so the user is told why not.
    Explained(Doubt),
}

pub(super) fn read(cells: &Cells) -> Result<Reading, Refusal> {
    let is_guess = !cells.is_forced();
    if is_guess && has_codes(cells) {
        let padded = cells.definite().iter().filter(|cell| code(cell.text) == Some(Code::Padded));
        let doubt = cells.doubt(
            "Kept as text, since it has {} with leading zeros",
            padded,
            Some(Setting::Kind(FieldKind::Number)),
        );
        return Err(doubt.filter(|_| cells.is_measure()).map_or(Refusal::Names, Refusal::Explained));
    }
    // A name that is no number is still a name, so it must not go missing.
    let is_name =
        is_guess && !cells.is_measure() && (is_identifier(cells) || cells.header_has_any(&[Trait::Name, Trait::Model]));
    let allowed = if is_name { 0 } else { cells.allowed_strays(cells.is_measure()) };
    let refusal = || if is_name { Refusal::Names } else { Refusal::Strays };
    let Figures { read: mut figures, evidence, doubt } = decimal::figures(cells, allowed).ok_or_else(refusal)?;
    let is_inexact =
        |figure: &Figure| figure.unit.is_some() || figure.is_scaled || figure.is_rough || figure.number.abs() >= 1e15;
    if is_name && is_identifier(cells) && figures.iter().flatten().any(is_inexact) {
        return Err(Refusal::Names);
    }

    let mut doubts: Vec<_> = doubt.into_iter().collect();
    doubts.extend(ledger::sign(cells, &mut figures));
    doubts.extend(judge_nouns(cells, &figures, is_name)?);
    let strays = cells.strays(FieldKind::Number, &figures);
    doubts.extend(units::drop_foreign(cells, &mut figures)?);
    if rows(unread(cells.definite(), &figures)) > allowed {
        return Err(refusal());
    }
    let usual_unit = units::usual(cells, &figures);
    let (unit, scale_doubt) = units::unify(cells, &mut figures);
    let rough = those(cells.definite(), &figures, |figure: &Figure| figure.is_rough);
    let rough = cells.doubt("Read {} as exact", rough, Some(Setting::Kind(FieldKind::Number))).filter(|_| is_guess);
    doubts.extend([scale_doubt, strays, rough].into_iter().flatten());

    let number = |figure: &Option<Figure>| Some(figure.as_ref()?.number).filter(|number| number.is_finite());
    let values = figures.iter().map(|figure| number(figure).map_or(Value::Null, Value::Number)).collect();
    Ok(Reading { kind: FieldKind::Number, unit, usual_unit, values, doubts, evidence })
}

pub(super) fn nearly(cells: &Cells) -> Option<Doubt> {
    let reads =
        |text: &str, mark| parse_figure(text, decimal::notation(cells, mark)).is_some_and(|own| own.noun.is_none());
    cells.nearly(FieldKind::Number, |text| reads(text, DecimalMark::Point) || reads(text, DecimalMark::Comma))
}

/// A long header that ends in "number" or "no" is more likely a question.
fn is_identifier(cells: &Cells) -> bool {
    cells.header_has_any(&[Trait::Identifier]) && cells.header.words.len() < 3
}

/// One code makes codes of all the column's digits.
fn has_codes(cells: &Cells) -> bool {
    let texts = || cells.definite().iter().map(|cell| cell.text);
    let is_money = cells.is_measure() && decimal::notation(cells, DecimalMark::Point).dimension == Some("money");
    let (is_measure, has_fractions) = (cells.is_measure(), texts().any(|text| text.contains(['.', ',', '-'])));
    let is_phone = is_identifier(cells) && texts().any(|text| text.starts_with(['+', '(']) || text.contains(' '));
    is_phone
        || texts().filter_map(code).any(|code| match code {
            Code::Padded => !is_money,
            Code::Long | Code::Lettered => !is_measure && !has_fractions,
        })
}

/// "4 Doors" counts doors, but "3 Series" is a name, and so is "12B" among "12A" and "14".
fn judge_nouns(cells: &Cells, figures: &[Option<Figure>], is_name: bool) -> Result<Option<Doubt>, Refusal> {
    let nouns: HashSet<&str> = figures.iter().flatten().filter_map(|figure| figure.noun.as_deref()).collect();
    let named: Vec<_> = cells.header.words.iter().map(|word| singular(word)).collect();
    let unnamed: HashSet<&str> = nouns.into_iter().filter(|noun| !named.contains(&singular(noun))).collect();
    if unnamed.is_empty() || cells.is_forced() {
        return Ok(None);
    }
    let is_worded = |figure: &Figure| figure.noun.as_deref().is_some_and(|noun| unnamed.contains(noun));
    let worded = those(cells.definite(), figures, is_worded);
    let is_rare = rows(worded.clone()) <= cells.allowed_strays(false);
    let is_uniform = unnamed.iter().map(|noun| singular(noun)).collect::<HashSet<_>>().len() == 1;
    let have_units = figures.iter().flatten().all(|figure| figure.unit.is_some() || !is_worded(figure));
    let are_all_worded = figures.iter().flatten().all(is_worded);
    let is_quantity = have_units || (is_uniform && cells.is_measure());
    if is_name || !(is_quantity || (!are_all_worded && (is_rare || is_uniform))) {
        return Err(Refusal::Names);
    }
    // Rents by the week and by the month do not compare.
    let doubt = cells.doubt("Read only the figure of {}", worded, Some(Setting::Kind(FieldKind::Text)));
    Ok(doubt.filter(|_| !(is_uniform && are_all_worded)).map(|doubt| doubt.ambiguous_if(!is_uniform && !is_rare)))
}
