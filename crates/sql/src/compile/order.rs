//! Orders, which the table's key makes total so that pages neither skip nor repeat a row.

use segue_core::{Direction, Order, Query};

use super::row::Row;
use super::{Compiled, Compiler, named, numbered};
use crate::dialect::Kind;
use crate::statement::count;

impl<'a> Row<'a> {
    /// What follows `ORDER BY`.
    pub fn order(&mut self, order: Option<&Order>) -> Compiled {
        let Some(Order { field, direction }) = order else { return Ok(self.tie_break().join(", ")) };
        let term = self.term(field)?;
        let is_full = !term.is_ranked() && term.native().is_some_and(|(column, _)| column.stored.is_required);
        let descending = if *direction == Direction::Descending { " DESC" } else { "" };
        let first = format!("{}{descending}{}", term.sort_key(), if is_full { "" } else { " NULLS LAST" });
        Ok(format!("{first}, {}", self.tie_break().join(", ")))
    }

    /// A key of digits that is stored as text still counts 9 before 10.
    pub fn tie_break(&self) -> Vec<String> {
        let is_place = |name: &str| matches!(&self.table.identity.place[..], [only] if only.name == name);
        let key = self.table.columns.values().find(|column| is_place(&column.stored.name));
        let digits =
            key.filter(|key| key.kind == Kind::Number && !key.stored.storage.is_numeric() && !self.table.is_large);
        digits.map(|key| key.sql(self.dialect, &self.alias)).into_iter().chain(self.place()).collect()
    }

    /// PostgreSQL's indexes put nulls first when read backwards, so they cannot give a descending order with nulls
    /// last. This is the sort key of such an order.
    pub fn backward_key(&mut self, order: Option<&Order>) -> Compiled<Option<String>> {
        let Some(Order { field, direction: Direction::Descending }) = order else { return Ok(None) };
        let term = self.term(field)?;
        let may_be_null =
            term.native().is_some_and(|(column, _)| column.stored.is_indexed && !column.stored.is_required);
        Ok((may_be_null && self.table.is_large && self.dialect.is_postgres() && !term.is_ranked())
            .then(|| term.sort_key()))
    }
}

impl<'a> Compiler<'a> {
    /// Selects the places of the first so many records that meet the query's conditions, as `k0`, `k1` and so on.
    pub(super) fn leaders(self, query: &'a Query, most: usize) -> Compiled {
        let mut row = self.row_of(query)?;
        let (conditions, order) = (row.meets(&query.conditions)?, row.order(query.order.as_ref())?);
        let (backward, place, most) = (row.backward_key(query.order.as_ref())?, row.place(), count(most));
        let (cells, rows) =
            (named("k", &place).join(", "), format!("FROM {} WHERE {conditions}", row.source_with_joins()));
        let Some(key) = backward else { return Ok(format!("SELECT {cells} {rows} ORDER BY {order} LIMIT {most}")) };

        let (ties, kept) = (place.join(", "), numbered("ends", "k", place.len()).join(", "));
        let present =
            format!("SELECT {cells}, {key} AS v {rows} AND {key} IS NOT NULL ORDER BY {key} DESC, {ties} LIMIT {most}");
        let missing = format!("SELECT {cells}, {key} AS v {rows} AND {key} IS NULL ORDER BY {ties} LIMIT {most}");
        Ok(format!(
            "SELECT {kept} FROM (({present}) UNION ALL ({missing})) AS ends ORDER BY ends.v DESC NULLS LAST, {kept} LIMIT {most}"
        ))
    }
}
