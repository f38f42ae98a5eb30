//! Settles whether a column's decimal mark is the point or the comma.

use super::Evidence;
use super::cells::{Cell, Cells, mostly, rows, unread};
use super::doubts::Setting;
use crate::DecimalMark::{Comma, Point};
use crate::infer::cell::{Figure, Notation, parse_figure};
use crate::lexicon::{CELLS, Trait, Unit};
use crate::{DecimalMark, Doubt};

/// A column's definite cells under one mark.
pub(super) struct Figures {
    pub read: Vec<Option<Figure>>,
    pub evidence: Evidence,
    pub doubt: Option<Doubt>,
}

/// The mark that is likelier, where every cell reads under both.
struct Leaning {
    mark: DecimalMark,
    is_sure: bool,
}

pub(super) fn notation(cells: &Cells, mark: DecimalMark) -> Notation {
    let of_unit = cells.hint.unit.or(cells.header.unit).map(|unit| unit.dimension.as_str());
    Notation { mark, dimension: of_unit.or_else(|| cells.concepts.iter().find_map(|own| own.dimension.as_deref())) }
}

pub(super) fn figures(cells: &Cells, allowed: usize) -> Option<Figures> {
    let all = cells.definite();
    let under = |mark, allowed| {
        let notation = notation(cells, mark);
        let is_free = |text: &str| CELLS.free.iter().any(|word| word.eq_ignore_ascii_case(text));
        let free = |text: &str| (notation.dimension == Some("money") && is_free(text)).then(Figure::default);
        mostly(all, allowed, |text| parse_figure(text, notation).or_else(|| free(text)))
    };
    let settled = |read, evidence| Figures { read, evidence, doubt: None };
    if let Some(mark) = cells.hint.decimal {
        return Some(settled(under(mark, allowed)?, Evidence::Decimal(mark)));
    }
    if !all.iter().any(|cell| cell.text.contains(['.', ','])) {
        return Some(settled(under(Point, allowed)?, Evidence::Silent));
    }

    let strays = |read: &Vec<_>| rows(unread(all, read));
    let with_point = under(Point, allowed);
    // The comma is given up as soon as it reads less.
    let with_comma = under(Comma, with_point.as_ref().map_or(allowed, strays));
    let (with_point, with_comma) = match (with_point, with_comma) {
        (Some(point), Some(comma)) if strays(&point) == strays(&comma) => (point, comma),
        (_, Some(comma)) => return Some(settled(comma, Evidence::Decimal(Comma))),
        (point, None) => return Some(settled(point?, Evidence::Decimal(Point))),
    };
    let differing = all.iter().zip(with_point.iter().zip(&with_comma)).filter(|(_, (point, comma))| point != comma);
    let open: Vec<_> = differing.map(|(cell, _)| cell).collect();
    if open.is_empty() {
        return Some(settled(with_point, Evidence::Silent));
    }
    let (mark, evidence, doubt) = choose(cells, &open, &with_point);
    Some(Figures { read: if mark == Point { with_point } else { with_comma }, evidence, doubt })
}

/// For a column whose `open` cells, such as "1,234", are all that could tell.
fn choose(cells: &Cells, open: &[&Cell], with_point: &[Option<Figure>]) -> (DecimalMark, Evidence, Option<Doubt>) {
    let stated = with_point.iter().flatten().find_map(|figure| figure.unit);
    let unit = stated.or(cells.hint.unit).or(cells.header.unit);
    let is_money = unit.map_or_else(|| cells.header_has_any(&[Trait::Price]) || is_named_money(cells), Unit::is_money);
    let unmarked = cells.definite().iter().zip(with_point).filter(|(cell, _)| !cell.text.contains(['.', ',']));
    let greatest_unmarked = unmarked.filter_map(|(_, figure)| Some(figure.as_ref()?.number.abs())).reduce(f64::max);
    let has_commas = open.iter().all(|cell| cell.text.contains(','));

    // Money has no third decimal, but for the price of fuel.
    let is_like_fuel =
        unit.is_none_or(|unit| unit.name == "euro") && with_point.iter().flatten().all(|own| own.number < 3000.0);
    if has_commas && is_money && !is_like_fuel {
        return (Point, Evidence::Decimal(Point), None);
    }
    let is_whole = is_money || cells.is_counted();
    let leaning = if has_commas {
        let is_continental = cells.conventions.has(Evidence::Continental);
        Leaning { mark: Point, is_sure: (greatest_unmarked.is_some() || is_whole) && !is_continental }
    } else if open.iter().any(|cell| cell.text.contains(',')) {
        Leaning { mark: Point, is_sure: false }
    } else if is_whole && greatest_unmarked.is_some_and(|number| number >= 100.0) {
        Leaning { mark: Comma, is_sure: true }
    } else {
        let is_round = |cell: &&Cell| cell.text.trim_end_matches(|c: char| !c.is_ascii_digit()).ends_with('0');
        Leaning { mark: if is_money && open.iter().any(is_round) { Comma } else { Point }, is_sure: false }
    };

    let shown = |mark| cells.conventions.has(Evidence::Decimal(mark));
    let (mark, is_sure) = match (leaning.mark, shown(Point), shown(Comma)) {
        (_, false, true) => (Comma, true),
        (Point, true, false) => (Point, true),
        (mark, false, false) => (mark, leaning.is_sure),
        (mark, true, _) => (mark, false),
    };
    let (name, other) = if mark == Point { ("point", Comma) } else { ("comma", Point) };
    let reading = match (has_commas, mark) {
        (true, Point) | (false, Comma) => "as grouped in thousands".to_owned(),
        _ => format!("with a decimal {name}"),
    };
    let claim = format!("Read {{}} {reading}{}", if is_sure { "" } else { ", though nothing proves it" });
    let doubt = cells.doubt(&claim, open.iter().copied(), Some(Setting::Decimal(other)));
    (mark, Evidence::Wanting, doubt.filter(|_| !is_sure || mark == Comma).map(|doubt| doubt.ambiguous_if(!is_sure)))
}

fn is_named_money(cells: &Cells) -> bool {
    cells.is_measure() && notation(cells, Point).dimension == Some("money")
}
