//! Brings a column's figures into one unit.

use super::cells::{Cells, rows, those};
use super::doubts::Setting;
use super::numbers::Refusal;
use crate::infer::cell::Figure;
use crate::lexicon::Unit;
use crate::value::tidy;
use crate::{Doubt, FieldKind};

/// Figures this many times apart, with none between, may be in different units.
const GULF: f64 = 30.0;

/// Takes out the figures that cannot be converted: those of another dimension or currency than the column's.
pub(super) fn drop_foreign(cells: &Cells, figures: &mut [Option<Figure>]) -> Result<Option<Doubt>, Refusal> {
    let all = cells.definite();
    let has_money = figures.iter().flatten().any(|figure| figure.unit.is_some_and(Unit::is_money));
    let of_bare = cells.header.unit.filter(|unit| has_money && unit.is_money());
    let units =
        all.iter().zip(&*figures).filter_map(|(cell, figure)| Some((figure.as_ref()?.unit.or(of_bare)?, cell.rows)));
    let Some(main) = cells.hint.unit.or_else(|| commonest(units)) else { return Ok(None) };
    let varieties = all.iter().zip(&*figures).filter_map(|(cell, figure)| {
        Some((figure.as_ref().filter(|figure| figure.unit == Some(main))?.variety?, cell.rows))
    });
    let variety = commonest(varieties);
    let is_foreign = |figure: &Figure| match figure.unit.or(of_bare.filter(|_| cells.hint.unit.is_none())) {
        Some(unit) if unit.is_money() => unit != main || figure.variety.is_some_and(|own| Some(own) != variety),
        Some(unit) => unit.dimension != main.dimension,
        None => false,
    };

    let foreign = those(all, figures, is_foreign);
    let is_rare = rows(foreign.clone()) <= rows(all) / 20;
    let are_sums = figures.iter().flatten().all(|figure| figure.unit.is_none_or(Unit::is_money));
    if !is_rare && !cells.is_forced() {
        let claim = if are_sums {
            "Kept as text, since money is not converted and it has {} in another currency"
        } else {
            "Kept as text, since it has {} in units of another kind"
        };
        let doubt = cells.doubt(claim, foreign, Some(Setting::Unit(main))).filter(|_| are_sums || cells.is_measure());
        return Err(doubt.map_or(Refusal::Names, Refusal::Explained));
    }
    let claim = format!("Left {{}} missing, which cannot be converted to {}", main.symbol());
    let doubt = cells.doubt(&claim, foreign.clone(), cells.as_missing(foreign));
    figures.iter_mut().for_each(|figure| drop(figure.take_if(|figure| is_foreign(figure))));
    Ok(doubt.map(|doubt| doubt.ambiguous_if(!is_rare && cells.hint.unit.is_none())))
}

/// Converts the figures, which are of one dimension, and returns their unit.
pub(super) fn unify(cells: &Cells, figures: &mut [Option<Figure>]) -> (Option<&'static Unit>, Option<Doubt>) {
    let mut stated: Vec<&'static Unit> = Vec::new();
    for unit in figures.iter().flatten().filter_map(|figure| figure.unit) {
        stated.extend((!stated.contains(&unit)).then_some(unit));
    }
    // Mixed units meet in the smallest, so that whole figures stay whole.
    stated.sort_by(|a, b| a.in_base(1.0).total_cmp(&b.in_base(1.0)));
    let agrees =
        |unit: &&Unit| stated.iter().all(|own| own.dimension == unit.dimension && (!own.is_money() || own == unit));
    let declared = cells.hint.unit.or(cells.header.unit.filter(agrees));

    let (unit, doubt) = match declared {
        Some(unit) => (Some(unit), None),
        None => by_size(cells, figures, &stated).unwrap_or_else(|| beside_stated(cells, figures, &stated)),
    };
    let doubt = doubt.or_else(|| two_scales(cells, figures).filter(|_| stated.is_empty() && !cells.is_forced()));
    for figure in figures.iter_mut().flatten() {
        if cells.header.scale != 1.0 && !figure.is_scaled {
            figure.number = tidy(figure.number * cells.header.scale);
        }
        figure.number = figure.unit.zip(unit).map_or(figure.number, |(own, unit)| own.convert(figure.number, unit));
    }
    (unit, doubt)
}

/// The unit that most rows are written in, unless the header or a hint has declared one. Of equals, the smallest.
pub(super) fn usual(cells: &Cells, figures: &[Option<Figure>]) -> Option<&'static Unit> {
    let counted = cells.definite().iter().zip(figures);
    let mut units: Vec<_> = counted.filter_map(|(cell, figure)| Some((figure.as_ref()?.unit?, cell.rows))).collect();
    units.sort_by(|(a, _), (b, _)| a.in_base(1.0).total_cmp(&b.in_base(1.0)));
    let is_mostly_stated = units.len() * 2 > figures.len();
    commonest(units.into_iter()).filter(|_| is_mostly_stated && cells.hint.unit.or(cells.header.unit).is_none())
}

/// Where the header's concept has a unit for small figures and another for large (1.6 and 1598), and the column
/// has both, gives each bare figure its own.
fn by_size(
    cells: &Cells,
    figures: &mut [Option<Figure>],
    stated: &[&'static Unit],
) -> Option<(Option<&'static Unit>, Option<Doubt>)> {
    let [(large, limit), (small, _)] = cells.concepts.iter().flat_map(|own| own.usual_units()).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let sizes = bare_sizes(figures);
    let (low, high) = sizes.split_at(sizes.partition_point(|size| *size <= limit));
    let (least, most) = (*low.first()?, *low.last()?);
    let is_alike = (least / 2.0..=most * 2.0).contains(&small.convert(median(high)?, large));
    if !is_alike || high[0] < most * GULF || stated.iter().any(|unit| unit.dimension != large.dimension) {
        return None;
    }
    let is_high = |figure: &Figure| figure.unit.is_none() && figure.number > limit;
    let claim = format!("Read {{}} as {}, and the smaller figures as {}", small.name, large.name).replace('_', " ");
    let doubt = cells.doubt(&claim, those(cells.definite(), figures, is_high), None);
    figures.iter_mut().flatten().filter(|figure| is_high(figure)).for_each(|figure| figure.unit = Some(small));
    Some((Some(large), doubt))
}

/// Bare figures are in the smallest stated unit, unless another makes them far more like the rest.
fn beside_stated(
    cells: &Cells,
    figures: &mut [Option<Figure>],
    stated: &[&'static Unit],
) -> (Option<&'static Unit>, Option<Doubt>) {
    let Some(&smallest) = stated.first() else { return (None, None) };
    let Some(bare) = median(&bare_sizes(figures)).filter(|_| !smallest.is_money()) else {
        return (Some(smallest), None);
    };
    let in_base = figures.iter().flatten().filter_map(|figure| Some(figure.unit?.in_base(figure.number)));
    let Some(usual) = median(&sorted_sizes(in_base)) else { return (Some(smallest), None) };
    let distance = |unit: &Unit| (unit.in_base(bare) / usual).ln().abs();
    let assumed = cells.concepts.iter().filter_map(|concept| concept.assumed_unit(bare));
    let candidates = stated.iter().copied().chain(assumed).filter(|unit| unit.dimension == smallest.dimension);
    let nearest = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(smallest);
    let unit = if distance(smallest) > 10_f64.ln() { nearest } else { smallest };

    let is_bare = |figure: &Figure| figure.unit.is_none() && figure.number != 0.0;
    let is_unlike = distance(unit) > GULF.ln();
    let claim = format!("Read {{}} with no unit as {}", unit.name.replace('_', " "));
    let doubt = cells.doubt(&claim, those(cells.definite(), figures, is_bare), Some(Setting::Unit(unit)));
    let doubt = doubt.filter(|_| is_unlike || stated != [unit]).map(|doubt| doubt.ambiguous_if(is_unlike));
    (Some(unit), doubt)
}

/// Two tight groups about a thousand times apart, with no units to tell why.
fn two_scales(cells: &Cells, figures: &[Option<Figure>]) -> Option<Doubt> {
    let sizes = bare_sizes(figures);
    let (low, high) = sizes.split_at(sizes.windows(2).position(|pair| pair[1] > pair[0] * GULF)? + 1);
    let is_tight = |group: &[f64]| group.len() >= 3 && group[group.len() - 1] < group[0] * GULF;
    let is_thousandfold = (300.0..3000.0).contains(&(median(high)? / median(low)?));
    let are_high = those(cells.definite(), figures, |figure: &Figure| figure.number >= high[0]);
    let claim = "Read every figure as written, though it has {} about a thousand times the rest";
    let doubt = cells.doubt(claim, are_high, Some(Setting::Kind(FieldKind::Number)));
    doubt.filter(|_| is_tight(low) && is_tight(high) && is_thousandfold).map(|doubt| doubt.ambiguous_if(true))
}

fn bare_sizes(figures: &[Option<Figure>]) -> Vec<f64> {
    sorted_sizes(figures.iter().flatten().filter(|figure| figure.unit.is_none()).map(|figure| figure.number))
}

fn sorted_sizes(numbers: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sizes: Vec<_> = numbers.filter(|number| *number > 0.0).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    sizes
}

fn median(sorted: &[f64]) -> Option<f64> {
    sorted.get(sorted.len() / 2).copied()
}

/// Of a few things, the one with the most rows, and of those the first.
fn commonest<T: PartialEq>(counted: impl Iterator<Item = (T, u32)>) -> Option<T> {
    let mut totals: Vec<(T, u32)> = Vec::new();
    for (thing, rows) in counted {
        match totals.iter_mut().find(|(known, _)| *known == thing) {
            Some((_, total)) => *total += rows,
            None => totals.push((thing, rows)),
        }
    }
    totals.into_iter().rev().max_by_key(|(_, total)| *total).map(|(thing, _)| thing)
}
