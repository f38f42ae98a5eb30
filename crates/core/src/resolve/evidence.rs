//! How well a figure or a date fits a field, by its unit, its size and the conversation.

use super::edit::bounds;
use crate::lexicon::{Bound, Trait};
use crate::rank::Feature;
use crate::term::{Amount, Figure, Quantity, Relation};
use crate::{Field, Query};

/// How strongly an amount suggests a field, or `None` if it cannot be about it.
pub(super) fn evidence(
    field: &Field,
    amount: &Amount,
    set: &Query,
    is_named: bool,
    is_correction: bool,
) -> Option<f32> {
    let is_bounded = bounds(set, &field.name).next().is_some();
    let latest = set.conditions.iter().rev().position(|condition| is_bounded && condition.field() == Some(&field.name));
    let prominence = field
        .concepts
        .iter()
        .find(|sense| ["date", "year"].contains(&sense.concept.name.as_str()))
        .map_or(0.0, |sense| sense.fit / 10.0)
        + Feature::Label.when(is_main_year(field));
    let when = prominence
        + Feature::Marked.when(latest.is_some() && (!is_named || is_correction))
            * if is_correction { 1.5 } else { 0.5 };
    let last = amount.quantities.last().filter(|_| amount.suits(field))?;
    let Some(figure) = last.figure() else {
        let is_years = matches!(last, Quantity::Period(period) if period.start.year() < period.end.year() && period.start.day_of_year() == 1);
        return Some(when + Feature::OwnUnit.when(is_main_year(field)) * if is_years { 1.0 } else { -1.0 });
    };
    let is_quantity_bound =
        matches!(amount.relation, Relation::Bound(Bound::AtMost | Bound::Less | Bound::AtLeast | Bound::More));
    let is_year = figure.year().is_some() && !(is_quantity_bound && figure.number % 100.0 == 0.0);
    if field.is_temporal() {
        let fits = is_named || figure.year().is_some() || figure.age().is_some();
        return fits.then_some(
            when + Feature::YearLike.when(is_year)
                + Feature::OwnUnit.when(is_year && is_main_year(field))
                + Feature::SameDimension.when(figure.age().is_some()) * 0.8,
        );
    }
    let is_stray_year = is_year && !is_quantity_bound && figure.number % 50.0 != 0.0;
    let is_stray_sum = figure.unit.is_some_and(|unit| unit.is_money()) && field.dimension() != Some("money");
    // "Only two?" and "half the time" are no prices.
    let is_mere_word = figure.in_words && figure.is_plain() && amount.relation == Relation::Bare && !is_bounded;
    if !is_named
        && (is_mere_word
            || is_stray_sum
            || is_stray_year
            || (figure.unit.is_some() && field.dimension().is_none() && !(is_bounded && is_correction)))
    {
        return None;
    }

    let number = in_terms_of(field, figure, set);
    let [_, low, high, _] = field.spread.range.unwrap_or([0.0, 0.0, f64::MAX, f64::MAX]);
    let implausible = is_implausible(field, number);
    let size = Feature::UsualValue.when((low..=high).contains(&number)) + Feature::ImplausibleValue.when(implausible);
    let nearness = bounds(set, &field.name)
        .filter_map(|bound| bound.value.as_number())
        .map(|bound| ((number.abs() + 0.1) / (bound.abs() + 0.1)).ln().abs() as f32);
    let active = latest.zip(nearness.reduce(f32::min)).map_or(0.0, |(since, distance)| {
        let weight = Feature::ActiveBound.weight() * if is_correction { 1.2 } else { 0.45 };
        (weight + Feature::Remoteness.weight() * (distance + since as f32 * 0.6)).max(0.0)
    });
    let unit = Feature::SameDimension.when(figure.unit.is_some())
        + Feature::OwnUnit.when(figure.unit.is_some() && figure.unit == field.unit);
    let plainness = field.concepts.first().map_or(0.0, |sense| sense.fit / 10.0);
    let is_small = figure.is_plain() && figure.number < 10.0;
    let default = Feature::Price
        .when(field.has(Trait::Price) && !(is_correction && is_small && latest.is_some_and(|since| since > 0)))
        + Feature::Main.when(field.has(Trait::Main) && figure.unit.is_some())
        + plainness;
    // A name outweighs everything but a figure that the field cannot hold.
    Some(if is_named {
        Feature::ImplausibleValue.when(implausible) / 3.0 + (size.max(0.0) + unit + default) / 20.0
    } else {
        size + active + unit + default
    })
}

/// The figure in the field's unit. After "under 20k", a plain "25" is in thousands too.
pub(super) fn in_terms_of(field: &Field, figure: Figure, set: &Query) -> f64 {
    let said = figure.unit.or(field.spread.usual_unit);
    let number = said.zip(field.unit).map_or(figure.number, |(said, own)| said.convert(figure.number, own));
    let is_shorthand =
        |bound: f64| figure.multiplier == 1.0 && bound >= 5000.0 && (0.3..=3.0).contains(&(number * 1000.0 / bound));
    let abbreviates =
        !field.is_year() && bounds(set, &field.name).filter_map(|bound| bound.value.as_number()).any(is_shorthand);
    if abbreviates && figure.unit.is_none() { number * 1000.0 } else { number }
}

/// A column of years that says when the record began is what a year means, before any date.
fn is_main_year(field: &Field) -> bool {
    field.is_year() && (field.has(Trait::Start) || field.concepts.iter().any(|sense| sense.concept.name == "year"))
}

pub(super) fn is_implausible(field: &Field, number: f64) -> bool {
    field
        .spread
        .range
        .is_some_and(|[least, .., most]| (number < least / 4.0 && least > 0.0) || number > most.abs() * 4.0)
}
