//! Binds a criterion to one field, and makes conditions of it.

use super::edit::Clause;
use super::{Attempt, Halt};
use crate::lexicon::singular;
use crate::parse::Span;
use crate::rank::Feature;
use crate::term::{Criterion, Referent, Test, Values};
use crate::{Condition, Field, FieldKind, Operator, Query, ReferenceKind, Value};

impl<'a> Attempt<'a> {
    /// `None` if it fits no field. `set` holds the filters that a bare figure may be correcting.
    pub(super) fn bind(&mut self, said: &Criterion, span: Span, set: &Query) -> Result<Option<Clause<'a>>, Halt> {
        if let Some(routed) = self.routed(said, span) {
            return self.bind(&routed, span, set);
        }
        let clause = match &said.test {
            Test::Related(branch) => Some(Clause { field: None, conditions: vec![self.bind_branch(branch, span)?] }),
            Test::Amount(amount) => self.bind_amount(said, amount, span, set)?,
            Test::Either(parts) => self.bind_alternatives(said, parts, span, set)?,
            test => {
                let Some(field) = self.choose(&said.candidates(), span, |field| Some(fineness(field)))? else {
                    return Ok(None);
                };
                let condition = match test {
                    Test::Values(values) => self.one_of_values(field, values),
                    Test::Mentions(words) => Some(mentions(field, words)),
                    Test::Same => self.same_as_focus(field, span, set)?,
                    _ => return Ok(Some(Clause::on(field, vec![presence(field, !said.negated)]))),
                };
                condition.map(|condition| Clause::on(field, vec![condition]))
            }
        };
        Ok(clause.map(|clause| if said.negated { clause.negated() } else { clause }))
    }

    fn one_of_values(&self, field: &Field, said: &Values) -> Option<Condition> {
        let wanted = said.options.iter().find(|option| option.field == self.id_of(field))?;
        Some(if wanted.values.is_empty() {
            mentions(field, &singular(&said.said))
        } else {
            one_of(field, wanted.values.clone())
        })
    }

    fn same_as_focus(&mut self, field: &Field, span: Span, set: &Query) -> Result<Option<Condition>, Halt> {
        let active = set.conditions.iter().find(|condition| condition.field() == Some(&field.name));
        if let Some(active) = active.filter(|_| self.just_discussed().is_none()) {
            self.uses("active filters");
            return Ok(Some(active.clone()));
        }
        let focus = self.point_at_one(&Referent::Focus(ReferenceKind::Demonstrative), span)?;
        let values =
            self.facts.record(&focus)?.map(|record| record.get(&field.name).items().to_vec()).unwrap_or_default();
        // The first of several names is the main one: an author before an illustrator.
        Ok(values.into_iter().next().map(|value| one_of(field, vec![value])))
    }

    fn bind_alternatives(
        &mut self,
        said: &Criterion,
        parts: &[Criterion],
        span: Span,
        set: &Query,
    ) -> Result<Option<Clause<'a>>, Halt> {
        let shared = said.candidates();
        let mut clauses = Vec::new();
        for part in parts {
            let narrowed = part.about(&shared, part.phrasing, self.schema);
            clauses.push(self.bind(narrowed.as_ref().unwrap_or(part), span, set)?);
        }
        let clauses = clauses.into_iter().collect::<Option<Vec<_>>>();
        Ok(clauses.and_then(|clauses| clauses.into_iter().reduce(Clause::or)))
    }
}

pub(super) fn one_of(field: &Field, values: Vec<Value>) -> Condition {
    if field.kind == FieldKind::List {
        let has = |value| Condition::filter(&field.name, Operator::Contains, value);
        return Condition::any(values.into_iter().map(has).collect());
    }
    match <[Value; 1]>::try_from(values) {
        Ok([only]) => Condition::filter(&field.name, Operator::Equals, only),
        Err(values) => Condition::filter(&field.name, Operator::In, Value::List(values)),
    }
}

fn mentions(field: &Field, words: &str) -> Condition {
    Condition::filter(&field.name, Operator::Contains, Value::text(words))
}

/// To lack something is to have none of it, or no value for it.
fn presence(field: &Field, present: bool) -> Condition {
    let is = |operator, value| Condition::filter(&field.name, operator, value);
    let has_zeros = field.spread.range.is_some_and(|[least, ..]| least == 0.0);
    match (field.kind, present) {
        (FieldKind::Flag, _) => is(Operator::Equals, Value::Bool(present)),
        (_, true) if has_zeros => is(Operator::GreaterThan, Value::Number(0.0)),
        (_, true) => is(Operator::NotEquals, Value::Null),
        (_, false) if !has_zeros => is(Operator::Equals, Value::Null),
        (_, false) if field.spread.missing == 0 => is(Operator::Equals, Value::Number(0.0)),
        (_, false) => Condition::Any(vec![is(Operator::Equals, Value::Number(0.0)), is(Operator::Equals, Value::Null)]),
    }
}

/// A city is meant before the state of the same name.
fn fineness(field: &Field) -> f32 {
    Feature::Label.when(field.is("city")) / 2.0
}
