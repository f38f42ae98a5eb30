//! Random figures, for a class or for one query.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use segue_core::{Aspect, Definition, Field, FieldKind, FieldName, Formula, Path, Table, Value};

use super::queries::{Grammar, measure, other, set};
use super::tables::{self, ACROSS, FIELDS, WITHIN, day, flag, number, word};

/// Every class has the first three, and every query the last. A query may also hide those of its class.
pub const FIGURES: [&str; 4] = ["first", "second", "gathered", "own"];

/// Small tables, since the naive evaluator scans one for each step from each row.
pub fn tables_with_figures() -> impl Strategy<Value = Vec<Table>> {
    (tables::related(24), of_class("items"), of_class("owners")).prop_map(|(mut tables, items, owners)| {
        (tables[0].class.figures, tables[1].class.figures) = (items, owners);
        tables
    })
}

fn of_class(class: &'static str) -> impl Strategy<Value = Vec<Field>> {
    let figure = |name, kind, formula| Field { formula: Some(formula), ..tables::column(name, kind, Vec::new()).0 };
    let any = formula(class, Grammar::Graph, 0);
    (any.clone(), any, lookup(class)).prop_map(move |(first, second, gathered)| {
        vec![
            figure("first", FieldKind::Number, first),
            figure("second", FieldKind::Number, second),
            figure("gathered", FieldKind::List, gathered),
        ]
    })
}

pub fn of_query(class: &'static str, depth: u32) -> BoxedStrategy<Vec<Definition>> {
    let define = |name: &str, formula| Definition { name: name.into(), formula };
    let any = formula(class, if depth > 0 { Grammar::Figures } else { Grammar::Graph }, depth.saturating_sub(1));
    let hiding = prop_oneof![
        4 => Just(None),
        1 => any.clone().prop_map(move |formula| Some(define("first", formula))),
        1 => lookup(class).prop_map(move |formula| Some(define("gathered", formula))),
    ];
    (any, hiding).prop_map(move |(own, hiding)| hiding.into_iter().chain([define("own", own)]).collect()).boxed()
}

fn formula(class: &'static str, grammar: Grammar, depth: u32) -> BoxedStrategy<Formula> {
    let over = path(class).prop_flat_map(move |(path, end)| {
        (set(end, grammar, depth), measure(Grammar::Columns)).prop_map(move |(query, measure)| Formula::Over {
            path: path.clone(),
            query: Box::new(query),
            measure,
        })
    });
    let numeric = || prop_oneof![4 => among(&["id", "number"]), 1 => among(&FIELDS)];
    let dated = || prop_oneof![4 => among(&["day", "moment"]), 1 => among(&FIELDS)];
    prop_oneof![
        6 => over,
        3 => lookup(class),
        1 => among(&["tags", "word"]).prop_map(Formula::Length),
        1 => (numeric(), numeric()).prop_map(|(a, b)| Formula::Ratio(a, b)),
        1 => (numeric(), numeric()).prop_map(|(a, b)| Formula::Difference(a, b)),
        1 => (dated(), dated()).prop_map(|(a, b)| Formula::Difference(a, b)),
        1 => dated().prop_map(Formula::Year),
        1 => dated().prop_map(Formula::Month),
        2 => vec(aspect(), 0..4).prop_map(Formula::Distance),
    ]
    .boxed()
}

fn lookup(class: &'static str) -> impl Strategy<Value = Formula> {
    (path(class), among(&FIELDS)).prop_map(|((path, _), field)| Formula::Lookup { path, field })
}

/// With the class where it ends.
fn path(class: &'static str) -> impl Strategy<Value = (Path, &'static str)> {
    let step = prop_oneof![subsequence(ACROSS.to_vec(), 1..=3), subsequence(WITHIN.to_vec(), 1..=2)];
    vec(step, 0..4).prop_map(move |steps| {
        let end = steps.iter().fold(class, |at, step| if ACROSS.contains(&step[0]) { other(at) } else { at });
        (steps.iter().map(|step| step.iter().map(|&name| name.into()).collect()).collect(), end)
    })
}

fn aspect() -> impl Strategy<Value = Aspect> {
    let about = prop_oneof![
        (Just("number"), number()),
        (Just("word"), word()),
        (Just("tags"), vec(word(), 0..4).prop_map(Value::List)),
        (Just("flag"), flag()),
        (Just("day"), day()),
        (select(&FIELDS), prop_oneof![Just(Value::Null), number(), word()]),
    ];
    (about, select(&[0.0, 1.0, 8.0])).prop_map(|((field, value), scale)| Aspect { field: field.into(), value, scale })
}

fn among(fields: &'static [&'static str]) -> impl Strategy<Value = FieldName> {
    select(fields).prop_map(FieldName::from)
}
