//! What a bare number or date stands for, which only the conversation and the class can say.

use super::Attempt;
use crate::lexicon::{Bound, Role, Trait};
use crate::parse::Said;
use crate::term::{
    Amount, Candidate, Criterion, Fields, Figure, Position, Quantity, Referent, Relation, Term, Test, Values, Wanted,
};
use crate::text::{squash, tokenize};
use crate::{Condition, Field, FieldKind, Page};

impl Attempt<'_> {
    pub(super) fn settle_numbers(&mut self) {
        self.read_figure_as_name();
        self.read_figure_as_key();
        self.read_figure_as_position();
        self.read_position_as_figure();
    }

    /// Where the year, the month and the day have a column each, a date is one figure for each.
    pub(super) fn read_period_as_columns(&mut self) {
        let column =
            |name: &str| self.class().fields.iter().find(|field| field.kind == FieldKind::Number && field.is(name));
        let Some(month) = column("month") else { return };
        let (year, day) = (column("year"), column("day"));
        let split = |said: &Said<Criterion>| {
            let period = Term::Criterion(said.what.clone()).period()?;
            let (first, last) = (period.start, period.end.yesterday().ok()?);
            let is_month = first == first.first_of_month() && last == first.last_of_month();
            let mut parts = vec![(month, i16::from(first.month()))];
            parts.extend(year.filter(|_| period.has_year).map(|year| (year, first.year())));
            if !is_month {
                parts.push((day.filter(|_| first == last)?, first.day().into()));
            }
            let exactly =
                |(field, number): (&Field, i16)| Said { what: self.exactly(field, number.into()), span: said.span };
            Some(parts.into_iter().map(exactly).collect::<Vec<_>>())
        };
        self.reading.criteria =
            self.reading.criteria.iter().flat_map(|said| split(said).unwrap_or_else(|| vec![said.clone()])).collect();
    }

    /// After "week 12", where the cell says just that, "11?" is "week 11".
    fn read_figure_as_name(&mut self) -> Option<()> {
        let [only] = &self.reading.criteria[..] else { return None };
        let number = Term::Criterion(only.what.clone()).count()?;
        let renumbered = self.topic?.query.conditions.iter().filter_map(Condition::as_filter).find_map(|filter| {
            let old = filter.value.as_text()?;
            let word = Some(old.trim_end_matches(|c: char| c.is_ascii_digit()))
                .filter(|word| *word != old && word.ends_with(' '))?;
            let (id, said) = (self.id_of(self.class().field(&filter.field)?), format!("{word}{number}"));
            let mut names = self
                .scene
                .resolver
                .domain
                .vocabulary
                .names
                .whole(&squash(&tokenize(&said)))
                .collect::<Vec<_>>()
                .into_iter();
            let (name, fit) = names.find(|(name, _)| name.field == id)?;
            let options = vec![Wanted { field: id, fit, values: vec![name.value.clone()] }];
            Some(Values { options, said, plural: false, doubtful: false })
        });
        let is_position = self.shown.is_some_and(|shown| number <= shown.entities.len());
        self.reading.criteria[0].what = Criterion::new(Test::Values(renumbered.filter(|_| !is_position)?));
        Some(())
    }

    /// After "order 70412", "70958?" is another order.
    fn read_figure_as_key(&mut self) -> Option<()> {
        let [only] = &self.reading.criteria[..] else { return None };
        let number = Term::Criterion(only.what.clone()).figure().filter(Figure::is_plain)?.number;
        let key = &self.class().fields[self.class().key?];
        let [least, .., most] = key.spread.range?;
        let was_by_key = self.topic?.query.conditions.iter().any(|old| old.field() == Some(&key.name));
        let fields = (was_by_key && number > 100.0 && (least..=most).contains(&number)).then(|| self.named(key))?;
        self.reading.criteria[0].what.fields = fields;
        Some(())
    }

    /// A bare "3" after a list is its third record, unless it corrects a figure.
    fn read_figure_as_position(&mut self) {
        let reading = &mut self.reading;
        let corrects = reading.cued_any(&[Role::Instead, Role::Or, Role::Also, Role::Raise, Role::Lower])
            && self.state.waiting.is_none()
            || reading.cued(Role::WhatAbout) && self.topic.is_some_and(|topic| topic.focus.is_none());
        if let [only] = &reading.criteria[..]
            && let Some(place) = Term::Criterion(only.what.clone()).count()
            && self.shown.is_some_and(|shown| place <= shown.entities.len().max(Page::SIZE))
            && reading.referents.is_empty()
            && reading.degrees.is_empty()
            && !corrects
        {
            reading.referents.push(Said { what: Referent::Positions(vec![Position::Nth(place)]), span: only.span });
            reading.criteria.clear();
        }
    }

    /// After "on the 14th floor", "15th?" is another floor, since the page has no fifteenth.
    fn read_position_as_figure(&mut self) {
        let [Said { what, span }] = &self.reading.referents[..] else { return };
        let Some(Position::Nth(place @ 11..)) = what.position() else { return };
        let numbered = self
            .discussed()
            .into_iter()
            .filter_map(|name| self.class().field(name))
            .find(|field| field.has(Trait::Numbered));
        if let Some(field) = numbered.filter(|_| self.shown.is_none_or(|shown| shown.offset == 0)) {
            self.reading.criteria.push(Said { what: self.exactly(field, place as f64), span: *span });
            self.reading.referents.clear();
        }
    }

    fn exactly(&self, field: &Field, number: f64) -> Criterion {
        let quantities = vec![Quantity::Figure(Figure::new(number))];
        Criterion::on(Test::Amount(Amount { relation: Relation::Bound(Bound::Exactly), quantities }), self.named(field))
    }

    pub(super) fn named(&self, field: &Field) -> Fields {
        Fields::of(vec![Candidate { field: self.id_of(field), fit: 1.0 }])
    }
}
