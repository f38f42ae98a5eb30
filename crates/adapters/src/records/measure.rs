//! Figures about a set of rows, whole or in groups.

use segue_core::{Direction, FieldName, Measure, Statistic, Value};
use segue_ports::QueryError;

use super::RowSet;
use super::field::IndexedField;
use super::postings::count_in;
use super::scope::Scope;

/// Up to one row in this many, a set's own rows are quicker to read than every term's.
const SPARSE_SHARE: usize = 12;

/// How a statistic is worked out.
pub enum Method {
    Sum,
    Average,
    Distinct,
    /// The value this many quarters of the way through the sorted values.
    Quarters(usize),
}

pub fn overall(scope: &Scope<'_>, set: &RowSet, measure: &Measure) -> Result<Value, QueryError> {
    Ok(match measure {
        Measure::Count => count(set.count_ones(..)),
        Measure::Of(statistic, field) => scope.field(field)?.measure_set((*statistic).into(), set),
    })
}

pub fn by_group(
    scope: &Scope<'_>,
    set: &RowSet,
    field: &FieldName,
    measure: &Measure,
) -> Result<Vec<(Value, Value)>, QueryError> {
    let groups = scope.field(field)?.terms();
    let measured = match measure {
        Measure::Count => None,
        Measure::Of(statistic, field) => Some((*statistic, scope.field(field)?)),
    };
    let figure = |rows: &[u32]| match measured {
        None => count(count_in(rows, set)),
        Some((statistic, field)) => {
            let rows = rows.iter().map(|&row| row as usize).filter(|&row| set.contains(row));
            field.measure_rows(statistic.into(), rows)
        }
    };
    let occupied = groups.values.iter().enumerate().filter(|(code, _)| groups.postings.occurs_in(*code, set));
    Ok(occupied.map(|(code, value)| (value.clone(), figure(groups.postings.of(code)))).collect())
}

impl IndexedField<'_> {
    /// Reads the index where it can, which beats visiting the rows of a large set.
    fn measure_set(self, method: Method, set: &RowSet) -> Value {
        match method {
            Method::Distinct if set.count_ones(..) > set.len() / SPARSE_SHARE => {
                let terms = self.terms();
                count((0..terms.values.len()).filter(|&code| terms.postings.occurs_in(code, set)).count())
            }
            Method::Quarters(quarters) => {
                let order = self.order();
                self.quartile(quarters, set.intersection_count(&order.present), |position| {
                    order.sorted(set, Direction::Ascending, position)
                })
            }
            _ => self.measure_rows(method, set.ones()),
        }
    }

    pub fn measure_rows(self, method: Method, rows: impl Iterator<Item = usize>) -> Value {
        match method {
            Method::Sum => self.total(rows).map_or(Value::Null, |(sum, _)| finite(sum)),
            Method::Average => self.total(rows).map_or(Value::Null, |(sum, count)| finite(sum / count as f64)),
            Method::Distinct => count(self.distinct_terms(rows).len()),
            Method::Quarters(quarters) => {
                let mut keyed: Vec<_> = rows.filter_map(|row| Some((self.sort_key(row)?, row))).collect();
                self.quartile(quarters, keyed.len(), |position| {
                    let (_, nth, greater) = keyed.select_nth_unstable_by_key(position, |(key, _)| *key);
                    [Some(*nth), greater.iter().min().copied()].into_iter().flatten().map(|(_, row)| row)
                })
            }
        }
    }

    /// The sum of the numbers in these rows and how many there are, if there are any.
    fn total(self, rows: impl Iterator<Item = usize>) -> Option<(f64, usize)> {
        let numbers = rows.filter_map(|row| self.column.values.get(self.column.codes[row] as usize)?.as_number());
        Some(numbers.fold((0.0, 0), |(sum, count), number| (sum + number, count + 1))).filter(|(_, count)| *count > 0)
    }

    /// `sorted_from` gives the row at a position among the `count` sorted ones, and then the next.
    fn quartile<Rows>(self, quarters: usize, count: usize, sorted_from: impl FnOnce(usize) -> Rows) -> Value
    where
        Rows: Iterator<Item = usize>,
    {
        let Some(last) = count.checked_sub(1) else { return Value::Null };
        let (position, remainder) = (last * quarters / 4, last * quarters % 4);
        let mut values = sorted_from(position).map(|row| self.column.get(row));
        let lower = values.next().unwrap_or(&Value::Null);
        if remainder > 0
            && let Some((low, high)) = lower.as_number().zip(values.next().and_then(Value::as_number))
        {
            // Quartered before they are subtracted, so that the gap cannot overflow.
            return finite(low + (high / 4.0 - low / 4.0) * remainder as f64);
        }
        lower.clone()
    }
}

impl From<Statistic> for Method {
    fn from(statistic: Statistic) -> Self {
        match statistic {
            Statistic::Sum => Self::Sum,
            Statistic::Average => Self::Average,
            Statistic::Distinct => Self::Distinct,
            Statistic::Minimum => Self::Quarters(0),
            Statistic::LowerQuartile => Self::Quarters(1),
            Statistic::Median => Self::Quarters(2),
            Statistic::UpperQuartile => Self::Quarters(3),
            Statistic::Maximum => Self::Quarters(4),
        }
    }
}

fn count(count: usize) -> Value {
    Value::Number(count as f64)
}

fn finite(number: f64) -> Value {
    if number.is_finite() { Value::Number(number) } else { Value::Null }
}
