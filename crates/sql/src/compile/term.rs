//! An expression with its type.

use segue_core::{Value, fold};

use crate::dialect::{BETWEEN_MEMBERS, Dialect, Kind};
use crate::mapping::MappedColumn;
use crate::statement::text;

#[derive(Clone)]
pub struct Term<'a> {
    pub dialect: Dialect,
    pub sql: String,
    pub kind: Kind,
    pub is_list: bool,
    pub ranking: &'a [Value],
    /// It is text that is grouped as it is stored, with no folding.
    pub is_verbatim: bool,
    pub shortcut: Shortcut<'a>,
}

/// What a filter may test in place of the expression, so that an index can serve it.
#[derive(Clone)]
pub enum Shortcut<'a> {
    None,
    /// The stored column, and the alias of its table.
    Column(&'a MappedColumn, String),
    /// The condition that makes a flag true.
    Truth(String),
    /// The texts that it joins.
    Parts(Vec<Term<'a>>),
}

impl<'a> Term<'a> {
    pub fn new(dialect: Dialect, sql: String, kind: Kind) -> Self {
        Self { dialect, sql, kind, is_list: false, ranking: &[], is_verbatim: false, shortcut: Shortcut::None }
    }

    pub fn missing(dialect: Dialect) -> Self {
        Self::new(dialect, dialect.as_real("NULL"), Kind::Number)
    }

    /// Another expression of the same type.
    pub fn with(&self, sql: impl Into<String>) -> Self {
        Self { sql: sql.into(), shortcut: Shortcut::None, ..*self }
    }

    /// One member of this list, in the rows of [`Dialect::members`].
    pub fn member(&self, alias: &str) -> Self {
        Self::new(self.dialect, format!("{alias}.value"), self.kind)
    }

    /// The joins that give a row for each of its members, and the member. Any other value is its own one member.
    pub fn spread(&self, alias: &str) -> (String, Self) {
        match self.is_list {
            true => (format!("LEFT JOIN {} ON 1 = 1", self.dialect.members(&self.sql, alias)), self.member(alias)),
            false => (String::new(), self.clone()),
        }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.kind == kind && !self.is_list
    }

    pub fn is_ranked(&self) -> bool {
        !self.ranking.is_empty() && !self.is_list
    }

    /// The stored column, if it is the value as it stands.
    pub fn native(&self) -> Option<(&'a MappedColumn, String)> {
        match &self.shortcut {
            Shortcut::Column(column, alias) if column.reading.is_none() => Some((column, column.stored.of(alias))),
            _ => None,
        }
    }

    /// What equals a folded value, or another term's.
    pub fn folded(&self) -> String {
        match self.kind {
            _ if self.is_list => self.dialect.folded(&self.dialect.joined(&self.sql, self.kind, ", ")),
            Kind::Text => self.dialect.folded(&self.sql),
            _ => self.sql.clone(),
        }
    }

    /// What it is grouped by.
    pub fn key(&self) -> String {
        if self.is_verbatim { self.sql.clone() } else { self.folded() }
    }

    /// A word that the ranking leaves out has no place, like a missing value.
    pub fn sort_key(&self) -> String {
        if !self.is_ranked() {
            return match self.native() {
                Some((_, cell)) if self.kind == Kind::Number => cell,
                // Its index gives the database's own order, which is near enough to be worth the speed.
                Some((column, _)) if self.is_verbatim && !column.is_category => self.sql.clone(),
                _ => self.folded(),
            };
        }
        let rank = |(rank, value): (usize, &Value)| format!("WHEN {} THEN {rank} ", text(&fold(&value.to_string())));
        format!("CASE {} {}END", self.folded(), self.ranking.iter().enumerate().map(rank).collect::<String>())
    }

    /// What to select.
    pub fn written(&self) -> String {
        match self.is_list {
            true => self.dialect.joined(&self.sql, self.kind, &BETWEEN_MEMBERS.to_string()),
            false => self.dialect.written(&self.sql, self.kind),
        }
    }
}
