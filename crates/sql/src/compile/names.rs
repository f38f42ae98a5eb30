//! Searches for the names that an utterance may hold.

use segue_core::{ClassName, Field, FieldKind, FieldName, NameSearch, Value};

use super::term::{Shortcut, Term};
use super::{Compiled, Compiler};
use crate::dialect::Kind;
use crate::mapping::Mapped;
use crate::sample::VAST;
use crate::statement::{all, any};

/// Of each column. It is more than the tagger lists one by one, so it can tell when they are too many for that.
const MOST_NAMES: usize = 100;

/// Selects different values of one column as `name`, each with its `frequency`.
pub struct NameQuery {
    pub class: ClassName,
    pub field: FieldName,
    pub sql: String,
    pub is_slow: bool,
}

impl<'a> Compiler<'a> {
    /// Those of the smallest tables come first.
    pub fn names(self, search: &NameSearch) -> Compiled<Vec<NameQuery>> {
        let mut queries = Vec::new();
        let mut tables: Vec<_> = self.mapping.tables.iter().filter(|table| table.is_listed).collect();
        tables.sort_by_key(|table| table.rows);
        for table in tables {
            let is_named =
                |field: &&Field| matches!(field.kind, FieldKind::Text | FieldKind::List) && field.refers_to.is_none();
            for field in table.class.fields.iter().filter(is_named) {
                let (class, is_slow) =
                    (table.class.name.clone(), table.is_large && matches!(search, NameSearch::Holding(_)));
                let sql = self.names_in(table, &field.name, search)?;
                queries.extend(sql.map(|sql| NameQuery { class, field: field.name.clone(), sql, is_slow }));
            }
        }
        Ok(queries)
    }

    /// `None` where it would find nothing, or take too long.
    fn names_in(self, table: &'a Mapped, field: &FieldName, search: &NameSearch) -> Compiled<Option<String>> {
        let mut row = self.row(table);
        let (term, dialect, column) = (row.column(field)?, row.dialect, table.columns.get(field));
        let (members, name) = term.spread("item");
        let (wanted, order) = match search {
            NameSearch::Whole(phrases) => {
                let may_be_digits = column.is_some_and(|column| column.has_bare_digits);
                let phrases = phrases.iter().filter(|phrase| may_be_digits || phrase.contains(char::is_alphabetic));
                let values: Vec<_> = phrases.map(|phrase| Value::text(phrase)).collect();
                let is_prose = column.is_some_and(|column| column.is_prose);
                if values.is_empty() || is_prose || (table.is_large && !term.is_spelt()) {
                    return Ok(None);
                }
                let values: Vec<_> = values.iter().collect();
                (
                    all([name.equals(&values)]
                        .into_iter()
                        .chain((term.is_list && term.is_spelt()).then(|| term.equals(&values)))),
                    String::new(),
                )
            }
            NameSearch::Holding(words) => {
                let is_code = table
                    .class
                    .key
                    .is_some_and(|key| table.class.fields[key].name == *field && !table.class.label.contains(&key));
                let is_worthwhile = column.is_none_or(|column| !column.is_prose && !column.is_category);
                if is_code || table.rows > VAST || (table.is_large && !is_worthwhile) {
                    return Ok(None);
                }
                let held = words.iter().map(|word| {
                    format!("CASE WHEN {} THEN 1 ELSE 0 END", dialect.holds("found.name", std::slice::from_ref(word)))
                });
                let holds = all([may_hold(&term, words)]
                    .into_iter()
                    .chain(term.is_list.then(|| dialect.holds(&name.sql, words))));
                (holds, format!("{} DESC, ", held.collect::<Vec<_>>().join(" + ")))
            }
        };
        let wanted = all([wanted, format!("{} IS NOT NULL", name.sql), row.is_visible()?]);
        let rows = format!("SELECT {} AS v FROM {} {members} WHERE {wanted}", name.sql, row.source_with_joins());
        let found = format!("SELECT r.v AS name, count(*) AS frequency FROM ({rows}) AS r GROUP BY r.v");
        let sql = format!(
            "SELECT * FROM ({found}) AS found ORDER BY {order}length(found.name), found.name LIMIT {MOST_NAMES}"
        );
        Ok((term.kind == Kind::Text).then_some(sql))
    }
}

/// Tests the text as it is stored, which is quicker than to read it first.
fn may_hold(term: &Term, words: &[String]) -> String {
    match &term.shortcut {
        Shortcut::Column(column, alias) => term.dialect.holds(&term.dialect.text_of(&column.stored, alias), words),
        Shortcut::Parts(parts) => any(parts.iter().map(|part| may_hold(part, words))),
        _ if term.is_list => all([]),
        _ => term.dialect.holds(&term.sql, words),
    }
}
