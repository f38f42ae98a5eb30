//! Random queries over the random tables.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::{collection::vec, option};
use segue_core::{
    Condition, Direction, FieldName, Measure, Operator, Order, Page, Projection, Query, RecordId, Statistic, Value,
};

use super::formulas::{self, FIGURES};
use super::tables::{ACROSS, FIELDS, WITHIN, day, flag, moment, number, size, word};

/// What a query may use. Each adds to the one before.
#[derive(Clone, Copy, PartialEq)]
pub enum Grammar {
    Columns,
    /// Relations from a class to itself.
    Graph,
    Figures,
}

pub fn any(grammar: Grammar) -> impl Strategy<Value = Query> {
    let set = prop_oneof![3 => set("items", grammar, 2), 1 => set("owners", grammar, 2)];
    (set, projection(grammar)).prop_map(|(set, projection)| set.project(projection))
}

pub fn other(class: &str) -> &'static str {
    if class == "items" { "owners" } else { "items" }
}

pub fn set(class: &'static str, grammar: Grammar, depth: u32) -> BoxedStrategy<Query> {
    let direction = select(&[Direction::Ascending, Direction::Descending]);
    let order = (field(grammar), direction).prop_map(|(field, direction)| Order { field, direction });
    let figures = if grammar == Grammar::Figures { formulas::of_query(class, depth) } else { Just(Vec::new()).boxed() };
    (vec(condition(class, grammar, depth), 0..3), option::of(order), option::weighted(0.25, 0..40_usize), figures)
        .prop_map(move |(conditions, order, limit, figures)| Query {
            conditions,
            order,
            limit,
            figures,
            ..Query::all(class.into())
        })
        .boxed()
}

fn condition(class: &'static str, grammar: Grammar, depth: u32) -> BoxedStrategy<Condition> {
    let id = prop_oneof![9 => (0..15_u8).prop_map(|id| id.to_string()), 1 => select(&["01", "+2", "x", ""]).prop_map(String::from)];
    let ids = vec(id.prop_map(|id| RecordId::from(id.as_str())), 0..6).prop_map(Condition::Ids);
    let Some(depth) = depth.checked_sub(1) else { return prop_oneof![9 => filter(grammar), 1 => ids].boxed() };
    let inner = condition(class, grammar, depth);
    let across = (select(&ACROSS), set(other(class), grammar, depth)).boxed();
    let related = match grammar {
        Grammar::Columns => across,
        _ => prop_oneof![across, (select(&WITHIN), set(class, grammar, depth))].boxed(),
    };
    prop_oneof![
        6 => inner.clone(),
        3 => inner.clone().prop_map(|inner| Condition::Not(Box::new(inner))),
        2 => vec(inner.clone(), 0..4).prop_map(Condition::Any),
        1 => vec(inner, 0..3).prop_map(Condition::All),
        1 => set(class, grammar, depth).prop_map(|set| Condition::Within(Box::new(set))),
        2 => related.prop_map(|(name, set)| Condition::Related(name.into(), Box::new(set))),
    ]
    .boxed()
}

fn filter(grammar: Grammar) -> impl Strategy<Value = Condition> {
    use Operator::*;
    let text =
        prop_oneof![word(), select(&["ASH", "élan", "r", "h g", "hb", "", "zebra"]).prop_map(Value::text)].boxed();
    let fitting = [number(), number(), text.clone(), size(), text.clone(), flag(), day(), moment()];
    let small = select(&[0.0, 0.5, 1.0, 2.0, 2024.0]).prop_map(Value::Number);
    let any_figure =
        prop_oneof![4 => small, 2 => number(), 2 => text, 1 => size(), 1 => day(), 1 => Just(Value::text("2024-02"))]
            .boxed();
    let stray = prop_oneof![Just(Value::Null), Just(Value::Number(2.5)), word(), flag()].boxed();
    field(grammar).prop_flat_map(move |field| {
        let fitting = FIELDS.iter().position(|name| *name == field.as_str()).map_or(&any_figure, |at| &fitting[at]);
        let value = prop_oneof![8 => fitting.clone(), 1 => stray.clone()];
        let single = select(&[Equals, NotEquals, LessThan, LessThanOrEqual, GreaterThan, GreaterThanOrEqual, Contains]);
        let several = prop_oneof![9 => vec(value.clone(), 0..4).prop_map(Value::List), 1 => value.clone()];
        prop_oneof![3 => (single, value), 1 => (select(&[In, NotIn]), several)]
            .prop_map(move |(operator, value)| Condition::filter(&field, operator, value))
    })
}

pub fn measure(grammar: Grammar) -> BoxedStrategy<Measure> {
    use Statistic::*;
    let statistic = select(&[Sum, Average, Minimum, Maximum, LowerQuartile, Median, UpperQuartile, Distinct]);
    let of_field = (statistic, field(grammar)).prop_map(|(statistic, field)| Measure::Of(statistic, field));
    prop_oneof![1 => Just(Measure::Count), 4 => of_field].boxed()
}

fn projection(grammar: Grammar) -> impl Strategy<Value = Projection> {
    let measure = measure(grammar);
    let offset = prop_oneof![3 => Just(0), 2 => 0..40_usize, 1 => 0..600_usize];
    prop_oneof![
        (offset, 0..50_usize).prop_map(|(offset, size)| Projection::Records(Page { offset, size })),
        measure.clone().prop_map(Projection::Measure),
        (field(grammar), measure).prop_map(|(field, measure)| Projection::Group(field, measure)),
    ]
}

fn field(grammar: Grammar) -> impl Strategy<Value = FieldName> {
    let figures = if grammar == Grammar::Figures { FIGURES.repeat(3) } else { Vec::new() };
    select([&FIELDS[..], &figures].concat()).prop_map(FieldName::from)
}
