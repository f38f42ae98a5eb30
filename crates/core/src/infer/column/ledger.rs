//! Sums of money whose sign is a word: "120.00 DR".

use super::cells::{Cell, Cells, those};
use super::decimal;
use super::doubts::Setting;
use crate::infer::cell::Figure;
use crate::lexicon::{CELLS, Unit};
use crate::{DecimalMark, Doubt, FieldKind};

/// Makes debits negative, and takes the word off them and off credits.
pub(super) fn sign(cells: &Cells, figures: &mut [Option<Figure>]) -> Option<Doubt> {
    if !is_ledger(cells, figures) {
        return None;
    }
    let (all, setting) = (cells.definite(), || Some(Setting::Kind(FieldKind::Number)));
    let of_debits = "Read debits (DR) as negative and all else as positive, so {} took a minus sign";
    let of_credits = "Read {} marked as credit (CR) as positive, and any with no mark as written";
    let doubt = cells.doubt(of_debits, those(all, figures, is_debit), setting());
    let doubt = doubt.or_else(|| cells.doubt(of_credits, those(all, figures, is_credit), setting()));
    for figure in figures.iter_mut().flatten().filter(|figure| is_marked(figure)) {
        figure.number = if is_debit(figure) { 0.0 - figure.number.abs() } else { figure.number };
        figure.noun = None;
    }
    // A bank and its customer give the two words opposite signs.
    doubt.filter(|_| !cells.is_forced()).map(|doubt| doubt.ambiguous_if(true))
}

/// "4 dr" is a car's doors, and "₹5 Cr" is in crores.
fn is_ledger(cells: &Cells, figures: &[Option<Figure>]) -> bool {
    let any = |passes: fn(&Figure) -> bool| figures.iter().flatten().any(passes);
    if !any(is_marked) {
        return false;
    }
    let have_cents = those(cells.definite(), figures, is_marked).all(has_cents);
    if !any(is_debit) {
        return have_cents && !any(|figure| figure.is_scaled || figure.unit.is_some_and(|unit| unit.name == "rupee"));
    }
    let are_bare = !any(|figure| figure.unit.is_some()) && cells.header.unit.is_none_or(Unit::is_money);
    any(|figure| figure.unit.is_some_and(Unit::is_money))
        || decimal::notation(cells, DecimalMark::Point).dimension == Some("money")
        || (are_bare && (have_cents || any(is_credit)))
}

fn has_cents(cell: &Cell) -> bool {
    let figure = cell.text.trim_end_matches(|c: char| !c.is_ascii_digit());
    figure.rsplit_once(['.', ',']).is_some_and(|(_, cents)| cents.len() == 2)
}

fn is_debit(figure: &Figure) -> bool {
    figure.noun.as_deref().is_some_and(|noun| CELLS.debits.contains(noun))
}

fn is_credit(figure: &Figure) -> bool {
    figure.noun.as_deref().is_some_and(|noun| CELLS.credits.contains(noun))
}

fn is_marked(figure: &Figure) -> bool {
    is_debit(figure) || is_credit(figure)
}
