//! Figures worked out one row at a time, and added to a copy of the table as ordinary columns.

use segue_core::{
    Aspect, Condition, FieldKind, FieldName, Formula, Measure, Path, Projection, Query, Statistic, Table, Value,
};

use super::naive::{cell, distinct, figure, has, leads, named, set};
use super::tables::column;

/// The query's table, with a further column for each figure that the query names.
pub fn widened(tables: &[Table], query: &Query) -> Table {
    let (plain, mut names) = (named(tables, &query.class), Vec::new());
    query.conditions.iter().for_each(|condition| name_fields(condition, &mut names));
    names.extend(query.order.iter().map(|order| &order.field));
    if let Projection::Group(field, _) = &query.projection {
        names.push(field);
    }
    if let Projection::Measure(Measure::Of(_, field)) | Projection::Group(_, Measure::Of(_, field)) = &query.projection
    {
        names.push(field);
    }
    let mut wide = plain.clone();
    for name in names {
        let Some(formula) = formula(plain, query, name).filter(|_| wide.class.column(name).is_none()) else { continue };
        let is_list = plain.class.field(name).is_some_and(|field| field.kind == FieldKind::List);
        let (cells, ranking) = cells(tables, plain, formula, is_list);
        let has_lists = cells.iter().any(|cell| matches!(cell, Value::List(_)));
        let (mut field, values) =
            column(name.as_str(), if has_lists { FieldKind::List } else { FieldKind::Text }, cells);
        field.ranking = if has_lists { Vec::new() } else { ranking };
        wide.class.fields.push(field);
        wide.columns.push(values);
    }
    wide
}

/// The figures that the query's records carry.
pub fn shown(table: &Table, query: &Query) -> Vec<FieldName> {
    let mut names: Vec<_> = query.order.iter().map(|order| order.field.clone()).collect();
    for filter in query.filters().0 {
        if !names.contains(&filter.field) {
            names.push(filter.field);
        }
    }
    names.retain(|name| !matches!(formula(table, query, name), None | Some(Formula::Distance(_))));
    names
}

fn formula<'a>(table: &'a Table, query: &'a Query, name: &FieldName) -> Option<&'a Formula> {
    let own = query.figures.iter().find(|figure| figure.name == *name).map(|figure| &figure.formula);
    own.or(table.class.field(name).and_then(|field| field.formula.as_ref()))
}

fn name_fields<'a>(condition: &'a Condition, names: &mut Vec<&'a FieldName>) {
    match condition {
        Condition::Filter(filter) => names.push(&filter.field),
        Condition::Not(inner) => name_fields(inner, names),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().for_each(|part| name_fields(part, names)),
        Condition::Ids(_) | Condition::Within(_) | Condition::Related(..) => {}
    }
}

/// Each row's figure, and the ranking that the figures follow.
fn cells(tables: &[Table], table: &Table, formula: &Formula, is_list: bool) -> (Vec<Value>, Vec<Value>) {
    let rows = 0..table.rows;
    let ranking = |field| table.class.field(field).unwrap().ranking.clone();
    match formula {
        Formula::Over { path, query, measure } => {
            let admitted = set(tables, query);
            let over = |row| {
                let (end, mut reached) = reached(tables, table, row, path);
                reached.retain(|row| admitted.contains(row));
                figure(end, &reached, measure)
            };
            let ranking = match measure {
                Measure::Count | Measure::Of(Statistic::Distinct, _) => Vec::new(),
                Measure::Of(_, field) => ranking(field),
            };
            (rows.map(over).collect(), ranking)
        }
        Formula::Lookup { path, field } => {
            let lookup = |row| {
                let (end, reached) = reached(tables, table, row, path);
                let first = reached.iter().map(|&row| cell(end, field, row)).find(|cell| **cell != Value::Null);
                match first {
                    None => Value::Null,
                    Some(_) if is_list => Value::List(distinct(end, field, &reached)),
                    Some(value) => value.clone(),
                }
            };
            (rows.map(lookup).collect(), ranking(field))
        }
        _ => (rows.map(|row| of_own_cells(table, row, formula).unwrap_or(Value::Null)).collect(), Vec::new()),
    }
}

fn of_own_cells(table: &Table, row: usize, formula: &Formula) -> Option<Value> {
    let at = |field| cell(table, field, row);
    let date = |field| if let Value::Date(date) = at(field) { Some(*date) } else { None };
    Some(Value::Number(match formula {
        Formula::Length(field) => at(field).items().len() as f64,
        Formula::Ratio(a, b) => at(a).as_number()? / at(b).as_number().filter(|divisor| *divisor != 0.0)?,
        Formula::Difference(a, b) => match date(a).zip(date(b)) {
            Some((a, b)) => a.duration_since(b).as_hours() as f64 / 24.0,
            None => at(a).as_number()? - at(b).as_number()?,
        },
        Formula::Year(field) => date(field)?.year().into(),
        Formula::Month(field) => return Some(Value::text(&date(field)?.to_string()[..7])),
        Formula::Distance(aspects) if !aspects.is_empty() => {
            aspects.iter().map(|aspect| gap(at(&aspect.field), aspect)).sum::<f64>() / aspects.len() as f64
        }
        _ => return None,
    }))
}

fn gap(cell: &Value, aspect: &Aspect) -> f64 {
    match (cell, &aspect.value) {
        (Value::Number(a), Value::Number(b)) if a != b => ((a - b).abs() / aspect.scale).min(1.0),
        (_, wanted) if wanted.items().is_empty() => 1.0,
        (_, wanted) => {
            let lacking = wanted.items().iter().filter(|member| has(cell, member) != Some(true));
            lacking.count() as f64 / wanted.items().len() as f64
        }
    }
}

fn reached<'a>(tables: &'a [Table], table: &'a Table, row: usize, path: &Path) -> (&'a Table, Vec<usize>) {
    path.iter().fold((table, vec![row]), |(table, rows), step| {
        let relations: Vec<_> = step.iter().map(|name| table.class.relation(name).unwrap()).collect();
        let end = named(tables, relations[0].target().unwrap());
        let routes = || relations.iter().flat_map(|relation| rows.iter().map(move |&row| (row, &relation.joins)));
        let mut next: Vec<_> = routes().flat_map(|(row, joins)| leads(tables, table, row, joins)).collect();
        next.sort_unstable();
        next.dedup();
        (end, next)
    })
}
