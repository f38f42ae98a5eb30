//! A figure's values, encoded and indexed as a column's are, so that a query cannot tell the two apart.

use segue_core::{Column, Value, fold};

use super::field::{Index, IndexedField};

#[derive(Debug)]
pub struct Computed {
    column: Column,
    ranking: Vec<Value>,
    index: Index,
}

impl Computed {
    pub fn new(column: Column, ranking: &[Value]) -> Self {
        let is_list = matches!(column.values.first(), Some(Value::List(_)));
        let ranking = if is_list { Vec::new() } else { ranking.to_vec() };
        Self { index: Index::new(&column, is_list, &ranking), column, ranking }
    }

    pub fn field(&self) -> IndexedField<'_> {
        IndexedField { ranking: &self.ranking, column: &self.column, index: &self.index }
    }
}

/// A column with one row for each cell. The cells are all of one type, or missing.
pub fn encode(cells: Vec<Value>) -> Column {
    let present = || cells.iter().enumerate().filter(|(_, cell)| **cell != Value::Null);
    match present().next() {
        Some((_, Value::Number(_))) => encode_numbers(cells.iter().map(Value::as_number)),
        Some((_, Value::Text(_) | Value::List(_))) => {
            let mut keyed: Vec<_> = present().map(|(row, cell)| (fold(&cell.to_string()), row)).collect();
            keyed.sort_unstable();
            from_sorted(cells.len(), &keyed, |_, row| cells[row].clone())
        }
        _ => {
            let mut keyed: Vec<_> = present().map(|(row, cell)| (cell, row)).collect();
            keyed.sort_by(|(a, _), (b, _)| a.compare(b).unwrap_or(std::cmp::Ordering::Equal));
            from_sorted(cells.len(), &keyed, |&cell, _| cell.clone())
        }
    }
}

/// A number that is not finite is missing.
pub fn encode_numbers(cells: impl ExactSizeIterator<Item = Option<f64>>) -> Column {
    let rows = cells.len();
    // Adding zero turns a negative zero into a plain one.
    let finite = |(row, cell): (usize, Option<f64>)| Some((cell.filter(|number| number.is_finite())? + 0.0, row));
    let mut keyed: Vec<_> = cells.enumerate().filter_map(finite).collect();
    keyed.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    from_sorted(rows, &keyed, |&number, _| Value::Number(number))
}

/// A column whose rows repeat those of `column` at these positions. A position past its end is missing.
pub fn spread(column: Column, positions: &[u32]) -> Column {
    let code = |&at: &u32| column.codes.get(at as usize).copied().unwrap_or(Column::MISSING);
    Column { codes: positions.iter().map(code).collect(), values: column.values }
}

fn from_sorted<Key: PartialEq>(rows: usize, keyed: &[(Key, usize)], value: impl Fn(&Key, usize) -> Value) -> Column {
    let mut column = Column { values: Vec::new(), codes: vec![Column::MISSING; rows] };
    for same in keyed.chunk_by(|(a, _), (b, _)| a == b) {
        same.iter().for_each(|(_, row)| column.codes[*row] = column.values.len() as u32);
        column.values.push(value(&same[0].0, same[0].1));
    }
    column
}
