//! Works out how tables are linked: their foreign keys, then what each table is for, then the relations.

mod keys;
mod relations;
mod values;

use super::header::header_words;
use super::{column, figures, identity, infer};
use crate::lexicon::{concept, singular};
use crate::route::Routes;
use crate::text::plural;
use crate::{FieldKind, Hints, RawTable, Sense, Table, Value};

/// A column of one table that holds values of a unique column of another, or of itself.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ForeignKey {
    table: usize,
    column: usize,
    target: usize,
    target_column: usize,
}

/// Tables between the stages of their inference, where a profile has its say.
pub(crate) struct Graph {
    pub tables: Vec<Table>,
    pub hints: Vec<Hints>,
    keys: Vec<ForeignKey>,
}

/// Infers each table, and then how they are linked. A table that only lists values or properties of another's
/// records becomes columns of that one.
pub fn infer_graph(raw: Vec<RawTable>) -> Vec<Table> {
    let mut graph = Graph::of(raw);
    graph.find_keys();
    graph.into_tables().0
}

impl Graph {
    pub fn of(raw: Vec<RawTable>) -> Self {
        let hints = raw.iter().map(|table| table.hints.clone()).collect();
        let mut tables: Vec<_> = raw.into_iter().map(infer).collect();
        if tables.len() > 1 {
            tables.iter_mut().for_each(name_in_full);
        }
        Self { tables, hints, keys: Vec::new() }
    }

    pub fn find_keys(&mut self) {
        let Self { tables, hints, keys } = self;
        *keys = keys::find(tables, hints);
        keys.iter().for_each(|key| mark(tables, *key));
        for (index, table) in tables.iter_mut().enumerate().filter(|(index, _)| hints[*index].label.is_none()) {
            if keys.iter().any(|key| key.table == index || key.target == index) {
                relabel(table, keys.iter().any(|key| key.table == index));
            }
        }
    }

    /// If a column is a foreign key, the row of its target that each of its cells names.
    pub fn rows_referred_to(&self, table: usize, column: usize) -> Option<Vec<Option<usize>>> {
        let key = self.keys.iter().find(|key| (key.table, key.column) == (table, column))?;
        let (own, target) = (&self.tables[table], &self.tables[key.target]);
        let mut referred = vec![None; own.rows];
        for (owner, rows) in values::rows_by_owner(own, column, target, key.target_column).into_iter().enumerate() {
            rows.into_iter().for_each(|row| referred[row] = Some(owner));
        }
        Some(referred)
    }

    /// The tables that are classes, and those that became columns of others.
    pub fn into_tables(self) -> (Vec<Table>, Vec<Table>) {
        let Self { mut tables, mut keys, hints } = self;
        let absorbed = values::absorb(&mut tables, &keys, &hints);
        keys.retain(|key| !absorbed.contains(&key.table));
        relations::add(&mut tables, &keys);

        let mut places = 0..;
        let is_absorbed = |_: &mut Table| places.next().is_some_and(|index| absorbed.contains(&index));
        let absorbed = tables.extract_if(.., is_absorbed).collect();
        tables.iter_mut().for_each(|table| table.class.figures = figures::own(&table.class));
        let classes: Vec<_> = tables.iter().map(|table| table.class.clone()).collect();
        let routes = Routes::new(&classes);
        for (index, table) in tables.iter_mut().enumerate() {
            table.class.figures.extend(figures::related(&classes, &routes, index));
        }
        (tables, absorbed)
    }
}

/// Beside "orders", one of "order_lines" is an order line, and not just a line.
fn name_in_full(table: &mut Table) {
    let mut words = header_words(table.class.name.as_str());
    words.retain(|word| !["tbl", "dim", "fact", "dbo"].contains(&word.as_str()) && !identity::is_file_word(word));
    if (1..=3).contains(&words.len()) && words.iter().all(|word| word.chars().all(char::is_alphabetic)) {
        table.class.singular = words.iter().map(|word| singular(word)).collect::<Vec<_>>().join(" ");
        table.class.plural = plural(&table.class.singular);
    }
}

/// A foreign key is no quantity, and must be of its target's type to be matched with it.
fn mark(tables: &mut [Table], key: ForeignKey) {
    let target = &mut tables[key.target].class;
    if target.key.is_none() {
        (target.key, target.edition) = (Some(key.target_column), None);
    }
    let (name, wanted) = (target.name.clone(), target.fields[key.target_column].clone());
    let table = &mut tables[key.table];
    let field = &mut table.class.fields[key.column];
    if field.kind != wanted.kind {
        let convert = |row| wanted.coerce(table.columns[key.column].get(row)).unwrap_or(Value::Null);
        table.columns[key.column] = column::of_values((0..table.rows).map(convert).collect());
        field.kind = if field.kind == FieldKind::List { field.kind } else { wanted.kind };
    }
    field.concepts = concept("identifier").map(|concept| Sense { concept, fit: 1.0 }).into_iter().collect();
    (field.refers_to, field.unit) = (Some(name), None);
    field.ranking.clear();
}

/// A name that many records share is copied from another table, and names none of them. A slug does.
fn relabel(table: &mut Table, points_elsewhere: bool) {
    let class = &mut table.class;
    let is_whole_name = class.label.iter().any(|&column| class.fields[column].name.as_str() == "full name");
    if !is_whole_name {
        class.label = identity::label(&class.fields, class.key, &class.singular);
    }
    if let [only] = class.label[..] {
        let field = &class.fields[only];
        let long = table.columns[only].values.iter().filter(|value| value.to_string().len() > 120).count();
        let is_prose = long * 20 > field.spread.distinct;
        if points_elsewhere && (field.spread.distinct * 2 < table.rows || is_prose) {
            class.label.clear();
        }
    }
    let is_wordy = |value: &Value| {
        value.as_text().is_some_and(|text| text.chars().filter(|c| c.is_lowercase()).count() * 2 > text.len())
    };
    let is_slug =
        |key: &usize| class.fields[*key].refers_to.is_none() && table.columns[*key].values.iter().all(is_wordy);
    if class.label.is_empty() {
        class.label.extend(class.key.filter(is_slug));
    }
}
