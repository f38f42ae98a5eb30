//! Following relations. Each join is matched once, at load, as pairs of dictionary codes.

use std::cmp::Ordering;

use segue_core::{ClassName, Join, Query, RelationName, Value};
use segue_ports::QueryError;

use super::filter::runs;
use super::table::IndexedTable;
use super::{MemoryRecords, RowSet, unknown};

#[derive(Debug)]
pub struct Link {
    start: ClassName,
    join: Join,
    /// For each value on both sides, ascending: its code in the `from` field and in the `to` field.
    pairs: Vec<(usize, usize)>,
}

impl MemoryRecords {
    /// A join that names something unknown is left out here, and reported when a query follows it.
    pub(super) fn prepare_links(&self) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for class in self.tables.iter().map(IndexedTable::class) {
            for relation in &class.relations {
                let mut start = &class.name;
                for join in &relation.joins {
                    if !links.iter().any(|link| link.is(start, join)) {
                        links.extend(self.link(start, join).ok());
                    }
                    start = &join.class;
                }
            }
        }
        links
    }

    fn link(&self, start: &ClassName, join: &Join) -> Result<Link, QueryError> {
        let from = self.table(start)?.field(&join.from)?.terms();
        let to = self.table(&join.class)?.field(&join.to)?.terms();
        Ok(Link { start: start.clone(), join: join.clone(), pairs: common(from.values, to.values) })
    }

    pub(super) fn rows_related(
        &self,
        table: &IndexedTable,
        relation: &RelationName,
        target: &Query,
    ) -> Result<RowSet, QueryError> {
        let relation = table.class().relation(relation).ok_or_else(|| unknown("relation", relation))?;
        self.rows_leading_to(table, &relation.joins, target)
    }

    /// Works back from the target's set, one join at a time.
    fn rows_leading_to(&self, table: &IndexedTable, joins: &[Join], target: &Query) -> Result<RowSet, QueryError> {
        let Some((join, rest)) = joins.split_first() else {
            return self.select(table, target);
        };
        let next = self.table(&join.class)?;
        let (from, to) = (table.field(&join.from)?, next.field(&join.to)?.terms());
        let reached = self.rows_leading_to(next, rest, target)?;
        let pairs = self.links.iter().find(|link| link.is(&table.class().name, join)).map(|link| &link.pairs);
        let leading = pairs.into_iter().flatten().filter(|(_, code)| to.postings.occurs_in(*code, &reached));
        Ok(from.rows_holding(runs(leading.map(|(code, _)| *code))))
    }
}

impl Link {
    fn is(&self, start: &ClassName, join: &Join) -> bool {
        self.start == *start && self.join == *join
    }
}

/// Merges two sorted dictionaries.
fn common(left: &[Value], right: &[Value]) -> Vec<(usize, usize)> {
    let (mut pairs, mut l, mut r) = (Vec::new(), 0, 0);
    while let Some(order) = left.get(l).zip(right.get(r)).and_then(|(left, right)| left.compare(right)) {
        if order == Ordering::Equal {
            pairs.push((l, r));
        }
        l += usize::from(order.is_le());
        r += usize::from(order.is_ge());
    }
    pairs
}
