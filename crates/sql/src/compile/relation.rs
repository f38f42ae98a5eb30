//! Following relations: as a condition, and as joins.

use segue_core::{Join, Query, RelationName};

use super::row::Row;
use super::term::{Shortcut, Term};
use super::{Compiled, unknown};
use crate::dialect::Kind;
use crate::mapping::Mapped;
use crate::statement::{FALSE, TRUE, all, any};

/// The two sides of a join.
struct Sides<'a> {
    from: Term<'a>,
    to: Term<'a>,
    /// The two stored columns, if they can be compared as they are, and so by their indexes.
    stored: Option<(String, String)>,
}

impl Mapped {
    /// A symmetric relation has two routes, since its link table may hold a pair only one way round.
    pub(super) fn routes(&self, name: &RelationName) -> Compiled<Vec<Vec<Join>>> {
        let relation = self.class.relation(name).ok_or_else(|| unknown("relation", name))?;
        let mut routes = vec![relation.joins.clone()];
        if let [inward, outward] = &relation.joins[..]
            && relation.inverse == *name
            && outward.class == self.class.name
        {
            let inward_again = Join { from: outward.to.clone(), class: inward.class.clone(), to: outward.from.clone() };
            routes
                .push(vec![inward_again, Join { from: inward.to.clone(), to: inward.from.clone(), ..outward.clone() }]);
        }
        Ok(routes)
    }
}

impl<'a> Row<'a> {
    pub fn is_related(&mut self, relation: &RelationName, query: &'a Query, truth: bool) -> Compiled {
        let routes = self.table.routes(relation)?;
        let tests = routes.iter().map(|joins| self.leads(joins, query, truth)).collect::<Compiled<Vec<_>>>()?;
        Ok(if truth { any(tests) } else { all(tests) })
    }

    fn leads(&mut self, joins: &[Join], query: &'a Query, truth: bool) -> Compiled {
        let Some((join, rest)) = joins.split_first() else { return self.is_within(query, truth) };
        let is_last = rest.is_empty() && join.class == query.class;
        let mut next = if is_last { self.compiler.row_of(query)? } else { self.next(join)? };
        let wanted =
            if is_last { next.is_in_set(query)? } else { all([next.is_visible()?, next.leads(rest, query, true)?]) };
        let Some(Sides { from, to, stored }) = self.sides(join, &mut next)? else {
            return Ok(if truth { FALSE } else { TRUE }.to_owned());
        };
        let (members, member) = to.spread(&self.compiler.alias());
        let keys =
            |key: String| format!("SELECT {key} AS k0 FROM {} {members} WHERE {wanted}", next.source_with_joins());
        let is_among = |own: String, theirs: String, truth| self.dialect.is_among(&[own], &keys(theirs), truth);
        Ok(match stored {
            Some((own, theirs)) => is_among(own, theirs, truth),
            None if from.is_list => {
                let some = from.has_member(|own| is_among(own.folded(), member.folded(), true));
                if truth { some } else { format!("NOT {some}") }
            }
            None => is_among(from.folded(), member.folded(), truth),
        })
    }

    /// A new use of the table that a join leads to.
    pub fn next(&self, join: &Join) -> Compiled<Row<'a>> {
        Ok(self.compiler.row(self.compiler.mapping.table(&join.class)?))
    }

    /// The joins that give a row for each visible record of `next` that this one leads to. Where a side is a list,
    /// they may give it more than once.
    pub fn join(&mut self, join: &Join, next: &mut Row<'a>) -> Compiled {
        let (source, is_visible) = (next.source(), next.is_visible()?);
        Ok(match self.sides(join, next)? {
            Some(Sides { from, to, .. }) if from.is_list || to.is_list => {
                let ((own, from), (theirs, to)) =
                    (from.spread(&self.compiler.alias()), to.spread(&self.compiler.alias()));
                let matched = format!(
                    "JOIN (SELECT 1 AS one) AS {} ON {} = {}",
                    self.compiler.alias(),
                    from.folded(),
                    to.folded()
                );
                format!("{own} JOIN {source} ON {is_visible} {theirs} {matched}")
            }
            sides => format!("JOIN {source} ON {}", all([Sides::equality(sides), is_visible])),
        })
    }

    /// If a join leads from one value to a key, adds it to this row's own and gives the record that it finds.
    pub fn join_one(&mut self, join: &Join) -> Compiled<Option<Row<'a>>> {
        let mut next = self.next(join)?;
        let class = &next.table.class;
        if class.key.is_none() || class.key != class.column(&join.to) || self.column(&join.from)?.is_list {
            return Ok(None);
        }
        let matched = all([Sides::equality(self.sides(join, &mut next)?), next.is_visible()?]);
        self.joins.push(format!("LEFT JOIN {} ON {matched}", next.source()));
        Ok(Some(next))
    }

    /// `None` where they are of different types, and so never equal.
    fn sides(&mut self, join: &Join, next: &mut Row<'a>) -> Compiled<Option<Sides<'a>>> {
        let (from, to) = (self.column(&join.from)?, next.column(&join.to)?);
        let is_key =
            |row: &Row, name| row.table.class.key.is_some() && row.table.class.key == row.table.class.column(name);
        let stored = match (&from.shortcut, &to.shortcut) {
            (Shortcut::Column(own, here), Shortcut::Column(theirs, there)) => {
                let are_alike = self.dialect.can_equate(own.stored.storage, theirs.stored.storage, from.kind);
                let fits = are_alike && own.is_canonical && theirs.is_canonical;
                let is_keyed = is_key(self, &join.from) || is_key(next, &join.to);
                let needs_no_folding =
                    from.kind != Kind::Text || self.compiler.mapping.joins_exactly(&self.table.class.name, join);
                (fits && is_keyed && needs_no_folding).then(|| (own.stored.of(here), theirs.stored.of(there)))
            }
            _ => None,
        };
        Ok((from.kind == to.kind).then_some(Sides { from, to, stored }))
    }
}

impl Sides<'_> {
    fn equality(sides: Option<Self>) -> String {
        match sides {
            Some(Self { stored: Some((own, theirs)), .. }) => format!("{own} = {theirs}"),
            Some(Self { from, to, .. }) => format!("{} = {}", from.folded(), to.folded()),
            None => FALSE.to_owned(),
        }
    }
}
