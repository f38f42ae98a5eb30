//! Sorting, superlatives and "the top 3".

use super::{Attempt, Halt};
use crate::lexicon::{Grade, Role, Trait};
use crate::parse::{Said, Span};
use crate::term::{Degree, Fields};
use crate::{Direction, Entity, Formula, Order, Page, Pick, Projection, Query, ReferenceKind};

impl Attempt<'_> {
    /// Gives adjectives the field that was named apart from them, and makes orders of those said with "sort".
    pub(super) fn gather_degrees(&mut self) {
        let asks_who = self.word_roles(self.whole_text()).iter().any(|word| word.has(Role::Who));
        let reading = &mut self.reading;
        let is_sorting = reading.cued(Role::Sort);
        let lacks_field = |said: &&mut Said<Degree>| said.what.fields.is_none() && said.what.scale.open;
        if let Some(said) = reading.degrees.iter_mut().find(lacks_field) {
            let ordered = |named: &Said<Fields>| named.what.only(self.schema, |field| said.what.can_grade(field));
            let is_wanted = said.what.scale.is_bare() || said.what.sorts || reading.statistic.is_some();
            if let Some(fields) = reading.by.as_ref().and_then(ordered) {
                (said.what.fields, reading.by) = (Some(fields), None);
            } else if let Some(index) = reading.fields.iter().position(|named| is_wanted && ordered(named).is_some()) {
                said.what.fields = ordered(&reading.fields.remove(index));
            }
        }
        // In "which closes soonest?", the verb is not asked for: it says which date is meant.
        let wants_record = reading.cued_any(&[Role::Which, Role::One]) && !reading.cued(Role::Of)
            || reading.noun.is_some() && !reading.cued(Role::Of)
            || reading.omits_subject
            || asks_who;
        for said in reading.degrees.iter_mut().filter(|said| said.what.grade == Grade::Superlative) {
            let measured = said.what.candidates(self.schema);
            let follows_it = |named: &Said<Fields>| !named.what.vague && named.what.shared(&measured).is_some();
            if let Some(index) =
                reading.fields.iter().position(follows_it).filter(|_| wants_record && said.what.fields.is_none())
            {
                said.what.fields = reading.fields.remove(index).what.shared(&measured);
            }
            said.what.sorts |= is_sorting;
            said.what.count = said.what.count.or(reading.top.take());
        }
        let is_said_twice = |by: &Said<Fields>| {
            reading.degrees.iter().any(|said| {
                !said.what.sorts && said.what.fields.as_ref().is_some_and(|own| own.shared(&by.what).is_some())
            })
        };
        if reading.by.as_ref().is_some_and(is_said_twice) {
            reading.by = None;
        }
        // "By year, newest first" names its field twice.
        if let (Some(said), Some(by)) = (reading.degrees.iter_mut().find(|said| said.what.sorts), &reading.by) {
            said.what.fields =
                by.what.only(self.schema, |field| said.what.can_grade(field)).or(said.what.fields.take());
            reading.by = None;
        }
        if is_sorting && reading.by.is_none() && !reading.degrees.iter().any(|said| said.what.sorts) {
            reading.by = reading.fields.pop();
        }
    }

    /// Orders and cuts the set, and returns the superlative that picks one record from it, if there is one.
    pub(super) fn arrange(&mut self, set: &mut Query) -> Result<Option<Pick>, Halt> {
        let mut pick = None;
        let wants_many = self.reading.noun.is_some_and(|noun| noun.plural)
            || self.reading.cued(Role::Ones)
            || self.reading.criteria.iter().any(|said| said.what.values().is_some_and(|values| values.plural));
        let wants_one =
            self.reading.cued_any(&[Role::One, Role::Is, Role::Of, Role::They]) || !self.reading.fields.is_empty();
        for said in
            self.reading.degrees.clone().iter().filter(|said| said.what.sorts || said.what.grade == Grade::Superlative)
        {
            let Some(order) = self.order_of(&said.what, said.span)? else {
                self.ignore(said.span);
                continue;
            };
            if said.what.sorts
                || said.what.count.is_some()
                || (wants_many && !wants_one && said.what.rank == 0 && !said.what.is_noun)
            {
                *set = Query { order: Some(order), limit: said.what.count, ..self.cut(set, said.what.count.is_some()) };
            } else if pick.is_none() {
                pick = Some(Pick { order, rank: said.what.rank });
            } else {
                self.ignore(said.span);
            }
        }
        if let Some(order) = self.named_order(set)? {
            *set = Query { order: Some(order), ..self.cut(set, self.reading.top.is_some()) };
        }
        if let Some(count) = self.reading.top {
            let by_merit = self
                .class()
                .fields
                .iter()
                .find(|field| field.concepts.iter().any(|sense| sense.concept.name == "rating"));
            let best = by_merit
                .filter(|_| self.reading.says_top)
                .map(|field| Order { field: field.name.clone(), direction: Direction::Descending });
            (set.order, set.limit) = (set.order.take().or(best), Some(count));
        }
        Ok(pick)
    }

    /// A new order keeps the records that made an earlier cut, unless it comes with a cut of its own.
    fn cut(&self, set: &Query, cuts_anew: bool) -> Query {
        if cuts_anew && !self.reading.cued(Role::They) {
            Query { limit: None, ..set.clone() }
        } else {
            set.clone().sealed()
        }
    }

    pub(super) fn order_of(&mut self, degree: &Degree, span: Span) -> Result<Option<Order>, Halt> {
        let sorted_by =
            self.topic.and_then(|topic| topic.query.order.as_ref()).and_then(|order| self.class().field(&order.field));
        let field = match sorted_by.filter(|_| degree.sorts && degree.fields.is_none() && degree.scale.is_bare()) {
            Some(field) => Some(field),
            None => self.graded_field(degree, span)?,
        };
        // The cheapest come first when prices ascend.
        Ok(field.map(|field| Order { field: field.name.clone(), direction: degree.direction(field).reversed() }))
    }

    /// "By price", "descending", "alphabetically", "the other way round".
    fn named_order(&mut self, set: &Query) -> Result<Option<Order>, Halt> {
        let reading = &self.reading;
        let stated = [
            (Role::Descending, Direction::Descending),
            (Role::Ascending, Direction::Ascending),
            (Role::Alphabetical, Direction::Ascending),
        ];
        let direction = stated.into_iter().find(|(role, _)| reading.cued(*role)).map(|(_, direction)| direction);
        let (is_reversed, is_grouping) =
            (reading.cued(Role::Reverse), reading.statistic.is_some() || reading.cued(Role::Count) || self.says_per());
        let named = match reading.by.clone().filter(|_| !is_grouping) {
            None if direction.is_some() => self.reading.fields.pop(),
            named => named,
        };
        let field = match named {
            Some(said) => self.choose(&said.what, said.span, |_| Some(0.0))?,
            None if self.reading.cued(Role::Alphabetical) => {
                self.class().label.first().map(|column| &self.class().fields[*column])
            }
            None => None,
        };
        let order = match (field, &set.order) {
            (Some(field), _) => {
                let best_first = self.reading.top.is_some()
                    || matches!(field.formula, Some(Formula::Over { .. }))
                    || field.concepts.iter().any(|sense| sense.concept.name == "rating");
                let usual = if best_first {
                    field
                        .better()
                        .filter(|_| !field.has(Trait::Budget) && field.formula.is_none())
                        .map_or(Direction::Descending, Direction::reversed)
                } else {
                    Direction::Ascending
                };
                Order { field: field.name.clone(), direction: direction.unwrap_or(usual) }
            }
            (None, Some(order)) if direction.is_some() || is_reversed => {
                Order { direction: direction.unwrap_or(order.direction), ..order.clone() }
            }
            (None, None) if self.reading.reorders() && !is_grouping && !self.reading.edits() => {
                let ordered: Vec<_> = self
                    .class()
                    .fields
                    .iter()
                    .filter(|field| field.is_ordered() && !field.has(Trait::Identifier))
                    .collect();
                let chosen = ordered.iter().find(|field| self.completion.settled.contains(&field.name));
                let field = chosen.ok_or_else(|| self.which_field(self.whole_text(), &ordered))?;
                Order { field: field.name.clone(), direction: direction.unwrap_or(Direction::Ascending) }
            }
            (None, _) => return Ok(None),
        };
        Ok(Some(Order { direction: if is_reversed { order.direction.reversed() } else { order.direction }, ..order }))
    }

    /// The winner of a superlative in the current set.
    pub(super) fn best_record(&mut self, degree: &Degree, span: Span) -> Result<Entity, Halt> {
        let order = self.order_of(degree, span)?;
        let set = self.topic.map_or_else(|| self.everything(), |topic| topic.query.clone());
        let ranked =
            Query { order, projection: Projection::Records(Page { offset: degree.rank, size: 1 }), ..set.sealed() };
        self.uses("current set");
        let winner = self.facts.records(&ranked)?.items.first().map(|record| record.entity.clone());
        winner.ok_or_else(|| self.which_record(span, ReferenceKind::Anaphoric))
    }
}
