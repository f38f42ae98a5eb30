//! The set of rows that a query's conditions and limit leave.

use segue_core::{Condition, Filter, Page, Query};
use segue_ports::QueryError;

use super::table::IndexedTable;
use super::{MemoryRecords, RowSet};

impl MemoryRecords {
    /// The rows of `table` that are in the query's set: none, if the query is over another class.
    pub(super) fn select(&self, table: &IndexedTable, query: &Query) -> Result<RowSet, QueryError> {
        if query.class != table.class().name {
            return self.table(&query.class).map(|_| table.set_of([]));
        }
        let set = self.rows_where_each(table, &query.conditions, true)?;
        match query.limit {
            Some(size) if size < set.count_ones(..) => {
                Ok(table.set_of(table.ordered(&set, query.order.as_ref(), Page { offset: 0, size })?))
            }
            _ => Ok(set),
        }
    }

    /// The rows for which a condition is true, or false. Those for which it is unknown are in neither set.
    fn rows_where(&self, table: &IndexedTable, condition: &Condition, truth: bool) -> Result<RowSet, QueryError> {
        let never_unknown = |rows| if truth { rows } else { complement(rows) };
        Ok(match condition {
            Condition::Filter(Filter { field, operator, value }) => {
                table.field(field)?.rows_where(*operator, value, truth)
            }
            Condition::Not(inner) => self.rows_where(table, inner, !truth)?,
            Condition::All(parts) if truth => self.rows_where_each(table, parts, true)?,
            Condition::All(parts) => self.rows_where_some(table, parts, false)?,
            Condition::Any(parts) if truth => self.rows_where_some(table, parts, true)?,
            Condition::Any(parts) => self.rows_where_each(table, parts, false)?,
            Condition::Ids(ids) => never_unknown(table.set_of(ids.iter().filter_map(|id| table.row_with_id(id)))),
            Condition::Within(query) => never_unknown(self.select(table, query)?),
            Condition::Related(relation, query) => never_unknown(self.rows_related(table, relation, query)?),
        })
    }

    fn rows_where_each(&self, table: &IndexedTable, parts: &[Condition], truth: bool) -> Result<RowSet, QueryError> {
        let mut rows = complement(table.set_of([]));
        for part in parts {
            rows &= self.rows_where(table, part, truth)?;
        }
        Ok(rows)
    }

    fn rows_where_some(&self, table: &IndexedTable, parts: &[Condition], truth: bool) -> Result<RowSet, QueryError> {
        let mut rows = table.set_of([]);
        for part in parts {
            rows |= self.rows_where(table, part, truth)?;
        }
        Ok(rows)
    }
}

fn complement(mut rows: RowSet) -> RowSet {
    rows.toggle_range(..);
    rows
}
