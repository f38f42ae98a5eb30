//! The records that a path leads to, for all the rows of a table at once.
//!
//! A subquery for each row would be simpler, but without an index on each foreign key its time grows with the square
//! of the tables' size.

use segue_core::{Join, Path};

use super::row::Row;
use super::{Compiled, equal, named, numbered, unknown};
use crate::mapping::Mapped;
use crate::statement::all;

const MOST_CHAINS: usize = 64;

/// The ways along a path, each a chain of joins, and the table where they all end.
pub struct Routes<'a> {
    pub chains: Vec<Vec<Join>>,
    pub end: &'a Mapped,
}

/// One row for each record where the path starts and each that it reaches.
pub struct Reach {
    /// What follows `FROM`, before the joins that the far record needs.
    pub source: String,
    pub condition: String,
    /// The place of the record where it starts.
    pub start: Vec<String>,
}

impl<'a> Row<'a> {
    pub fn routes(&self, path: &Path) -> Compiled<Routes<'a>> {
        let mut routes = Routes { chains: vec![Vec::new()], end: self.table };
        for step in path.iter().filter(|step| !step.is_empty()) {
            let (mut ways, mut end) = (Vec::new(), None);
            for name in step {
                ways.extend(routes.end.routes(name)?);
                let reached = ways.last().and_then(|way| way.last()).ok_or_else(|| unknown("relation", name))?;
                if *end.get_or_insert_with(|| reached.class.clone()) != reached.class {
                    return Err(unknown("relation to the same table", name));
                }
            }
            // The chains multiply at each step, and a restored session may have any path.
            if routes.chains.len() * ways.len() > MOST_CHAINS {
                return Err(unknown("path with so many branches", &step[0]));
            }
            let chains = routes.chains.iter().flat_map(|chain| ways.iter().map(move |way| [&chain[..], way].concat()));
            let end = end.map_or(Ok(routes.end), |end| self.compiler.mapping.table(&end))?;
            routes = Routes { chains: chains.collect(), end };
        }
        Ok(routes)
    }

    /// `far` is a use of the table where the routes end.
    pub fn reach(&self, routes: &Routes, far: &mut Row<'a>) -> Compiled<Reach> {
        if let [chain] = &routes.chains[..]
            && let [join] = &chain[..]
        {
            let (mut start, condition) = self.start()?;
            if !start.column(&join.from)?.is_list && !far.column(&join.to)?.is_list {
                let source = format!("{} {}", start.source(), start.join(join, far)?);
                return Ok(Reach { source, condition, start: start.place() });
            }
        }
        let pairs = routes.chains.iter().map(|chain| self.pairs(chain)).collect::<Compiled<Vec<_>>>()?;
        let (alias, place) = (self.compiler.alias(), far.place());
        let is_reached = equal(&place, &numbered(&alias, "e", place.len()));
        let source = format!("({}) AS {alias} JOIN {} ON {is_reached}", pairs.join(" UNION "), far.source());
        Ok(Reach { source, condition: all([]), start: numbered(&alias, "s", self.place().len()) })
    }

    /// Selects the places at both ends of a chain.
    fn pairs(&self, chain: &[Join]) -> Compiled {
        let (mut row, condition) = self.start()?;
        let (start, mut source) = (named("s", &row.place()), row.source());
        for join in chain {
            let mut next = row.next(join)?;
            source = format!("{source} {}", row.join(join, &mut next)?);
            row = next;
        }
        Ok(format!(
            "SELECT DISTINCT {} FROM {source} WHERE {condition}",
            [start, named("e", &row.place())].concat().join(", ")
        ))
    }

    /// Another use of this table, with what narrows it to the rows that may be wanted.
    fn start(&self) -> Compiled<(Row<'a>, String)> {
        let mut start = self.compiler.row(self.table);
        let condition = start.meets(self.narrowing.iter().filter(|condition| self.is_plain(condition)))?;
        Ok((start, condition))
    }
}
