//! Conditions as atoms. Negation is pushed inwards, since a missing value meets neither a test nor its opposite.

use std::cmp::Ordering;

use super::{Atom, Builder, Operand, Subject, Var};
use crate::{Condition, Field, FieldKind, Filter, Operator, Page, Query, RelationName, Value};

impl<'a> Builder<'a> {
    /// The record is in the set, or on this page of it.
    pub(super) fn members(&mut self, var: &Var, set: &'a Query, page: Option<Page>) -> Option<Vec<Atom>> {
        if set.limit.is_some() || page.is_some() {
            let top = self.subquery("top", |builder| builder.records(set, page, &[]))?;
            return Some(vec![Atom::Row(top, vec![var.clone()])]);
        }
        let subject = Subject { var: var.clone(), class: self.schema.class(&set.class)?, figures: &set.figures };
        self.all(&subject, &set.conditions, true)
    }

    /// Each of the conditions has this truth value.
    pub(super) fn all(&mut self, subject: &Subject<'a>, parts: &'a [Condition], truth: bool) -> Option<Vec<Atom>> {
        let each = parts.iter().map(|part| self.condition(subject, part, truth));
        Some(each.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn any(&mut self, subject: &Subject<'a>, parts: &'a [Condition], truth: bool) -> Option<Vec<Atom>> {
        if parts.is_empty() {
            return Some(vec![Atom::Id(subject.var.clone(), Vec::new())]);
        }
        let branches = parts.iter().map(|part| Some(at_least_one(self.condition(subject, part, truth)?, subject)));
        Some(vec![Atom::Any(vec![subject.var.clone()], branches.collect::<Option<_>>()?)])
    }

    pub(super) fn condition(
        &mut self,
        subject: &Subject<'a>,
        condition: &'a Condition,
        truth: bool,
    ) -> Option<Vec<Atom>> {
        let holds = match (condition, truth) {
            (Condition::Not(inner), _) => return self.condition(subject, inner, !truth),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => return self.all(subject, parts, truth),
            (Condition::Any(parts), true) | (Condition::All(parts), false) => return self.any(subject, parts, truth),
            (Condition::Filter(filter), _) => return self.filter(subject, filter, truth),
            (Condition::Ids(ids), _) => vec![Atom::Id(subject.var.clone(), ids.clone())],
            (Condition::Within(set), _) => self.members(&subject.var, set, None)?,
            (Condition::Related(relation, set), _) => {
                let other = self.subject(&set.class, &set.figures)?;
                let mut atoms = vec![self.related(subject, relation, &other.var)?];
                atoms.extend(self.members(&other.var, set, None)?);
                atoms
            }
        };
        Some(if truth { holds } else { vec![Atom::Not(subject.var.clone(), at_least_one(holds, subject))] })
    }

    pub(super) fn related(&mut self, subject: &Subject, name: &RelationName, to: &Var) -> Option<Atom> {
        let (class, relation) = (&subject.class.name, subject.class.relation(name)?);
        self.uses
            .relations
            .extend([(class.clone(), name.clone()), (relation.target()?.clone(), relation.inverse.clone())]);
        Some(Atom::Related(subject.var.clone(), class.clone(), relation.clone(), to.clone()))
    }

    fn filter(&mut self, subject: &Subject<'a>, filter: &Filter, truth: bool) -> Option<Vec<Atom>> {
        self.uses.filters.push((subject.class.name.clone(), filter.clone()));
        self.uses.fields.push((subject.class.name.clone(), filter.field.clone()));
        let (operator, truth) = match filter.operator {
            Operator::NotEquals => (Operator::Equals, !truth),
            Operator::NotIn => (Operator::In, !truth),
            other => (other, truth),
        };
        let not = |atoms| Atom::Not(subject.var.clone(), atoms);
        let is_about_presence = operator == Operator::Equals && filter.value == Value::Null;
        Some(match (is_about_presence, truth) {
            (true, true) => vec![not(self.present(subject, filter)?)],
            (true, false) => self.present(subject, filter)?,
            (false, true) => self.test(subject, filter, operator)?,
            (false, false) => {
                let mut atoms = self.present(subject, filter)?;
                atoms.push(not(self.test(subject, filter, operator)?));
                atoms
            }
        })
    }

    fn present(&mut self, subject: &Subject<'a>, Filter { field, .. }: &Filter) -> Option<Vec<Atom>> {
        match subject.formula(field) {
            None => Some(vec![subject.has(field, Operand::Anything)]),
            Some(_) => self.value(subject, field).map(|(binding, _)| binding),
        }
    }

    fn test(&mut self, subject: &Subject<'a>, filter: &Filter, operator: Operator) -> Option<Vec<Atom>> {
        let (operator, value) = match subject.class.field(&filter.field) {
            Some(field) if field.kind == FieldKind::List && operator == Operator::Contains => {
                (Operator::Equals, filter.value.clone())
            }
            Some(field) if !field.ranking.is_empty() && operator.direction().is_some() => {
                (Operator::In, ranked_within(field, operator, &filter.value))
            }
            _ => (operator, filter.value.clone()),
        };
        if operator == Operator::Equals && subject.formula(&filter.field).is_none() {
            return Some(vec![subject.has(&filter.field, Operand::Value(value))]);
        }
        let (mut atoms, var) = self.value(subject, &filter.field)?;
        atoms.push(Atom::Test(var, operator, value));
        Some(atoms)
    }
}

/// Neither a branch nor a negation may be empty.
fn at_least_one(atoms: Vec<Atom>, subject: &Subject) -> Vec<Atom> {
    if atoms.is_empty() { vec![subject.is()] } else { atoms }
}

/// The words of a natural order that meet a bound.
fn ranked_within(field: &Field, operator: Operator, bound: &Value) -> Value {
    let passes = |order: Ordering| match operator {
        Operator::LessThan => order.is_lt(),
        Operator::LessThanOrEqual => order.is_le(),
        Operator::GreaterThan => order.is_gt(),
        _ => order.is_ge(),
    };
    Value::List(field.ranking.iter().filter(|word| field.order(word, bound).is_some_and(passes)).cloned().collect())
}
