//! How a new filter changes the conditions that are already there. Pure functions of the query.

use std::cmp::Ordering;

use super::bind::one_of;
use crate::{Condition, Direction, Field, FieldKind, FieldName, Filter, Operator, Query, Value};

/// The conditions that one phrase gives.
#[derive(Clone, Debug)]
pub(super) struct Clause<'a> {
    /// None where it spans fields: "red or automatic".
    pub field: Option<&'a Field>,
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// The new value wins on its field.
    Replace,
    /// The new value will do as well.
    Widen,
    /// Both must hold.
    Add,
}

impl<'a> Clause<'a> {
    pub fn on(field: &'a Field, conditions: Vec<Condition>) -> Self {
        Self { field: Some(field), conditions }
    }

    pub fn negated(self) -> Self {
        Self { conditions: vec![Condition::all(self.conditions).negated()], ..self }
    }

    pub fn or(self, other: Self) -> Self {
        let field = self.field.filter(|own| other.field.is_some_and(|theirs| theirs.name == own.name));
        let either = union(field, Condition::all(self.conditions), Condition::all(other.conditions));
        Self { field, conditions: vec![either] }
    }

    pub fn is_in(&self, set: &Query) -> bool {
        self.conditions.iter().all(|condition| set.conditions.contains(condition))
    }

    /// The values that it asks for, if that is all it does.
    pub fn wanted(&self) -> Option<Vec<Value>> {
        if let [only] = &self.conditions[..] { wanted(only) } else { None }
    }
}

/// The plain comparisons on a field, those inside a period included.
pub(super) fn bounds<'q>(set: &'q Query, field: &'q FieldName) -> impl Iterator<Item = &'q Filter> {
    let filters = set.conditions.iter().flat_map(Condition::parts).filter_map(Condition::as_filter);
    filters.filter(move |filter| filter.field == *field && filter.value != Value::Null)
}

/// Takes the conditions on a field out of the set.
pub(super) fn take(set: &mut Query, field: &FieldName) -> Vec<Condition> {
    set.conditions.extract_if(.., |condition| condition.field() == Some(field)).collect()
}

pub(super) fn apply(set: &mut Query, clause: Clause, mode: Mode) {
    let Some(field) = clause.field else { return set.conditions.extend(clause.conditions) };
    let old = take(set, &field.name);
    let is_bound =
        |condition: &Condition| condition.as_filter().is_some_and(|filter| filter.operator.direction().is_some());
    let merged = match &clause.conditions[..] {
        _ if field.kind == FieldKind::Flag && mode != Mode::Widen => clause.conditions,
        [Condition::Filter(bound)] if is_bound(&clause.conditions[0]) => old
            .into_iter()
            .filter(|condition| survives(condition, bound))
            .chain([Condition::Filter(bound.clone())])
            .collect(),
        [new] if unwanted(new).is_some() => exclude(field, old, new),
        _ => {
            let new = Condition::all(clause.conditions.clone());
            let (choices, others): (Vec<_>, Vec<_>) =
                old.into_iter().partition(|condition| unwanted(condition).is_none());
            let readmitted: Vec<_> = others.iter().filter_map(|condition| readmit(field, condition, &new)).collect();
            match (mode, choices.split_last()) {
                // "Diesel is fine too" only lifts the ban on diesel.
                (Mode::Widen, None) if readmitted != others => readmitted,
                (Mode::Widen, Some((last, rest))) if !is_bound(last) => {
                    [rest, &readmitted, &[union(Some(field), last.clone(), new)]].concat()
                }
                (Mode::Add, _) => {
                    [choices.into_iter().filter(|old| *old != new).collect(), readmitted, clause.conditions].concat()
                }
                _ if field.kind == FieldKind::List => [readmitted, clause.conditions].concat(),
                _ => clause.conditions,
            }
        }
    };
    set.conditions.extend(merged);
}

/// Takes values out of the filters that name them, and says whether any did.
pub(super) fn withdraw(set: &mut Query, field: &Field, values: &[Value]) -> bool {
    let before = set.conditions.clone();
    set.conditions = before
        .iter()
        .filter_map(|condition| match (wanted(condition), unwanted(condition)) {
            _ if condition.field() != Some(&field.name) => Some(condition.clone()),
            (Some(own), _) => without(field, condition, own, values),
            (_, Some(own)) => without(field, &condition.clone().negated(), own, values).map(Condition::negated),
            _ => Some(condition.clone()),
        })
        .collect();
    set.conditions != before
}

/// A new bound replaces one in the same direction, and drops whatever contradicts it or pins the value.
fn survives(old: &Condition, new: &Filter) -> bool {
    let Some(old) = old.as_filter() else { return matches!(old, Condition::Not(_)) };
    let (floor, ceiling) = match (old.operator.direction(), new.operator.direction()) {
        (None, _) => return matches!(old.operator, Operator::NotEquals | Operator::NotIn) && old.value != Value::Null,
        (Some(Direction::Ascending), Some(Direction::Descending)) => (old, new),
        (Some(Direction::Descending), Some(Direction::Ascending)) => (new, old),
        _ => return false,
    };
    let both_inclusive =
        floor.operator == Operator::GreaterThanOrEqual && ceiling.operator == Operator::LessThanOrEqual;
    floor
        .value
        .compare(&ceiling.value)
        .is_some_and(|order| order == Ordering::Less || (order.is_eq() && both_inclusive))
}

fn exclude(field: &Field, old: Vec<Condition>, new: &Condition) -> Vec<Condition> {
    let values = unwanted(new).unwrap_or_default();
    let kept = old.iter().filter_map(|condition| match wanted(condition) {
        Some(own) => without(field, condition, own, &values),
        None => Some(condition.clone()).filter(|old| old != new),
    });
    let mut kept: Vec<_> = kept.collect();
    let is_exact =
        |condition: &Condition| condition.as_filter().is_some_and(|filter| filter.operator != Operator::Contains);
    if !is_exact(new) {
        kept.push(new.clone());
    } else if !kept.iter().any(|condition| wanted(condition).is_some() && is_exact(condition)) {
        let earlier =
            kept.extract_if(.., |condition| is_exact(condition) && unwanted(condition).is_some()).collect::<Vec<_>>();
        kept.push(
            earlier
                .into_iter()
                .rfold(new.clone(), |all, old| union(Some(field), old.negated(), all.negated()).negated()),
        );
    }
    kept
}

/// An exclusion without the values that are now asked for.
fn readmit(field: &Field, exclusion: &Condition, new: &Condition) -> Option<Condition> {
    let (own, asked) = (unwanted(exclusion)?, wanted(new).unwrap_or_default());
    without(field, &exclusion.clone().negated(), own, &asked).map(Condition::negated)
}

fn without(field: &Field, condition: &Condition, own: Vec<Value>, values: &[Value]) -> Option<Condition> {
    let left: Vec<_> = own.iter().filter(|value| !values.iter().any(|other| other.same_as(value))).cloned().collect();
    match left.len() {
        0 => None,
        all if all == own.len() => Some(condition.clone()),
        _ => Some(one_of(field, left)),
    }
}

fn union(field: Option<&Field>, old: Condition, new: Condition) -> Condition {
    let is_substring =
        |condition: &Condition| condition.as_filter().is_none_or(|filter| filter.operator == Operator::Contains);
    let can_merge = |field: &&Field| field.kind == FieldKind::List || !(is_substring(&old) || is_substring(&new));
    if let (Some(field), Some(mut values), Some(more)) = (field.filter(can_merge), wanted(&old), wanted(&new)) {
        let added: Vec<_> = more.into_iter().filter(|value| !values.iter().any(|own| own.same_as(value))).collect();
        values.extend(added);
        return one_of(field, values);
    }
    let parts = |condition| if let Condition::Any(parts) = condition { parts } else { vec![condition] };
    Condition::Any([parts(old), parts(new)].concat())
}

/// The values of a condition that only names values to have.
pub(super) fn wanted(condition: &Condition) -> Option<Vec<Value>> {
    match condition {
        Condition::Filter(Filter { value: Value::Null | Value::Bool(_), .. }) => None,
        Condition::Filter(Filter { operator: Operator::Equals | Operator::In | Operator::Contains, value, .. }) => {
            Some(value.items().to_vec())
        }
        Condition::Any(parts) if condition.field().is_some() => {
            Some(parts.iter().map(wanted).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

fn unwanted(condition: &Condition) -> Option<Vec<Value>> {
    wanted(&condition.clone().negated())
}
