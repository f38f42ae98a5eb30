//! Works a formula out for every row of a table.

use jiff::civil::DateTime;
use segue_core::{Aspect, Column, FieldKind, FieldName, Formula, Measure, Path, Query, Statistic, Value};
use segue_ports::QueryError;

use super::MemoryRecords;
use super::computed::{Computed, encode, encode_numbers, spread};
use super::field::IndexedField;
use super::scope::Scope;
use super::table::IndexedTable;

const SECONDS_A_DAY: f64 = 86_400.0;

impl MemoryRecords {
    pub(super) fn compute(
        &self,
        table: &IndexedTable,
        name: &FieldName,
        formula: &Formula,
    ) -> Result<Computed, QueryError> {
        let column = match formula {
            Formula::Over { path, query, measure } => return self.over(table, path, query, measure),
            Formula::Lookup { path, field } => {
                let is_list = table.class().field(name).is_some_and(|figure| figure.kind == FieldKind::List);
                return self.lookup(table, path, field, is_list);
            }
            Formula::Length(field) => {
                let column = table.field(field)?.column;
                encode_numbers((0..table.rows()).map(|row| Some(column.get(row).items().len() as f64)))
            }
            Formula::Ratio(a, b) => of_two(table, a, b, |a, b| Some(a.as_number()? / b.as_number()?))?,
            Formula::Difference(a, b) => of_two(table, a, b, difference)?,
            Formula::Year(field) => of_date(table.field(field)?.column, |date| Value::Number(date.year().into())),
            Formula::Month(field) => of_date(table.field(field)?.column, |date| {
                Value::text(&format!("{:04}-{:02}", date.year(), date.month()))
            }),
            Formula::Distance(aspects) => distance(table, aspects)?,
        };
        Ok(Computed::new(column, &[]))
    }

    fn over(
        &self,
        table: &IndexedTable,
        path: &Path,
        query: &Query,
        measure: &Measure,
    ) -> Result<Computed, QueryError> {
        let (reach, scope) = (self.reach(table, path)?, Scope::new(self, query)?);
        let admitted = scope.rows_of(reach.table)?;
        let sets = reach.sets().map(|rows| rows.iter().map(|&row| row as usize).filter(|&row| admitted.contains(row)));
        let (column, ranking) = match measure {
            Measure::Count => (encode_numbers(sets.map(|rows| Some(rows.count() as f64))), &[][..]),
            Measure::Of(statistic, field) => {
                let field = scope.field(field)?;
                let is_amount = matches!(statistic, Statistic::Sum | Statistic::Average | Statistic::Distinct);
                let figures = sets.map(|rows| field.measure_rows((*statistic).into(), rows)).collect();
                (encode(figures), if is_amount { &[] } else { field.ranking })
            }
        };
        Ok(Computed::new(spread(column, &reach.set_of_row), ranking))
    }

    /// A list has the different values in ascending order. Otherwise the first record that has a value gives it.
    fn lookup(
        &self,
        table: &IndexedTable,
        path: &Path,
        field: &FieldName,
        is_list: bool,
    ) -> Result<Computed, QueryError> {
        let reach = self.reach(table, path)?;
        let field = reach.table.field(field)?;
        let column = if is_list {
            encode(reach.sets().map(|rows| list_of(field, rows)).collect())
        } else {
            let first = |rows: &[u32]| {
                let mut codes = rows.iter().map(|&row| field.column.codes[row as usize]);
                codes.find(|&code| code != Column::MISSING).unwrap_or(Column::MISSING)
            };
            Column { values: field.column.values.clone(), codes: reach.sets().map(first).collect() }
        };
        Ok(Computed::new(spread(column, &reach.set_of_row), field.ranking))
    }
}

fn list_of(field: IndexedField<'_>, rows: &[u32]) -> Value {
    let codes = field.distinct_terms(rows.iter().map(|&row| row as usize));
    let members: Vec<_> = codes.into_iter().map(|code| field.terms().values[code].clone()).collect();
    if members.is_empty() { Value::Null } else { Value::List(members) }
}

fn of_two(
    table: &IndexedTable,
    a: &FieldName,
    b: &FieldName,
    figure: fn(&Value, &Value) -> Option<f64>,
) -> Result<Column, QueryError> {
    let (a, b) = (table.field(a)?.column, table.field(b)?.column);
    Ok(encode_numbers((0..table.rows()).map(|row| figure(a.get(row), b.get(row)))))
}

fn difference(a: &Value, b: &Value) -> Option<f64> {
    match (a, b) {
        (Value::Date(a), Value::Date(b)) => Some(a.duration_since(*b).as_secs_f64() / SECONDS_A_DAY),
        _ => Some(a.as_number()? - b.as_number()?),
    }
}

fn of_date(column: &Column, part: fn(DateTime) -> Value) -> Column {
    let of_value = |value: &Value| if let Value::Date(date) = value { part(*date) } else { Value::Null };
    spread(encode(column.values.iter().map(of_value).collect()), &column.codes)
}

fn distance(table: &IndexedTable, aspects: &[Aspect]) -> Result<Column, QueryError> {
    let mut totals = vec![0.0; table.rows()];
    for aspect in aspects {
        let gaps = gaps(table.field(&aspect.field)?, aspect);
        totals.iter_mut().zip(gaps).for_each(|(total, gap)| *total += gap);
    }
    Ok(encode_numbers(totals.into_iter().map(|total| Some(total / aspects.len() as f64))))
}

/// How far each row is from one aspect.
fn gaps(field: IndexedField<'_>, aspect: &Aspect) -> Vec<f64> {
    let rows = field.column.codes.len();
    if let Value::Number(wanted) = aspect.value {
        let gap = |number: f64| match (number - wanted).abs() {
            0.0 => 0.0,
            apart if apart < aspect.scale => apart / aspect.scale,
            _ => 1.0,
        };
        return (0..rows).map(|row| field.column.get(row).as_number().map_or(1.0, gap)).collect();
    }
    let (wanted, terms) = (aspect.value.items(), field.terms());
    let members = wanted.len().max(1) as f64;
    let mut lacking = vec![members; rows];
    for codes in wanted.iter().filter_map(|member| terms.locate(member)) {
        terms.postings.between(codes).iter().for_each(|&row| lacking[row as usize] -= 1.0);
    }
    lacking.into_iter().map(|lacked| lacked / members).collect()
}
