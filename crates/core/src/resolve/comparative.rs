//! "Cheaper": finds the field, then the first baseline that exists. Also the vague "cheap".

use super::bind::one_of;
use super::edit::{self, Clause};
use super::{Attempt, Halt};
use crate::english::quoted;
use crate::lexicon::{GRAMMAR, Grade, Role, Trait};
use crate::parse::{Said, Span};
use crate::rank::Feature;
use crate::term::{Baseline, Candidate, Degree, Fields, Referent};
use crate::text::{Token, tokenize};
use crate::value::tidy;
use crate::{
    Answer, Condition, Direction, Entity, Field, FieldName, Measure, Operator, Output, Projection, Query, Reason,
    ReferenceKind, Statistic, Target, Topic, Value,
};

impl<'a> Attempt<'a> {
    /// The field that an adjective grades. `None` if the data has no such thing.
    pub(super) fn graded_field(&mut self, degree: &Degree, span: Span) -> Result<Option<&'a Field>, Halt> {
        let mut candidates = degree.candidates(self.schema);
        let is_bare = degree.fields.is_none() && degree.scale.is_bare();
        if is_bare {
            let ordered = self
                .schema
                .fields()
                .chain(
                    self.schema
                        .figures()
                        .map(|(id, _)| (id, self.schema.field(id)))
                        .filter(|(_, field)| self.discussed().contains(&&field.name)),
                )
                .filter(|(_, field)| field.is_ordered() && !field.has(Trait::Identifier));
            candidates = Fields::of(ordered.map(|(field, _)| Candidate { field, fit: 0.0 }).collect());
        }
        // A field that is pinned to one value has no greatest or least.
        let is_pinned = |name: &&FieldName| {
            let pins = |topic: &Topic| edit::bounds(&topic.query, name).any(|bound| bound.operator == Operator::Equals);
            (degree.grade == Grade::Superlative
                || degree.sorts
                || is_bare && self.class().field(name).is_some_and(Field::is_textual))
                && self.topic.is_some_and(pins)
        };
        let is_candidate =
            |name: &&FieldName| candidates.candidates.iter().any(|one| self.schema.field(one.field).name == **name);
        let follows = degree.fields.is_none() && (is_bare || degree.scale.follows);
        let followed = self.discussed().into_iter().filter(is_candidate).find(|name| follows && !is_pinned(name));
        self.choose(&candidates, span, |field| Some(Feature::Followed.when(Some(&field.name) == followed)))
    }

    /// The bound that a comparative sets. `anchor` is a record that the same utterance pointed at.
    pub(super) fn compare(
        &mut self,
        said: &Said<Degree>,
        before: &Query,
        anchor: Option<&Entity>,
    ) -> Result<Option<Clause<'a>>, Halt> {
        let (degree, span) = (&said.what, said.span);
        if degree.baseline.is_none()
            && self.topic.is_none()
            && (self.focus.is_none() || self.state.topic().is_none())
            && anchor.is_none()
            && self.completion.record.is_none()
        {
            return Err(self.compared_with_what(span));
        }
        let Some(field) = self.graded_field(degree, span)? else { return Ok(None) };
        let direction = degree.direction(field);
        let (baseline, rule) = self.baseline(said, field, direction, before, anchor)?;
        let condition = match beyond(field, direction, &baseline) {
            Some(condition) => {
                if degree.negated {
                    condition.negated()
                } else {
                    condition
                }
            }
            None => {
                self.unresolved(span, ReferenceKind::Comparative);
                let question =
                    format!("There is no {} to compare with. What should it be compared with?", field.caption);
                return Err(self.doubt(Reason::NoBaseline, question, self.suggestions()));
            }
        };
        let target = condition
            .as_filter()
            .map_or_else(|| Target::Earlier(baseline.to_string()), |filter| Target::Filter(filter.clone()));
        self.refer(span, ReferenceKind::Comparative, target, rule);
        Ok(Some(Clause::on(field, vec![condition])))
    }

    pub(super) fn baseline(
        &mut self,
        said: &Said<Degree>,
        field: &Field,
        direction: Direction,
        before: &Query,
        anchor: Option<&Entity>,
    ) -> Result<(Value, &'static str), Halt> {
        let figure = self.topic.and_then(|topic| match &topic.asked.output {
            Output::Measure(Measure::Of(_, measured)) if *measured == field.name => topic.figure.clone(),
            _ => None,
        });
        let has_no_record = self.state.focus().is_none() && self.completion.record.is_none();
        let record = match &said.what.baseline {
            Some(Baseline::Statistic(statistic)) => {
                return Ok((self.typical(before, field, *statistic)?, "named-baseline"));
            }
            // "Than that" may be a figure or the whole list, and "than those" always is.
            Some(Baseline::Record(Referent::Focus(kind)))
                if figure.is_some()
                    || (has_no_record && *kind == ReferenceKind::Demonstrative && self.topic.is_some()) =>
            {
                None
            }
            Some(Baseline::Record(Referent::Set(_))) if self.topic.is_some() => None,
            Some(Baseline::Record(named)) => {
                Some((self.point_at_one(named, self.baseline_span(said.span))?, "named-baseline"))
            }
            None => anchor.cloned().or(self.completion.record.take()).map(|record| (record, "named-baseline")),
        };
        let has_field = |focus: &&Entity| {
            self.topic.is_none()
                && self.schema.class(&focus.class).is_some_and(|class| class.field(&field.name).is_some())
        };
        let in_focus = || {
            self.just_discussed()
                .or(self.focus.as_ref().filter(has_field))
                .cloned()
                .map(|record| (record, "focus-baseline"))
        };
        if let Some((record, rule)) = record.or_else(in_focus) {
            if rule == "focus-baseline" {
                self.uses("record in focus");
            }
            let has_it = self.schema.class(&record.class).is_some_and(|class| class.field(&field.name).is_some());
            return Ok((if has_it { self.facts.value_of(&record, field, before)? } else { Value::Null }, rule));
        }
        if let Some(figure) = figure {
            self.uses("last answer");
            return Ok((figure, "figure-baseline"));
        }
        if let Some(found) = self.past_active_bound(field, direction, before) {
            self.uses("active filters");
            return Ok(found);
        }
        self.uses("current set");
        let median = self.typical(before, field, Statistic::Median)?;
        if median != Value::Null {
            self.notes.push(format!("The median {} of the last results was {}.", field.caption, field.show(&median)));
        }
        Ok((median, "median-baseline"))
    }

    /// The words after "than".
    fn baseline_span(&self, span: Span) -> Span {
        let words = tokenize(&span.of(self.text));
        let is_than = |word: &Token| GRAMMAR.roles(&word.text).is_some_and(|roles| roles.has(Role::Than));
        let after = words.iter().position(is_than).and_then(|than| words.get(than + 1));
        Span { start: span.start + after.map_or(0, |word| word.start), ..span }
    }

    /// In a bound's own direction it tightens by a step; against it, it flips.
    fn past_active_bound(&self, field: &Field, direction: Direction, set: &Query) -> Option<(Value, &'static str)> {
        let active: Vec<_> = edit::bounds(set, &field.name).collect();
        if let Some(bound) = active.iter().find(|bound| bound.operator.direction() == Some(direction)) {
            let sign = if direction == Direction::Ascending { 1.0 } else { -1.0 };
            let is_strict = bound.operator == direction.beyond();
            let tightened = match bound.value {
                Value::Number(number) if !field.is_stepwise() && number != 0.0 => {
                    Value::Number(tidy(number + sign * number.abs() * self.scene.resolver.policy.comparative_step))
                }
                // Past a bound that already leaves its own value out, the next step is the next whole one.
                Value::Number(number) if is_strict && number != 0.0 => Value::Number(number + sign),
                _ if is_strict => return None,
                // After "since 2024", the newer ones are of a later year.
                Value::Date(start) if direction == Direction::Ascending && start.day_of_year() == 1 => {
                    Value::Date(start.last_of_year())
                }
                _ => bound.value.clone(),
            };
            return Some((tightened, "tighten-bound"));
        }
        let is_choice =
            |operator: Operator| operator.direction().is_some() || matches!(operator, Operator::Equals | Operator::In);
        let values = active.iter().filter(|bound| is_choice(bound.operator)).flat_map(|bound| bound.value.items());
        let further = |a: &&Value, b: &&Value| {
            field
                .order(a, b)
                .map(|order| if direction == Direction::Ascending { order } else { order.reverse() })
                .unwrap_or(std::cmp::Ordering::Equal)
        };
        values.max_by(further).map(|value| (value.clone(), "flip-bound"))
    }

    /// A statistic of the set. A caller's results are only those that it showed.
    fn typical(&self, set: &Query, field: &Field, statistic: Statistic) -> Result<Value, Halt> {
        let shown = self
            .shown
            .filter(|_| self.class().is_sample)
            .map(|shown| shown.entities.iter().map(|one| one.id.clone()).collect());
        let set = shown.map_or_else(|| set.clone(), |ids| Query::of_ids(set.class.clone(), ids));
        if field.ranking.is_empty() {
            let value = self.facts.measure(&set, Measure::Of(statistic, field.name.clone()))?;
            return Ok(value
                .as_number()
                .filter(|_| statistic != Statistic::Average)
                .map_or(value, |number| Value::Number(tidy(number))));
        }
        let Answer::Groups(groups) =
            self.facts.answer(&set.project(Projection::Group(field.name.clone(), Measure::Count)))?
        else {
            return Ok(Value::Null);
        };
        let count = |value: &Value| {
            groups.iter().find(|(own, _)| own == value).and_then(|(_, count)| count.as_number()).unwrap_or(0.0)
        };
        let mut left = field.ranking.iter().map(count).sum::<f64>() / 2.0;
        let middle = field.ranking.iter().find(|value| {
            left -= count(value);
            left <= 0.0
        });
        Ok(middle.cloned().unwrap_or(Value::Null))
    }

    /// "Cheap" is the cheapest quarter of the results, and "small" the smallest third of the sizes.
    pub(super) fn roughly(&mut self, said: &Said<Degree>, set: &Query) -> Result<Option<Clause<'a>>, Halt> {
        let Some(field) = self.graded_field(&said.what, said.span)? else { return Ok(None) };
        let direction = said.what.direction(field);
        let condition = if field.ranking.is_empty() {
            let quartile =
                if direction == Direction::Ascending { Statistic::UpperQuartile } else { Statistic::LowerQuartile };
            let edge = self.typical(set, field, quartile)?;
            if edge == Value::Null {
                return Ok(Some(Clause { field: None, conditions: Vec::new() }));
            }
            Condition::filter(&field.name, direction.onwards(), edge)
        } else {
            let (all, third) = (&field.ranking, (field.ranking.len() / 3).max(1));
            one_of(
                field,
                if direction == Direction::Ascending { &all[all.len() - third..] } else { &all[..third] }.to_vec(),
            )
        };
        let condition = if said.what.negated { condition.negated() } else { condition };
        let words = self.schema.describe_conditions(&self.everything().and(condition.clone())).concat();
        self.guess(format!("I read {} as {words}.", quoted(&said.span.of(self.text))));
        Ok(Some(Clause::on(field, vec![condition])))
    }
}

fn beyond(field: &Field, direction: Direction, baseline: &Value) -> Option<Condition> {
    if field.ranking.is_empty() {
        return (*baseline != Value::Null)
            .then(|| Condition::filter(&field.name, direction.beyond(), baseline.clone()));
    }
    let rank = field.ranking.iter().position(|value| value.same_as(baseline))?;
    let further = if direction == Direction::Ascending { &field.ranking[rank + 1..] } else { &field.ranking[..rank] };
    Some(one_of(field, further.to_vec()))
}
