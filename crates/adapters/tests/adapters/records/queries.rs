//! Random queries over the random tables.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::{collection::vec, option};
use segue_core::{
    Condition, Direction, FieldName, Measure, Operator, Order, Page, Projection, Query, RecordId, Statistic, Value,
};

use super::tables::{FIELDS, day, flag, number, size, word};

pub fn any() -> impl Strategy<Value = Query> {
    let set = prop_oneof![3 => set("items", "owners", 2), 1 => set("owners", "items", 2)];
    (set, projection()).prop_map(|(set, projection)| set.project(projection))
}

fn set(class: &'static str, other: &'static str, depth: u32) -> BoxedStrategy<Query> {
    let direction = select(&[Direction::Ascending, Direction::Descending]);
    let order = (field(), direction).prop_map(|(field, direction)| Order { field, direction });
    (vec(condition(class, other, depth), 0..3), option::of(order), option::weighted(0.25, 0..40_usize))
        .prop_map(move |(conditions, order, limit)| Query { conditions, order, limit, ..Query::all(class.into()) })
        .boxed()
}

fn condition(class: &'static str, other: &'static str, depth: u32) -> BoxedStrategy<Condition> {
    let id = prop_oneof![9 => (0..15_u8).prop_map(|id| id.to_string()), 1 => select(&["01", "+2", "x", ""]).prop_map(String::from)];
    let ids = vec(id.prop_map(|id| RecordId::from(id.as_str())), 0..6).prop_map(Condition::Ids);
    let Some(depth) = depth.checked_sub(1) else { return prop_oneof![9 => filter(), 1 => ids].boxed() };
    let inner = condition(class, other, depth);
    let related = (select(&["keyed", "tagged", "linked"]), set(other, class, depth));
    prop_oneof![
        6 => inner.clone(),
        3 => inner.clone().prop_map(|inner| Condition::Not(Box::new(inner))),
        2 => vec(inner.clone(), 0..4).prop_map(Condition::Any),
        1 => vec(inner, 0..3).prop_map(Condition::All),
        1 => set(class, other, depth).prop_map(|set| Condition::Within(Box::new(set))),
        2 => related.prop_map(|(name, set)| Condition::Related(name.into(), Box::new(set))),
    ]
    .boxed()
}

fn filter() -> impl Strategy<Value = Condition> {
    use Operator::*;
    let text =
        prop_oneof![word(), select(&["ASH", "élan", "r", "h g", "hb", "", "zebra"]).prop_map(Value::text)].boxed();
    let fitting = [number(), number(), text.clone(), size(), text, flag(), day()];
    let stray = prop_oneof![Just(Value::Null), Just(Value::Number(2.5)), word(), flag()].boxed();
    (0..FIELDS.len()).prop_flat_map(move |at| {
        let value = prop_oneof![8 => fitting[at].clone(), 1 => stray.clone()];
        let single = select(&[Equals, NotEquals, LessThan, LessThanOrEqual, GreaterThan, GreaterThanOrEqual, Contains]);
        let several = prop_oneof![9 => vec(value.clone(), 0..4).prop_map(Value::List), 1 => value.clone()];
        prop_oneof![3 => (single, value), 1 => (select(&[In, NotIn]), several)]
            .prop_map(move |(operator, value)| Condition::filter(&FIELDS[at].into(), operator, value))
    })
}

fn projection() -> impl Strategy<Value = Projection> {
    use Statistic::*;
    let statistic = select(&[Sum, Average, Minimum, Maximum, LowerQuartile, Median, UpperQuartile, Distinct]);
    let of_field = (statistic, field()).prop_map(|(statistic, field)| Measure::Of(statistic, field));
    let measure = prop_oneof![1 => Just(Measure::Count), 4 => of_field].boxed();
    let offset = prop_oneof![3 => Just(0), 2 => 0..40_usize, 1 => 0..600_usize];
    prop_oneof![
        (offset, 0..50_usize).prop_map(|(offset, size)| Projection::Records(Page { offset, size })),
        measure.clone().prop_map(Projection::Measure),
        (field(), measure).prop_map(|(field, measure)| Projection::Group(field, measure)),
    ]
}

fn field() -> impl Strategy<Value = FieldName> {
    select(&FIELDS).prop_map(FieldName::from)
}
