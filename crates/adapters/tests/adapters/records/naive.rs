//! The query type, run one row at a time with no index. `None` is the third truth value.

use std::cmp::Ordering;

use segue_core::{
    Answer, ClassName, Condition, Direction, Field, FieldKind, FieldName, Filter, Join, Measure, Operator, Projection,
    Query, Records, Statistic, Table, Value, fold,
};

use super::naive_figures::{shown, widened};

type Truth = Option<bool>;

pub fn answer(tables: &[Table], query: &Query) -> Answer {
    let (table, rows) = (&widened(tables, query), set(tables, query));
    let plain = named(tables, &query.class);
    match &query.projection {
        Projection::Records(page) => {
            let record = |row| {
                let mut record = plain.record(row);
                let figures =
                    shown(plain, query).into_iter().map(|name| (name.clone(), cell(table, &name, row).clone()));
                record.fields.extend(figures);
                record
            };
            let items = rows.iter().skip(page.offset).take(page.size).map(|&row| record(row)).collect();
            Answer::Records(Records { total: rows.len(), items })
        }
        Projection::Measure(measure) => Answer::Value(figure(table, &rows, measure)),
        Projection::Group(field, measure) => {
            let group = |value: Value| {
                let holds = |row: &usize| cell(table, field, *row).items().contains(&value);
                let figure = figure(table, &rows.iter().copied().filter(holds).collect::<Vec<_>>(), measure);
                (value, figure)
            };
            Answer::Groups(distinct(table, field, &rows).into_iter().map(group).collect())
        }
    }
}

pub fn set(tables: &[Table], query: &Query) -> Vec<usize> {
    let table = &widened(tables, query);
    let truths = truths(tables, table, &Condition::All(query.conditions.clone()));
    let mut rows: Vec<_> = (0..table.rows).filter(|&row| truths[row] == Some(true)).collect();
    if let Some(order) = &query.order {
        let field = table.class.field(&order.field).unwrap();
        let key = |row: &usize| sort_key(field, cell(table, &order.field, *row));
        rows.sort_by(|a, b| match (key(a), key(b)) {
            (Some(a), Some(b)) if order.direction == Direction::Ascending => a.compare(&b).unwrap(),
            (Some(a), Some(b)) => b.compare(&a).unwrap(),
            (a, b) => a.is_none().cmp(&b.is_none()),
        });
    }
    rows.truncate(query.limit.unwrap_or(usize::MAX));
    rows
}

fn truths(tables: &[Table], table: &Table, condition: &Condition) -> Vec<Truth> {
    let each_row = |truth: &dyn Fn(usize) -> Truth| (0..table.rows).map(truth).collect();
    let of_parts = |parts: &[Condition]| parts.iter().map(|part| truths(tables, table, part)).collect::<Vec<_>>();
    match condition {
        Condition::Filter(Filter { field, operator, value }) => {
            each_row(&|row| holds(table.class.field(field).unwrap(), cell(table, field, row), *operator, value))
        }
        Condition::Not(inner) => truths(tables, table, inner).into_iter().map(not).collect(),
        Condition::Any(parts) => {
            let parts = of_parts(parts);
            each_row(&|row| any(parts.iter().map(|part| part[row])))
        }
        Condition::All(parts) => {
            let parts = of_parts(parts);
            each_row(&|row| not(any(parts.iter().map(|part| not(part[row])))))
        }
        Condition::Ids(ids) => each_row(&|row| Some(ids.contains(&table.id(row)))),
        Condition::Within(query) => {
            let set = set(tables, query);
            each_row(&|row| Some(set.contains(&row)))
        }
        Condition::Related(relation, query) => {
            let (joins, set) = (&table.class.relation(relation).unwrap().joins, set(tables, query));
            each_row(&|row| Some(leads(tables, table, row, joins).iter().any(|to| set.contains(to))))
        }
    }
}

fn holds(field: &Field, cell: &Value, operator: Operator, value: &Value) -> Truth {
    let bounded = |test: fn(Ordering) -> bool| {
        let bound = sort_key(field, value)?;
        any(cell.items().iter().map(|item| sort_key(field, item)?.compare(&bound).map(test)))
    };
    match (operator, value) {
        (Operator::NotEquals, _) => not(holds(field, cell, Operator::Equals, value)),
        (Operator::NotIn, _) => not(holds(field, cell, Operator::In, value)),
        (Operator::Equals, Value::Null) => Some(*cell == Value::Null),
        _ if *cell == Value::Null => None,
        (Operator::In, Value::List(values)) => any(values.iter().map(|value| has(cell, value))),
        (Operator::In, _) => None,
        (Operator::Contains, _) if field.kind != FieldKind::List => {
            Some(fold(cell.as_text()?).contains(&fold(value.as_text()?)))
        }
        (Operator::Equals | Operator::Contains, _) => has(cell, value),
        (Operator::LessThan, _) => bounded(Ordering::is_lt),
        (Operator::LessThanOrEqual, _) => bounded(Ordering::is_le),
        (Operator::GreaterThan, _) => bounded(Ordering::is_gt),
        (Operator::GreaterThanOrEqual, _) => bounded(Ordering::is_ge),
    }
}

pub fn leads(tables: &[Table], table: &Table, row: usize, joins: &[Join]) -> Vec<usize> {
    let Some((join, rest)) = joins.split_first() else { return vec![row] };
    let (from, next) = (cell(table, &join.from, row), named(tables, &join.class));
    let joined = |to: &usize| cell(next, &join.to, *to).items().iter().any(|key| has(from, key) == Some(true));
    (0..next.rows).filter(joined).flat_map(|to| leads(tables, next, to, rest)).collect()
}

pub fn figure(table: &Table, rows: &[usize], measure: &Measure) -> Value {
    let Measure::Of(statistic, name) = measure else { return Value::Number(rows.len() as f64) };
    let field = table.class.field(name).unwrap();
    let mut cells: Vec<_> = rows.iter().map(|&row| cell(table, name, row)).collect();
    cells.retain(|cell| sort_key(field, cell).is_some());
    cells.sort_by(|a, b| sort_key(field, a).unwrap().compare(&sort_key(field, b).unwrap()).unwrap());
    let sum: Option<f64> = cells.iter().map(|cell| cell.as_number()).sum();
    let at = |share: f64| {
        let position = share * (cells.len() - 1) as f64;
        match (cells[position.floor() as usize], cells[position.ceil() as usize]) {
            (Value::Number(low), Value::Number(high)) => Value::Number(low + (high - low) * position.fract()),
            (low, _) => low.clone(),
        }
    };
    match statistic {
        Statistic::Distinct => Value::Number(distinct(table, name, rows).len() as f64),
        _ if cells.is_empty() => Value::Null,
        Statistic::Sum => sum.map_or(Value::Null, Value::Number),
        Statistic::Average => sum.map_or(Value::Null, |sum| Value::Number(sum / cells.len() as f64)),
        Statistic::Minimum => at(0.0),
        Statistic::LowerQuartile => at(0.25),
        Statistic::Median => at(0.5),
        Statistic::UpperQuartile => at(0.75),
        Statistic::Maximum => at(1.0),
    }
}

pub fn distinct(table: &Table, field: &FieldName, rows: &[usize]) -> Vec<Value> {
    let mut values: Vec<_> = rows.iter().flat_map(|&row| cell(table, field, row).items()).cloned().collect();
    values.sort_by(|a, b| a.compare(b).unwrap());
    values.dedup();
    values
}

fn sort_key(field: &Field, value: &Value) -> Option<Value> {
    if field.ranking.is_empty() {
        return Some(value.clone()).filter(|value| *value != Value::Null);
    }
    field.ranking.iter().position(|ranked| ranked.same_as(value)).map(|rank| Value::Number(rank as f64))
}

pub fn has(cell: &Value, value: &Value) -> Truth {
    any(cell.items().iter().map(|item| item.compare(value).map(Ordering::is_eq)))
}

fn any(truths: impl Iterator<Item = Truth>) -> Truth {
    let truths: Vec<_> = truths.collect();
    if truths.contains(&Some(true)) { Some(true) } else { (!truths.contains(&None)).then_some(false) }
}

fn not(truth: Truth) -> Truth {
    truth.map(|truth| !truth)
}

pub fn cell<'a>(table: &'a Table, field: &FieldName, row: usize) -> &'a Value {
    table.columns[table.class.column(field).unwrap()].get(row)
}

pub fn named<'a>(tables: &'a [Table], name: &ClassName) -> &'a Table {
    tables.iter().find(|table| table.class.name == *name).unwrap()
}
