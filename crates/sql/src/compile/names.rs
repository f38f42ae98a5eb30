//! Searches for the names that an utterance may hold.

use segue_core::{ClassName, Field, FieldKind, FieldName, NameSearch, Value};

use super::row::Row;
use super::term::{Shortcut, Term};
use super::{Compiled, Compiler};
use crate::mapping::Mapped;
use crate::sample::VAST;
use crate::statement::{TRUE, all, any};

/// Of each column. It is more than the tagger lists one by one, so it can tell when they are too many for that.
const MOST_NAMES: usize = 100;

/// Selects different values of one column as `name`, each with its `frequency`.
pub struct NameQuery {
    pub class: ClassName,
    pub field: FieldName,
    pub sql: String,
    /// It reads a large table from end to end.
    pub is_slow: bool,
}

impl Compiler<'_> {
    /// Those of the smallest tables come first. A column is left out if it would find nothing, or take too long.
    pub fn names(self, search: &NameSearch) -> Compiled<Vec<NameQuery>> {
        let mut tables: Vec<&Mapped> = self.mapping.tables.iter().filter(|table| table.is_listed).collect();
        tables.sort_by_key(|table| table.rows);
        let is_named =
            |field: &&Field| matches!(field.kind, FieldKind::Text | FieldKind::List) && field.refers_to.is_none();
        let mut queries = Vec::new();
        for table in tables {
            for field in table.class.fields.iter().filter(is_named).map(|field| field.name.clone()) {
                let (sql, is_slow) = match search {
                    NameSearch::Whole(phrases) => (self.row(table).names_among(&field, phrases)?, false),
                    NameSearch::Holding(words) => (self.row(table).names_holding(&field, words)?, table.is_large),
                };
                queries.extend(sql.map(|sql| NameQuery { class: table.class.name.clone(), field, sql, is_slow }));
            }
        }
        Ok(queries)
    }
}

impl Row<'_> {
    fn names_among(mut self, field: &FieldName, phrases: &[String]) -> Compiled<Option<String>> {
        let (term, column) = (self.column(field)?, self.table.columns.get(field));
        let may_be_digits = column.is_some_and(|column| column.has_bare_digits);
        let phrases = phrases.iter().filter(|phrase| may_be_digits || phrase.contains(char::is_alphabetic));
        let values: Vec<_> = phrases.map(|phrase| Value::text(phrase)).collect();
        if values.is_empty() || column.is_some_and(|it| it.is_prose) || (self.table.is_large && !is_indexed(&term)) {
            return Ok(None);
        }
        let found = self.different(&term, |name| name.equals(&values.iter().collect::<Vec<_>>()))?;
        Ok(Some(format!("{found} ORDER BY found.name LIMIT {MOST_NAMES}")))
    }

    fn names_holding(mut self, field: &FieldName, words: &[String]) -> Compiled<Option<String>> {
        let (term, table, dialect) = (self.column(field)?, self.table, self.dialect);
        let (class, column) = (&table.class, table.columns.get(field));
        let is_code = class.key.is_some_and(|key| class.fields[key].name == *field && !class.label.contains(&key));
        if is_code || table.rows > VAST || (table.is_large && column.is_some_and(|column| column.is_prose)) {
            return Ok(None);
        }
        // It is quicker to gather a category's few values and then look inside those.
        let is_category = column.is_some_and(|column| column.is_category && !column.is_list);
        let found = self.different(&term, |_| if is_category { TRUE.to_owned() } else { may_hold(&term, words) })?;
        let held = |word| format!("CASE WHEN {} THEN 1 ELSE 0 END", dialect.holds("found.name", word));
        let held = words.chunks(1).map(held).collect::<Vec<_>>().join(" + ");
        Ok(Some(format!(
            "{found} WHERE {held} > 0 ORDER BY {held} DESC, length(found.name), found.name LIMIT {MOST_NAMES}"
        )))
    }

    /// Selects from `found` the different values or members that pass.
    fn different(&self, term: &Term, passes: impl FnOnce(&Term) -> String) -> Compiled {
        let (members, name) = term.spread("item");
        let wanted = all([passes(&name), self.is_visible()?]);
        let rows = format!("SELECT {} AS v FROM {} {members} WHERE {wanted}", name.sql, self.source_with_joins());
        // As an aggregate, the name is tested after the grouping and not before.
        let found = format!("SELECT min(r.v) AS name, count(*) AS frequency FROM ({rows}) AS r GROUP BY r.v");
        Ok(format!("SELECT * FROM ({found}) AS found"))
    }
}

fn is_indexed(term: &Term) -> bool {
    match &term.shortcut {
        Shortcut::Column(column, _) => column.stored.is_indexed && !column.is_list,
        Shortcut::Parts(parts) => parts.iter().any(is_indexed),
        Shortcut::None | Shortcut::Truth(_) => false,
    }
}

/// Tests the text as it is stored, which is quicker than to read it first.
fn may_hold(term: &Term, words: &[String]) -> String {
    match &term.shortcut {
        Shortcut::Column(column, alias) => term.dialect.holds(&term.dialect.text_of(&column.stored, alias), words),
        Shortcut::Parts(parts) => any(parts.iter().map(|part| may_hold(part, words))),
        Shortcut::None | Shortcut::Truth(_) => TRUE.to_owned(),
    }
}
