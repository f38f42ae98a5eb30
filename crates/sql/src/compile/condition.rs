//! Conditions, each compiled for the rows where it is true or for those where it is false.

use segue_core::{Condition, Filter, Query};

use super::Compiled;
use super::row::Row;
use crate::statement::{FALSE, TRUE, all, any};

impl<'a> Row<'a> {
    /// Whether this row is visible and in the set of the query that it was made for.
    pub fn is_in_set(&mut self, query: &'a Query) -> Compiled {
        match query.limit {
            Some(limit) => Ok(self.dialect.is_among(&self.place(), &self.compiler.leaders(query, limit)?, true)),
            None => self.meets(&query.conditions),
        }
    }

    /// Whether it is visible and meets every condition.
    pub fn meets(&mut self, conditions: impl IntoIterator<Item = &'a Condition>) -> Compiled {
        Ok(all([self.is_visible()?, all(self.each(conditions, true)?)]))
    }

    /// Whether it is in the set of any query over its class. It is never unknown, and adds no join to this row.
    pub fn is_within(&self, query: &'a Query, truth: bool) -> Compiled {
        let mut other = self.compiler.row_of(query)?;
        if query.class != self.table.class.name {
            return Ok(if truth { FALSE } else { TRUE }.to_owned());
        }
        if let Some(limit) = query.limit {
            return Ok(self.dialect.is_among(&self.place(), &self.compiler.leaders(query, limit)?, truth));
        }
        // The subquery has its own scope, so one compilation serves whether or not one turns out to be needed.
        let outer = self.place();
        other.alias.clone_from(&self.alias);
        let conditions = all(other.each(&query.conditions, true)?);
        if other.joins.is_empty() {
            return Ok(if truth { conditions } else { format!("({conditions}) IS NOT TRUE") });
        }
        let members = format!(
            "SELECT {} FROM {} WHERE {conditions}",
            super::named("k", &outer).join(", "),
            other.source_with_joins()
        );
        Ok(self.dialect.is_among(&outer, &members, truth))
    }

    fn each(&mut self, parts: impl IntoIterator<Item = &'a Condition>, truth: bool) -> Compiled<Vec<String>> {
        parts.into_iter().map(|part| self.condition(part, truth)).collect()
    }

    fn condition(&mut self, condition: &'a Condition, truth: bool) -> Compiled {
        Ok(match (condition, truth) {
            (Condition::Filter(Filter { field, operator, value }), _) => {
                self.term(field)?.filter(*operator, value, truth)
            }
            (Condition::Not(inner), _) => self.condition(inner, !truth)?,
            (Condition::All(parts), true) | (Condition::Any(parts), false) => all(self.each(parts, truth)?),
            (Condition::All(parts), false) | (Condition::Any(parts), true) => any(self.each(parts, truth)?),
            (Condition::Ids(ids), _) => {
                let is_among = self.table.identity.is_among(ids, self.dialect, &self.alias);
                if truth { is_among } else { format!("({is_among}) IS NOT TRUE") }
            }
            (Condition::Within(query), _) => self.is_within(query, truth)?,
            (Condition::Related(relation, query), _) => self.is_related(relation, query, truth)?,
        })
    }

    /// Whether it can be tested with no figure and no other table.
    pub fn is_plain(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Filter(Filter { field, .. }) => {
                self.formula(field).is_none() && self.table.columns.contains_key(field)
            }
            Condition::Not(inner) => self.is_plain(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().all(|part| self.is_plain(part)),
            Condition::Ids(_) => true,
            Condition::Within(_) | Condition::Related(..) => false,
        }
    }
}
