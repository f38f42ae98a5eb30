//! One use of a table in a statement, and what the names of a query mean there.

use std::collections::HashMap;

use segue_core::{Condition, Definition, FieldName, Formula, Query};

use super::term::{Shortcut, Term};
use super::{Compiled, Compiler, unknown};
use crate::dialect::{Dialect, Kind};
use crate::mapping::Mapped;
use crate::statement::all;

pub struct Row<'a> {
    pub compiler: Compiler<'a>,
    pub dialect: Dialect,
    pub table: &'a Mapped,
    pub alias: String,
    /// Those that its figures have needed so far. None of them adds a row or takes one away.
    pub joins: Vec<String>,
    pub definitions: &'a [Definition],
    /// Every row that is wanted meets these, so a figure need not be worked out for any other.
    pub narrowing: &'a [Condition],
    terms: HashMap<FieldName, Term<'a>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn row(self, table: &'a Mapped) -> Row<'a> {
        self.row_as(table, self.alias())
    }

    pub(super) fn row_as(self, table: &'a Mapped, alias: String) -> Row<'a> {
        let (dialect, joins, terms) = (self.mapping.dialect, Vec::new(), HashMap::new());
        Row { compiler: self, dialect, table, alias, joins, definitions: &[], narrowing: &[], terms }
    }

    pub(super) fn row_of(self, query: &'a Query) -> Compiled<Row<'a>> {
        Ok(Row { definitions: &query.figures, narrowing: &query.conditions, ..self.row(self.class(&query.class)?) })
    }
}

impl<'a> Row<'a> {
    /// The table alone, for a `FROM` or a `JOIN`.
    pub fn source(&self) -> String {
        format!("{} AS {}", self.table.identity.source, self.alias)
    }

    /// To be called after every term has been made.
    pub fn source_with_joins(&self) -> String {
        format!("{} {}", self.source(), self.joins.join(" "))
    }

    pub fn place(&self) -> Vec<String> {
        self.table.identity.place.iter().map(|column| column.of(&self.alias)).collect()
    }

    /// Whether this row may be read. Every use of a table tests it. It needs no joins, and itself sees all rows.
    pub fn is_visible(&self) -> Compiled {
        let unrestricted = Compiler { visible: &[], ..self.compiler };
        let rules = self.compiler.visible.iter().filter(|rule| rule.class == self.table.class.name);
        let row = unrestricted.row_as(self.table, self.alias.clone());
        Ok(all(rules.map(|rule| row.is_within(rule, true)).collect::<Compiled<Vec<_>>>()?))
    }

    /// The query's own figure, else the class's column, else the class's figure.
    pub fn term(&mut self, name: &FieldName) -> Compiled<Term<'a>> {
        if let Some(known) = self.terms.get(name) {
            return Ok(known.clone());
        }
        let term = match self.formula(name) {
            Some(formula) => self.figure(name, formula)?,
            None => self.column(name)?,
        };
        self.terms.insert(name.clone(), term.clone());
        Ok(term)
    }

    pub fn formula(&self, name: &FieldName) -> Option<&'a Formula> {
        let own = self.definitions.iter().find(|figure| figure.name == *name);
        own.map(|figure| &figure.formula).or_else(|| self.table.class.field(name)?.formula.as_ref())
    }

    /// One of the class's columns, never a figure.
    pub fn column(&mut self, name: &FieldName) -> Compiled<Term<'a>> {
        let class = &self.table.class;
        let field = &class.fields[class.column(name).ok_or_else(|| unknown("field", name))?];
        Ok(Term { ranking: &field.ranking, ..self.any_column(name)? })
    }

    /// The same, though it be hidden.
    pub fn any_column(&mut self, name: &FieldName) -> Compiled<Term<'a>> {
        let table = self.table;
        let Some(column) = table.columns.get(name) else {
            return self.derive(name, table.derived.get(name).ok_or_else(|| unknown("field", name))?);
        };
        Ok(Term {
            is_list: column.is_list,
            is_verbatim: column.kind == Kind::Text && column.reading.is_none() && !column.is_list,
            shortcut: Shortcut::Column(column, self.alias.clone()),
            ..Term::new(self.dialect, column.sql(self.dialect, &self.alias), column.kind)
        })
    }
}
