//! The set of rows that a query's conditions and limit leave.

use segue_core::{Condition, Filter, Page};
use segue_ports::QueryError;

use super::RowSet;
use super::scope::Scope;
use super::table::IndexedTable;

impl Scope<'_> {
    /// The rows of `table` that are in the query's set: none, if the query is over another class.
    pub fn rows_of(&self, table: &IndexedTable) -> Result<RowSet, QueryError> {
        if self.query.class == table.class().name { self.rows() } else { Ok(table.set_of([])) }
    }

    pub fn rows(&self) -> Result<RowSet, QueryError> {
        let set = self.rows_where_each(&self.query.conditions, true)?;
        match self.query.limit {
            Some(size) if size < set.count_ones(..) => {
                Ok(self.table.set_of(self.ordered(&set, Page { offset: 0, size })?))
            }
            _ => Ok(set),
        }
    }

    /// The rows for which a condition is true, or false. Those for which it is unknown are in neither set.
    fn rows_where(&self, condition: &Condition, truth: bool) -> Result<RowSet, QueryError> {
        let table = self.table;
        let never_unknown = |rows| if truth { rows } else { complement(rows) };
        Ok(match condition {
            Condition::Filter(Filter { field, operator, value }) => {
                self.field(field)?.rows_where(*operator, value, truth)
            }
            Condition::Not(inner) => self.rows_where(inner, !truth)?,
            Condition::All(parts) if truth => self.rows_where_each(parts, true)?,
            Condition::All(parts) => self.rows_where_some(parts, false)?,
            Condition::Any(parts) if truth => self.rows_where_some(parts, true)?,
            Condition::Any(parts) => self.rows_where_each(parts, false)?,
            Condition::Ids(ids) => never_unknown(table.set_of(ids.iter().filter_map(|id| table.row_with_id(id)))),
            Condition::Within(query) => never_unknown(Scope::new(self.records, query)?.rows_of(table)?),
            Condition::Related(relation, query) => never_unknown(self.records.rows_related(table, relation, query)?),
        })
    }

    fn rows_where_each(&self, parts: &[Condition], truth: bool) -> Result<RowSet, QueryError> {
        let mut rows = complement(self.table.set_of([]));
        for part in parts {
            rows &= self.rows_where(part, truth)?;
        }
        Ok(rows)
    }

    fn rows_where_some(&self, parts: &[Condition], truth: bool) -> Result<RowSet, QueryError> {
        let mut rows = self.table.set_of([]);
        for part in parts {
            rows |= self.rows_where(part, truth)?;
        }
        Ok(rows)
    }
}

fn complement(mut rows: RowSet) -> RowSet {
    rows.toggle_range(..);
    rows
}
