//! The records that a path leads to from each row of a table.

use std::collections::HashMap;

use segue_core::{Path, RelationName};
use segue_ports::QueryError;

use super::link::Hop;
use super::table::IndexedTable;
use super::{MemoryRecords, unknown};

/// Rows that lead the same way share one set, so a path through a hub (an order's customer's orders) stays linear.
pub struct Reach<'a> {
    /// Where the path ends.
    pub table: &'a IndexedTable,
    /// For each row where the path starts, the position of its set.
    pub set_of_row: Vec<u32>,
    /// The sets' rows, each ascending, laid end to end.
    rows: Vec<u32>,
    /// Where each set starts in `rows`, and where the last one ends.
    starts: Vec<usize>,
}

impl MemoryRecords {
    pub(super) fn reach<'a>(&'a self, table: &'a IndexedTable, path: &Path) -> Result<Reach<'a>, QueryError> {
        let each_row: Vec<_> = (0..table.rows() as u32).collect();
        let start = Reach { table, set_of_row: each_row.clone(), rows: each_row, starts: (0..=table.rows()).collect() };
        path.iter().try_fold(start, |reach, step| {
            let (end, routes) = self.routes(reach.table, step)?;
            Ok(reach.advance(end, &routes))
        })
    }

    /// The table where a step ends, and the hops of each of its relations, which must all end there.
    fn routes<'a>(
        &'a self,
        table: &'a IndexedTable,
        step: &[RelationName],
    ) -> Result<(&'a IndexedTable, Vec<Vec<Hop<'a>>>), QueryError> {
        let (mut end, mut routes) = (None, Vec::new());
        for name in step {
            let hops = self.hops(table, name)?;
            let reached = hops.last().ok_or_else(|| unknown("relation", name))?.table;
            if end.get_or_insert(reached).class().name != reached.class().name {
                return Err(unknown("relation to the same table", name));
            }
            routes.push(hops);
        }
        Ok((end.unwrap_or(table), routes))
    }
}

impl<'a> Reach<'a> {
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.rows[ends[0]..ends[1]])
    }

    fn advance(self, table: &'a IndexedTable, routes: &[Vec<Hop<'a>>]) -> Self {
        let mut next = Self { table, set_of_row: Vec::new(), rows: Vec::new(), starts: vec![0] };
        // A set's keys, which are the values that each route first joins on, settle where it leads.
        let mut by_keys = HashMap::<Vec<(usize, usize)>, u32>::new();
        let (mut keys, mut reached) = (Vec::new(), Vec::new());
        let mut successor = |rows: &[u32]| {
            keys.clear();
            for (route, hops) in routes.iter().enumerate() {
                keys.extend(rows.iter().flat_map(|&row| hops[0].keys(row)).map(|key| (route, key)));
            }
            tidy(&mut keys);
            if let Some(&known) = by_keys.get(&keys) {
                return known;
            }
            reached.clear();
            for &(route, key) in &keys {
                follow(&routes[route], key, &mut reached);
            }
            tidy(&mut reached);
            next.rows.extend(&reached);
            next.starts.push(next.rows.len());
            let set = by_keys.len() as u32;
            by_keys.insert(keys.clone(), set);
            set
        };
        let successors: Vec<_> = self.sets().map(&mut successor).collect();
        Self { set_of_row: self.set_of_row.iter().map(|&set| successors[set as usize]).collect(), ..next }
    }
}

/// Adds the rows at the end of the hops, given a key of the first.
fn follow(hops: &[Hop<'_>], key: usize, reached: &mut Vec<u32>) {
    match hops {
        [] => {}
        [last] => reached.extend(last.rows_with(key)),
        [hop, next, ..] => {
            let keys = hop.rows_with(key).iter().flat_map(|&row| next.keys(row));
            keys.for_each(|key| follow(&hops[1..], key, reached));
        }
    }
}

fn tidy<T: Ord>(items: &mut Vec<T>) {
    items.sort_unstable();
    items.dedup();
}
