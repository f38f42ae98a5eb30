//! The same random queries in memory, in SQLite and in PostgreSQL.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use segue_adapters::MemoryRecords;
use segue_core::profile::Profile;
use segue_core::{Answer, Column, Condition, Operator, Query, Records, Table, Value, infer};
use segue_sql::{Location, Sample};
use segue_testbed::Postgres;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions};
use tempfile::TempDir;

use super::queries::{self, Grammar};
use super::scripts::{Style, script};
use super::{formulas, rounded, tables};

/// More rows than are read whole.
const LARGE: usize = 26_000;

enum Host {
    Sqlite(TempDir),
    Postgres(Postgres),
}

struct Case {
    tables: Vec<Table>,
    visible: Vec<Query>,
    queries: Vec<Query>,
}

impl Host {
    async fn load(&self, script: String) -> Location {
        match self {
            Self::Sqlite(folder) => {
                let path = folder.path().join("random.db");
                let options = SqliteConnectOptions::new().filename(&path).create_if_missing(true);
                let mut connection = options.pragma("synchronous", "OFF").connect().await.unwrap();
                sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut connection).await.unwrap();
                Location::Sqlite(path)
            }
            Self::Postgres(server) => {
                server.execute(&server.url(), &(script + "ANALYZE items, owners, links"));
                Location::Postgres(server.url())
            }
        }
    }

    async fn check(&self, Case { tables, visible, queries }: Case, style: Style) {
        let location = self.load(script(&tables, style)).await;
        let mut sample = Sample::take(&location, &Profile::default(), Duration::from_secs(120)).await.unwrap();
        let mut sampled = as_sampled(&tables, &sample);
        let database = sample.bind(&mut sampled, &[]).await.unwrap().expect("every column can be read");
        let view = database.view(&sampled, &visible).await.unwrap();

        let mut restricted = MemoryRecords::new(tables.clone()).restricted(&visible).unwrap();
        assert_eq!(view.rows, restricted.iter().map(|table| table.rows).collect::<Vec<_>>());
        for (found, expected) in view.tables.iter().zip(&restricted).filter(|(_, table)| table.rows < LARGE / 2) {
            let values = |table: &Table| table.columns.iter().map(|it| it.values.clone()).collect::<Vec<_>>();
            assert_eq!(values(found), values(expected), "the vocabulary of {visible:?}");
        }
        // A view's queries keep the whole data's rankings.
        restricted.iter_mut().zip(&tables).for_each(|(own, whole)| own.class = whole.class.clone());
        let memory = MemoryRecords::new(restricted);
        for query in &queries {
            let found = view.records.run(query).await.unwrap_or_else(|error| panic!("{error}: {query:?}"));
            assert_eq!(near(found), near(memory.answer(query).unwrap()), "{style:?} {query:?} within {visible:?}");
        }
    }

    async fn check_all(&self, typed: Style) {
        let mut runner = TestRunner::deterministic();
        let cases = std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap());
        for style in [typed, Style::AllText].into_iter().cycle().take(cases) {
            self.check(case(&mut runner, tables::related(200), Grammar::Graph), style).await;
            self.check(case(&mut runner, formulas::tables_with_figures(), Grammar::Figures), style).await;
            self.check(restricted_case(&mut runner), style).await;
        }
        let mut large =
            case(&mut runner, tables::related(200).prop_filter("some", |it| it[0].rows > 20), Grammar::Columns);
        large.tables[0] = repeated(&large.tables[0], LARGE);
        self.check(large, typed).await;
    }
}

#[tokio::test]
async fn sqlite_agrees_with_memory() {
    Host::Sqlite(TempDir::new().unwrap()).check_all(Style::Loose).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_agrees_with_memory() {
    Host::Postgres(Postgres::start()).check_all(Style::Typed).await;
}

fn draw<T>(runner: &mut TestRunner, strategy: impl Strategy<Value = T>) -> T {
    strategy.new_tree(runner).unwrap().current()
}

/// A database breaks ties by the key, and memory by the row, so here the ids count up.
fn case(runner: &mut TestRunner, tables: impl Strategy<Value = Vec<Table>>, grammar: Grammar) -> Case {
    let mut tables = draw(runner, tables);
    tables[..2].iter_mut().for_each(|table| table.columns[0].codes.reverse());
    Case { tables, visible: Vec::new(), queries: draw(runner, vec(queries::any(grammar), 32)) }
}

fn restricted_case(runner: &mut TestRunner) -> Case {
    let mut case = case(runner, formulas::tables_with_figures(), Grammar::Figures);
    // Row numbers would close up in memory.
    case.tables[1].class.key = Some(0);
    let memory = MemoryRecords::new(case.tables.clone());
    for class in ["items", "owners"] {
        let rules = draw(runner, vec(queries::set(class, Grammar::Graph, 1), 40));
        let hides_some = |rule: &Query| [true, false].iter().all(|seen| memory.members(rule).unwrap().contains(seen));
        case.visible.extend(rules.into_iter().map(|rule| Query { limit: None, order: None, ..rule }).find(hides_some));
    }
    let low = Condition::filter(&"item".into(), Operator::LessThan, Value::Number(12.0));
    case.visible.push(Query::all("links".into()).and(low));
    case
}

/// Its rows again and again, under new ids.
fn repeated(table: &Table, rows: usize) -> Table {
    let mut large = picked(table, &(0..rows).map(|row| row % table.rows).collect::<Vec<_>>());
    large.columns[0] =
        Column { values: (0..rows).map(|id| Value::Number(id as f64)).collect(), codes: (0..rows as u32).collect() };
    large
}

/// The tables stand in for what inference would give, so they must have just the rows of the sample.
fn as_sampled(tables: &[Table], sample: &Sample) -> Vec<Table> {
    let raw = sample.raw_tables().into_iter().find(|raw| raw.name() == "items").unwrap();
    let drawn = infer(raw);
    let ids: Vec<usize> =
        (0..drawn.rows).map(|row| drawn.columns[0].get(row).to_string().parse().unwrap_or(row)).collect();
    [picked(&tables[0], &ids)].into_iter().chain(tables[1..].iter().cloned()).collect()
}

fn picked(table: &Table, rows: &[usize]) -> Table {
    let pick =
        |column: &Column| Column { codes: rows.iter().map(|&row| column.codes[row]).collect(), ..column.clone() };
    Table { columns: table.columns.iter().map(pick).collect(), rows: rows.len(), ..table.clone() }
}

/// A figure that is shown with a record may also be added up in another order.
fn near(answer: Answer) -> Answer {
    let Answer::Records(Records { total, mut items }) = answer else { return rounded(answer) };
    for (_, value) in items.iter_mut().flat_map(|item| &mut item.fields) {
        if let Value::Number(number) = value {
            *number = (*number * 1048576.0).round();
        }
    }
    Answer::Records(Records { total, items })
}
