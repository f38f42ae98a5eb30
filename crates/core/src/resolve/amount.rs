//! Makes conditions of a figure or a date, on the field that it is about.

use crate::rank::{Feature, leaders};
use jiff::civil::Date;

use super::bind::one_of;
use super::edit::{Clause, bounds};
use super::evidence::{evidence, in_terms_of, is_implausible};
use super::{Attempt, Halt};
use crate::english::quoted;
use crate::lexicon::{Bound, Role, Trait};
use crate::parse::Span;
use crate::term::{Amount, Candidate, Criterion, Fields, Period, Phrasing, Quantity, Relation};
use crate::value::tidy;
use crate::{Condition, Direction, Field, FieldKind, Measure, Operator, Query, Statistic, Value};

/// How far either side of a figure "around" reaches.
const AROUND: f64 = 0.1;

/// A quantity as values of one field.
enum Extent {
    Point(Value),
    /// From the first, up to but not including the second.
    Stretch(Value, Value),
    /// The date that long ago. The greater the age, the earlier the date.
    Ago(Value),
}

impl<'a> Attempt<'a> {
    pub(super) fn bind_amount(
        &mut self,
        said: &Criterion,
        amount: &Amount,
        span: Span,
        set: &Query,
    ) -> Result<Option<Clause<'a>>, Halt> {
        let is_named = !said.fields.candidates.is_empty();
        let candidates = match &amount.relation {
            _ if is_named => said.fields.clone(),
            Relation::Beyond { degree, .. } if !degree.scale.open => degree.candidates(self.schema),
            Relation::Beyond { degree, .. } => self.any_field(&degree.candidates(self.schema)),
            _ => self.any_field(&Fields::default()),
        };
        let is_correction = amount.relation == Relation::Bare
            || self.reading.cued_any(&[
                Role::Instead,
                Role::WhatAbout,
                Role::Swap,
                Role::Raise,
                Role::Lower,
                Role::Or,
                Role::Also,
            ]);
        let is_certain = is_named || matches!(&amount.relation, Relation::Beyond { degree, .. } if !degree.scale.open);
        if let Some(clause) = self.within_range(&candidates, amount).filter(|_| is_named) {
            return Ok(Some(clause));
        }
        // A loan's amount is the "loan amount".
        let noun = &self.class().singular;
        let is_own = |field: &Field| field.has(Trait::Price) && field.caption.starts_with(noun);
        let weigh = |field: &Field| {
            Some(evidence(field, amount, set, is_certain, is_correction)? + Feature::Label.when(is_own(field)) * 3.0)
        };
        let Some(field) = self.choose(&candidates, span, weigh)? else { return Ok(None) };

        let figures = amount.quantities.iter().filter_map(Quantity::figure).filter(|_| !field.is_temporal());
        if figures.into_iter().any(|figure| is_implausible(field, in_terms_of(field, figure, set))) {
            self.count(Feature::UnlikelyFigure);
        }
        let mut currencies =
            amount.quantities.iter().filter_map(|one| one.figure()?.unit).filter(|unit| unit.is_money());
        if let Some(own) = field.unit.filter(|own| own.is_money() && currencies.any(|said| said != *own)) {
            self.guess(format!("The {} is in {}, and I do not convert money.", field.caption, own.symbol()));
        }
        let is_wild_guess =
            !is_certain && amount.relation == Relation::Bare && amount.is_unexplained() && !field.has(Trait::Price);
        if is_wild_guess && bounds(set, &field.name).next().is_none() {
            self.count(Feature::UnlikelyFigure);
        }
        let mut extents = Vec::new();
        for quantity in &amount.quantities {
            extents.push(self.extent(quantity, amount.relation == Relation::Bare, field, span, set)?);
        }
        let extents = extents.into_iter().collect::<Option<Vec<_>>>();
        let conditions = extents.and_then(|extents| self.relate(said, amount, &extents, field, span, set));
        Ok(conditions.map(|conditions| Clause::on(field, conditions)))
    }

    /// "For 6 players" lies between the least and the most that a record takes.
    fn within_range(&self, named: &Fields, amount: &Amount) -> Option<Clause<'a>> {
        let ([Quantity::Figure(figure)], Relation::Bare) = (&amount.quantities[..], &amount.relation) else {
            return None;
        };
        let own = named.candidates.iter().filter(|one| one.field.class == self.class);
        let [first, second] = leaders(own.map(|one| (self.schema.field(one.field), one.fit)).collect())[..] else {
            return None;
        };
        let mut ends = Some([first, second]).filter(|_| first.is_other_end_of(second) && !first.has(Trait::Price))?;
        ends.sort_by_key(|end| end.spread.range.map(|[.., most]| most as i64));
        let bounds = ends.iter().zip([Operator::LessThanOrEqual, Operator::GreaterThanOrEqual]);
        let bounds = bounds.map(|(end, operator)| Condition::filter(&end.name, operator, Value::Number(figure.number)));
        Some(Clause { field: None, conditions: bounds.collect() })
    }

    fn any_field(&self, preferred: &Fields) -> Fields {
        let discussed = self.discussed();
        let figures = self
            .schema
            .figures()
            .map(|(id, _)| (id, self.schema.field(id)))
            .filter(|(_, field)| discussed.contains(&&field.name));
        let usable = self.schema.fields().chain(figures).filter(|(id, field)| {
            !field.has(Trait::Identifier) && self.schema.classes[id.class].key != Some(id.column)
        });
        Fields::of(usable.map(|(field, _)| Candidate { field, fit: preferred.fit(field).unwrap_or(0.0) }).collect())
    }

    fn extent(
        &mut self,
        quantity: &Quantity,
        is_bare: bool,
        field: &Field,
        span: Span,
        set: &Query,
    ) -> Result<Option<Extent>, Halt> {
        let at =
            |date: Date| if field.is_year() { Value::Number(date.year().into()) } else { Value::Date(date.into()) };
        let stretch = |period: Period| match field.is_year()
            && period.end.yesterday().is_ok_and(|last| last.year() == period.start.year())
        {
            true => Extent::Point(at(period.start)),
            false if field.is_year() => Extent::Stretch(
                at(period.start),
                Value::Number(f64::from(period.end.yesterday().unwrap_or(period.end).year()) + 1.0),
            ),
            false => Extent::Stretch(at(period.start), at(period.end)),
        };
        Ok(match *quantity {
            Quantity::Clock(time) => Some(Extent::Point(Value::Time(time))),
            Quantity::Period(period) if period.has_year => Some(stretch(period)),
            Quantity::Period(period) => self.dated(period, field, span, set)?.map(stretch),
            Quantity::Figure(figure) => match figure.age().filter(|_| field.is_temporal()) {
                // "What does she make a year?" is no date.
                Some(_)
                    if is_bare
                        && figure.number == 1.0
                        && !self.word_roles(span).iter().any(|word| word.has(Role::Ago)) =>
                {
                    None
                }
                Some(age) => self.scene.resolver.today.checked_sub(age).ok().map(|then| Extent::Ago(at(then))),
                None if field.kind == FieldKind::Date => {
                    figure.year().and_then(|year| Period::years(year, 1)).map(stretch)
                }
                None => Some(Extent::Point(Value::Number(in_terms_of(field, figure, set)))),
            },
        })
    }

    /// "In March" is in the year under discussion, else the latest March that the data reaches.
    fn dated(&mut self, period: Period, field: &Field, span: Span, set: &Query) -> Result<Option<Period>, Halt> {
        let active = bounds(set, &field.name)
            .find_map(|bound| if let Value::Date(moment) = bound.value { Some(moment.year()) } else { None });
        if let Some(year) = active {
            return Ok(period.in_year(year));
        }
        let Value::Date(latest) =
            self.facts.measure(&self.everything(), Measure::Of(Statistic::Maximum, field.name.clone()))?
        else {
            return Ok(None);
        };
        let year = latest.year().min(self.scene.resolver.today.year());
        let dated = period.in_year(year).filter(|dated| dated.start <= latest.date()).or(period.in_year(year - 1));
        dated.iter().for_each(|dated| {
            self.guess(format!("I took {} to be in {}.", quoted(&span.of(self.text)), dated.start.year()))
        });
        Ok(dated)
    }

    fn relate(
        &mut self,
        said: &Criterion,
        amount: &Amount,
        extents: &[Extent],
        field: &Field,
        span: Span,
        set: &Query,
    ) -> Option<Vec<Condition>> {
        let (first, last) = (extents.first()?, extents.last()?);
        let is_age = matches!(first, Extent::Ago(_));
        let by_age = |operator: Operator| if is_age { operator.mirrored() } else { operator };
        let operator = match &amount.relation {
            Relation::Between => {
                let (low, high) = if is_age { (last, first) } else { (first, last) };
                return Some(vec![
                    low.compared(field, Operator::GreaterThanOrEqual),
                    high.compared(field, Operator::LessThanOrEqual),
                ]);
            }
            Relation::Beyond { degree, inclusive: true } => degree.direction(field).onwards(),
            Relation::Beyond { degree, inclusive: false } => degree.direction(field).beyond(),
            Relation::Bound(Bound::Around) => return Some(self.around(first, field, span)),
            Relation::Bound(Bound::AtMost) => by_age(Operator::LessThanOrEqual),
            Relation::Bound(Bound::Less) => by_age(Operator::LessThan),
            Relation::Bound(Bound::AtLeast) => by_age(Operator::GreaterThanOrEqual),
            Relation::Bound(Bound::More) => by_age(Operator::GreaterThan),
            Relation::Bound(Bound::Earlier) => Operator::LessThan,
            Relation::Bound(Bound::Later) => Operator::GreaterThan,
            Relation::Bound(Bound::Until) => Operator::LessThanOrEqual,
            // "From last month" and "from the 90s" are within them.
            Relation::Bound(Bound::From) if matches!(amount.quantities[0], Quantity::Period(period) if period.start.tomorrow().ok() != Some(period.end)) => {
                Operator::Equals
            }
            // So is "orders from 1996", where records have a date and not just a year.
            Relation::Bound(Bound::From)
                if field.kind == FieldKind::Date
                    && matches!(first, Extent::Stretch(..))
                    && amount.quantities[0].figure().is_some() =>
            {
                Operator::Equals
            }
            Relation::Bound(Bound::Since | Bound::From) => Operator::GreaterThanOrEqual,
            Relation::Bound(Bound::Exactly) => Operator::Equals,
            Relation::By if field.kind != FieldKind::Number || field.is_year() => Operator::LessThanOrEqual,
            Relation::By => return self.shifted(first, field, set).map(|moved| vec![moved]),
            Relation::Bare
                if extents.len() > 1
                    || matches!(amount.quantities[0], Quantity::Period(_)) && matches!(first, Extent::Stretch(..)) =>
            {
                Operator::Equals
            }
            Relation::Bare => self.implied_operator(said, first, field, set),
        };
        let points =
            extents.iter().map(|extent| if let Extent::Point(value) = extent { Some(value.clone()) } else { None });
        Some(vec![match points.collect::<Option<Vec<_>>>() {
            Some(points) if operator == Operator::Equals => one_of(field, points),
            _ => Condition::any(extents.iter().map(|extent| extent.compared(field, operator)).collect()),
        }])
    }

    /// "Make it 25k" keeps the bound's operator. A bare sum is a budget, and anything else is meant exactly.
    fn implied_operator(&mut self, said: &Criterion, extent: &Extent, field: &Field, set: &Query) -> Operator {
        let corrects = self.reading.cued_any(&[Role::Instead, Role::WhatAbout, Role::Swap, Role::Raise, Role::Lower]);
        let is_elliptical =
            said.phrasing == Phrasing::Alone && !field.is_temporal() && self.reading.criteria.len() <= 1;
        let keeps =
            !self.reading.cued_any(&[Role::Only, Role::Ones]) && (corrects || is_elliptical || !field.is_stepwise());
        let distance = |value: &Value| match extent {
            Extent::Point(Value::Number(number)) => value.as_number().map_or(0.0, |bound| (bound - number).abs()),
            _ => 0.0,
        };
        let is_period =
            set.conditions.iter().any(|one| matches!(one, Condition::All(_)) && one.field() == Some(&field.name));
        let active =
            bounds(set, &field.name).filter(|bound| bound.operator.direction().is_some() && keeps && !is_period);
        let nearest = active.min_by(|a, b| distance(&a.value).total_cmp(&distance(&b.value)));
        let is_continuous = field.spread.distinct > 12 || self.class().is_sample;
        match nearest {
            Some(bound) if self.reading.cued_any(&[Role::Raise, Role::Lower]) => {
                bound.operator.direction().map_or(bound.operator, Direction::onwards)
            }
            Some(bound) if bound.value != Value::Number(0.0) => bound.operator,
            // A limit admits whatever is within it: "for 4 people", "for a 7 year old".
            _ if field.caption.starts_with("maximum ") && field.is_stepwise() => Operator::GreaterThanOrEqual,
            _ if field.is("age_limit") => Operator::LessThanOrEqual,
            _ if field.has(Trait::Budget) && is_continuous => Operator::LessThanOrEqual,
            _ if field.has(Trait::Goal)
                && is_continuous
                && matches!(extent, Extent::Point(Value::Number(number)) if number.fract() == 0.0) =>
            {
                Operator::GreaterThanOrEqual
            }
            _ => Operator::Equals,
        }
    }

    fn around(&mut self, extent: &Extent, field: &Field, span: Span) -> Vec<Condition> {
        let Extent::Point(Value::Number(number)) = extent else {
            return vec![extent.compared(field, Operator::Equals)];
        };
        let reach = if field.is_year() { 1.0 } else { number.abs() * AROUND };
        let [low, high] = [number - reach, number + reach].map(|end| Value::Number(tidy(end)));
        self.guess(format!("I read {} as {} to {}.", quoted(&span.of(self.text)), field.show(&low), field.show(&high)));
        vec![
            Condition::filter(&field.name, Operator::GreaterThanOrEqual, low),
            Condition::filter(&field.name, Operator::LessThanOrEqual, high),
        ]
    }

    /// "Raise it by 5k".
    fn shifted(&self, step: &Extent, field: &Field, set: &Query) -> Option<Condition> {
        let Extent::Point(Value::Number(step)) = step else { return None };
        let sign = [(Role::Raise, 1.0), (Role::Lower, -1.0)].into_iter().find(|(role, _)| self.reading.cued(*role))?.1;
        let bound =
            bounds(set, &field.name).max_by_key(|bound| bound.operator.direction() == Some(Direction::Descending))?;
        Some(Condition::filter(
            &field.name,
            bound.operator,
            Value::Number(tidy(bound.value.as_number()? + sign * step)),
        ))
    }
}

impl Extent {
    fn compared(&self, field: &Field, operator: Operator) -> Condition {
        let is = |operator, value: &Value| Condition::filter(&field.name, operator, value.clone());
        match (self, operator) {
            (Self::Point(value) | Self::Ago(value), _) => is(operator, value),
            (Self::Stretch(start, _), Operator::LessThan | Operator::GreaterThanOrEqual) => is(operator, start),
            (Self::Stretch(_, end), Operator::GreaterThan) => is(Operator::GreaterThanOrEqual, end),
            (Self::Stretch(_, end), Operator::LessThanOrEqual) => is(Operator::LessThan, end),
            (Self::Stretch(start, end), _) => {
                Condition::All(vec![is(Operator::GreaterThanOrEqual, start), is(Operator::LessThan, end)])
            }
        }
    }
}
