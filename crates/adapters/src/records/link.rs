//! Following relations. Each join is matched once, at load, from one dictionary's codes to the other's.

use std::cmp::Ordering;

use segue_core::{ClassName, Join, Query, RelationName, Value};
use segue_ports::QueryError;

use super::field::{IndexedField, Terms};
use super::filter::runs;
use super::scope::Scope;
use super::table::IndexedTable;
use super::{MemoryRecords, RowSet, unknown};

#[derive(Debug)]
pub struct Link {
    start: ClassName,
    join: Join,
    /// For each term of the `from` field, its code in the `to` field.
    matches: Vec<Option<u32>>,
}

/// One join, ready to follow. Its keys are the codes of the field that it leads to.
pub struct Hop<'a> {
    /// Where it leads.
    pub table: &'a IndexedTable,
    from: IndexedField<'a>,
    to: Terms<'a>,
    matches: &'a [Option<u32>],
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
        Ok(Link { start: start.clone(), join: join.clone(), matches: matches(from.values, to.values) })
    }

    pub(super) fn hops<'a>(&'a self, start: &'a IndexedTable, name: &RelationName) -> Result<Vec<Hop<'a>>, QueryError> {
        let relation = start.class().relation(name).ok_or_else(|| unknown("relation", name))?;
        let mut hops: Vec<Hop<'a>> = Vec::new();
        for join in &relation.joins {
            let (start, table) = (hops.last().map_or(start, |hop| hop.table), self.table(&join.class)?);
            let (from, to) = (start.field(&join.from)?, table.field(&join.to)?.terms());
            let link = self.links.iter().find(|link| link.is(&start.class().name, join));
            hops.push(Hop { table, from, to, matches: link.map_or(&[], |link| &link.matches) });
        }
        Ok(hops)
    }

    /// Works back from the target's set, one join at a time.
    pub(super) fn rows_related(
        &self,
        table: &IndexedTable,
        relation: &RelationName,
        target: &Query,
    ) -> Result<RowSet, QueryError> {
        let hops = self.hops(table, relation)?;
        let targets = Scope::new(self, target)?.rows_of(hops.last().map_or(table, |hop| hop.table))?;
        Ok(hops.iter().rev().fold(targets, |reached, hop| hop.rows_leading_to(&reached)))
    }
}

impl Hop<'_> {
    pub fn keys(&self, row: u32) -> impl Iterator<Item = usize> {
        self.from.terms_at(row as usize).filter_map(|code| Some((*self.matches.get(code)?)? as usize))
    }

    pub fn rows_with(&self, key: usize) -> &[u32] {
        self.to.postings.of(key)
    }

    fn rows_leading_to(&self, reached: &RowSet) -> RowSet {
        let leads = |key: u32| self.to.postings.occurs_in(key as usize, reached);
        let leading = self.matches.iter().enumerate().filter(|(_, key)| key.is_some_and(leads));
        self.from.rows_holding(runs(leading.map(|(code, _)| code)))
    }
}

impl Link {
    fn is(&self, start: &ClassName, join: &Join) -> bool {
        self.start == *start && self.join == *join
    }
}

/// Merges two sorted dictionaries.
fn matches(left: &[Value], right: &[Value]) -> Vec<Option<u32>> {
    let (mut matches, mut l, mut r) = (vec![None; left.len()], 0, 0);
    while let Some(order) = left.get(l).zip(right.get(r)).and_then(|(left, right)| left.compare(right)) {
        if order == Ordering::Equal {
            matches[l] = Some(r as u32);
        }
        l += usize::from(order.is_le());
        r += usize::from(order.is_ge());
    }
    matches
}
