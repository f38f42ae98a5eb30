//! The indexed evaluator against a row-by-row reading of the query type's documentation.

mod databases;
mod formulas;
mod naive;
mod naive_figures;
mod queries;
mod scripts;
mod tables;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use segue_adapters::{MemoryIndexer, MemoryRecords};
use segue_core::{
    Answer, Condition, Definition, Direction, FieldKind, Formula, Measure, Operator, Order, Page, Projection, Query,
    Statistic, Value,
};
use segue_ports::RecordIndexer;

use queries::Grammar;
use tables::{column, table};

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn agrees_with_a_naive_evaluator(tables in tables::related(600), queries in prop::collection::vec(queries::any(Grammar::Columns), 24)) {
        let records = MemoryRecords::new(tables.clone());
        for query in &queries {
            prop_assert_eq!(records.answer(query).unwrap(), naive::answer(&tables, query), "{:?}", query);
        }
    }

    #[test]
    fn figures_agree_with_a_naive_evaluator(
        tables in formulas::tables_with_figures(),
        queries in prop::collection::vec(queries::any(Grammar::Figures), 24),
    ) {
        let records = MemoryRecords::new(tables.clone());
        for query in &queries {
            let (found, expected) = (records.answer(query).unwrap(), naive::answer(&tables, query));
            prop_assert_eq!(rounded(found), rounded(expected), "{:?}", query);
        }
    }
}

/// The two evaluators add fractions up in different orders.
fn rounded(answer: Answer) -> Answer {
    let round = |value: Value| value.as_number().map_or(value, |number| Value::Number((number * 1048576.0).round()));
    match answer {
        Answer::Value(value) => Answer::Value(round(value)),
        Answer::Groups(groups) => Answer::Groups(groups.into_iter().map(|(by, value)| (by, round(value))).collect()),
        records => records,
    }
}

fn numbers(cells: impl IntoIterator<Item = f64>) -> MemoryRecords {
    let cells = cells.into_iter().map(Value::Number).collect();
    MemoryRecords::new(vec![table("things", vec![column("n", FieldKind::Number, cells)])])
}

fn things() -> Query {
    Query::all("things".into())
}

fn figure(records: &MemoryRecords, statistic: Statistic) -> Value {
    match records.answer(&things().project(Projection::Measure(Measure::Of(statistic, "n".into())))).unwrap() {
        Answer::Value(value) => value,
        other => panic!("not a value: {other:?}"),
    }
}

fn ids(answer: Answer) -> Vec<String> {
    let Answer::Records(records) = answer else { panic!("not records: {answer:?}") };
    records.items.iter().map(|record| record.entity.id.to_string()).collect()
}

#[test]
fn quartiles_interpolate() {
    let records = numbers([40.0, 10.0, 30.0, 20.0]);
    let quartiles = [Statistic::LowerQuartile, Statistic::Median, Statistic::UpperQuartile];
    assert_eq!(quartiles.map(|quartile| figure(&records, quartile)), [17.5, 25.0, 32.5].map(Value::Number));
}

#[test]
fn figures_stay_finite() {
    assert_eq!(figure(&numbers([f64::MAX, f64::MAX]), Statistic::Sum), Value::Null);
    assert_eq!(figure(&numbers([f64::MIN, f64::MAX]), Statistic::Median), Value::Number(0.0));
}

#[test]
fn a_deep_page_keeps_ties_in_source_order() {
    let records = numbers((0..3000).map(|row| f64::from(row % 3)));
    let order = Some(Order { field: "n".into(), direction: Direction::Descending });
    let query = Query { order, projection: Projection::Records(Page { offset: 1998, size: 4 }), ..things() };
    assert_eq!(ids(records.answer(&query).unwrap()), ["2996", "2999", "1", "4"]);
}

#[test]
fn the_largest_page_and_limit_do_not_overflow() {
    let order = Some(Order { field: "n".into(), direction: Direction::Ascending });
    let page = |offset| Projection::Records(Page { offset, size: usize::MAX });
    let query = Query { order, limit: Some(usize::MAX), ..things() };
    let records = numbers([2.0, 1.0]);
    assert_eq!(ids(records.answer(&query.project(page(0))).unwrap()), ["2", "1"]);
    assert!(ids(records.answer(&query.project(page(usize::MAX))).unwrap()).is_empty());
}

#[test]
fn unknown_names_are_errors() {
    let error = |query: Query| numbers([1.0]).answer(&query).unwrap_err().to_string();
    let by_weight = Condition::filter(&"weight".into(), Operator::Equals, Value::Null);
    assert_eq!(error(Query::all("ships".into())), "the data has no table named \"ships\"");
    assert_eq!(error(things().and(by_weight)), "the data has no field named \"weight\"");
    let related = Condition::Related("owner".into(), Box::new(things()));
    assert_eq!(error(things().and(related)), "the data has no relation named \"owner\"");
    let formula = Formula::Lookup { path: vec![vec!["maker".into()]], field: "n".into() };
    let figures = vec![Definition { name: "weight".into(), formula }];
    let weighed = Query { figures, ..things() }.project(Projection::Group("weight".into(), Measure::Count));
    assert_eq!(error(weighed), "the data has no relation named \"maker\"");
}

#[tokio::test]
async fn the_indexer_makes_rows_queryable() {
    let names = column("name", FieldKind::Text, vec![Value::text("Ash"), Value::text("Birch")]);
    let source = MemoryIndexer.index(vec![table("things", vec![names])]);
    let query = things().and(Condition::filter(&"name".into(), Operator::Contains, Value::text("IRC")));
    assert_eq!(ids(source.run(&query).await.unwrap()), ["2"]);
}
