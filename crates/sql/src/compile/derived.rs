//! The columns that inference or a profile added, worked out again for the live rows.

use segue_core::{Derivation, Expression, FieldKind, FieldName};

use super::figure::Pick;
use super::reach::Routes;
use super::row::Row;
use super::term::{Shortcut, Term};
use super::{Compiled, unknown};
use crate::dialect::Kind;
use crate::statement::real;

impl<'a> Row<'a> {
    pub fn derive(&mut self, name: &FieldName, derivation: &'a Derivation) -> Compiled<Term<'a>> {
        let dialect = self.dialect;
        Ok(match derivation {
            Derivation::Joined(names) => {
                let parts = names.iter().map(|name| self.column(name)).collect::<Compiled<Vec<_>>>()?;
                let spaced: Vec<_> = parts.iter().map(|part| format!("coalesce(' ' || {}, '')", part.sql)).collect();
                let whole = format!("nullif(substr({}, 2), '')", spaced.join(" || "));
                Term { shortcut: Shortcut::Parts(parts), ..Term::new(dialect, whole, Kind::Text) }
            }
            Derivation::Gathered { join, column } => {
                let routes =
                    Routes { chains: vec![vec![join.clone()]], end: self.compiler.mapping.table(&join.class)? };
                let is_list = self.table.class.field(name).is_some_and(|field| field.kind == FieldKind::List);
                self.lookup(&routes, column, if is_list { Pick::InOrder } else { Pick::First })?
            }
            Derivation::Arithmetic(expression) => {
                Term::new(dialect, dialect.tidied(&self.reckon(expression)?), Kind::Number)
            }
            Derivation::Members(query) => {
                let is_member = self.is_within(query, true)?;
                let flag = format!("CASE WHEN {is_member} THEN 1 ELSE 0 END");
                Term { shortcut: Shortcut::Truth(is_member), ..Term::new(dialect, flag, Kind::Flag) }
            }
        })
    }

    fn reckon(&mut self, expression: &Expression) -> Compiled {
        let term = match expression {
            Expression::Number(number) => return Ok(real(*number)),
            Expression::Combined(a, '/', b) => {
                return Ok(format!("({} / nullif({}, 0))", self.reckon(a)?, self.reckon(b)?));
            }
            Expression::Combined(a, sign, b) => return Ok(format!("({} {sign} {})", self.reckon(a)?, self.reckon(b)?)),
            Expression::Column { through: None, name } => self.any_column(name)?,
            Expression::Column { through: Some(key), name } => {
                let direct = self.table.class.relations.iter().filter(|relation| relation.to_one);
                let mut keyed = direct.filter(|relation| matches!(&relation.joins[..], [only] if only.from == *key));
                let relation = keyed.next().ok_or_else(|| unknown("relation", key))?;
                self.lookup(&self.routes(&vec![vec![relation.name.clone()]])?, name, Pick::First)?
            }
        };
        let is_date = term.kind == Kind::Date;
        Ok(if is_date {
            format!("({} / 86400)", self.dialect.seconds(&term.sql))
        } else {
            self.dialect.as_real(&term.sql)
        })
    }
}
